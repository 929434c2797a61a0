package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/search"
)

func init() { register(newRateCommand) }

func newRateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate PROBLEM [INPUT...]",
		Short: "Grade a puzzle by the hardest technique that it needs",
		Long: `Grade each sudoku or queens puzzle by the hardest technique that it needs, and count
the steps by each technique.

  easy     singles
  medium   locked candidates
  hard     subsets and fish
  expert   contradiction or trial

Only a puzzle with exactly one solution has a grade.`,
		Example: `  whittle rate sudoku puzzles.txt
  whittle rate queens boards.txt --format csv`,
	}
	j := newJob(cmd, runRate)
	j.addCommonFlags(cmd, "text", "json", "line", "csv", "svg")
	j.addShardFlag(cmd)
	return cmd
}

func runRate(ctx context.Context, j *job) error {
	if err := j.needTutored(); err != nil {
		return err
	}
	return j.answerEach(ctx, func(int) answerFunc {
		return func(ctx context.Context, puzzle problem.Puzzle, p *printer) (err error) {
			o, began := &p.outcome, time.Now()
			o.status, o.complete = search.Solved, true
			if o.rating, err = puzzle.(problem.Tutored).Rate(ctx); err != nil {
				o.status, o.rating = search.Unknown, deduce.Rating{}
			}
			o.work.Time = time.Since(began)
			return err
		}
	})
}
