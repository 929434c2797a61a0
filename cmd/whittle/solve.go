package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

func init() { register(newSolveCommand) }

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve PROBLEM [INPUT...]",
		Short: "Find one solution, or all of them",
		Long: `Find one solution of each puzzle, or --all of them, or up to --limit K.
For coloring, find the fewest colours unless given --colors K.`,
		Example: `  whittle solve nqueens 8
  whittle solve nqueens 4 --all
  whittle solve nqueens 1000000 --algorithm min-conflicts
  whittle solve sudoku puzzles.txt --format line
  whittle solve queens screenshot.png --format svg > answer.svg
  whittle solve coloring graph.col --timeout 10s`,
	}
	j := newJob(cmd, runSolve)
	j.addCommonFlags(cmd, "text", "json", "line", "csv", "svg", "dot")
	j.addAlgorithmFlag(cmd)
	j.addSearchFlags(cmd)
	j.addShardFlag(cmd)
	j.addHowManyFlags(cmd)
	return cmd
}

func runSolve(ctx context.Context, j *job) error {
	if err := j.algorithm.needComplete("list more"); err != nil && j.wanted() != 1 {
		return err
	}
	return j.answerEach(ctx, func(cores int) answerFunc {
		s := j.newSearcher(j.algorithm, cores)
		return func(ctx context.Context, puzzle problem.Puzzle, p *printer) error {
			if j.wanted() == 1 {
				return s.solve(ctx, puzzle, &p.outcome)
			}
			return s.list(ctx, puzzle, p)
		}
	})
}

// list prints each solution as it is found.
func (s *searcher) list(ctx context.Context, puzzle problem.Puzzle, p *printer) error {
	o := &p.outcome
	if err := s.loadAll(ctx, puzzle, o); err != nil {
		return err
	}
	for solution := range s.solver.Solutions(ctx, s.assume...) {
		o.count++
		o.settle(nil)
		o.answers = append(o.answers, s.model.Answer(solution))
		if p.flush(); o.count == p.wanted() || o.invalid != nil {
			break
		}
	}
	s.account(o)
	o.settle(s.solver.Err())
	return s.solver.Err()
}
