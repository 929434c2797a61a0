package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

func init() { register(newCountCommand) }

func newCountCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count PROBLEM [INPUT...]",
		Short: "Count the solutions",
		Long: `Count the solutions of each puzzle, up to --limit K. A count of zero is an answer,
with exit status 0. coloring needs --colors.`,
		Example: `  whittle count nqueens 12
  whittle count nqueens 1..10 --distinct
  whittle count nqueens 18 --checkpoint 18.saved
  whittle count sudoku puzzles.txt --limit 1000
  whittle count coloring graph.col --colors 4`,
	}
	j := newJob(cmd, runCount)
	j.addCommonFlags(cmd, "text", "json", "line", "csv")
	j.addAlgorithmFlag(cmd)
	j.addSearchFlags(cmd)
	j.addShardFlag(cmd)
	j.addCheckpointFlag(cmd)
	cmd.Flags().Int64Var(&j.limit, "limit", 0, "stop counting at `K`")
	return cmd
}

func runCount(ctx context.Context, j *job) error {
	if err := j.algorithm.needComplete("count"); err != nil {
		return err
	}
	if slices.Contains(j.kind.Flags, "colors") && j.settings.Colors == 0 {
		return errors.New("counting colourings needs --colors K")
	}
	return j.answerEach(ctx, func(cores int) answerFunc {
		s := j.newSearcher(j.algorithm, cores)
		return func(ctx context.Context, puzzle problem.Puzzle, p *printer) error {
			if j.checkpoint != nil || j.splitsCount {
				return j.countInParts(ctx, s, puzzle, &p.outcome)
			}
			return s.count(ctx, puzzle, j.limit, &p.outcome)
		}
	})
}
