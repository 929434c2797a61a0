package main

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/cmd/whittle/internal/verb"
)

// The verbs that search, which work on every problem.

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve PROBLEM [INPUT...]",
		Short: "Find one solution, or all of them",
		Long: `Find one solution of each puzzle, or --all of them, or up to --limit K.
For coloring, find the fewest colours unless given --colors K. For a model with an
objective, find the best solution.`,
		Example: `  whittle solve nqueens 8
  whittle solve nqueens 4 --all
  whittle solve nqueens 1000000 --algorithm min-conflicts
  whittle solve sudoku puzzles.txt --format line
  whittle solve queens screenshot.png --format svg > answer.svg
  whittle solve coloring graph.col --timeout 10s
  whittle solve model timetable.txt`,
	}
	j := newJob(cmd, verb.Solve)
	j.addSolverFlags(cmd, "text", "json", "line", "csv", "svg", "dot")
	j.addShardFlag(cmd)
	j.addHowManyFlags(cmd)
	return cmd
}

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
	j := newJob(cmd, verb.Count)
	j.addSolverFlags(cmd, "text", "json", "line", "csv")
	j.addShardFlag(cmd)
	j.addCheckpointFlag(cmd)
	cmd.Flags().Int64Var(&j.Limit, "limit", 0, "stop counting at `K`")
	return cmd
}

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PROBLEM [INPUT...]",
		Short: "Tell whether there is no solution, one or several",
		Long: `Tell whether each puzzle has no solution, exactly one or several. For several, show
two that differ. For none, name clues that clash, of which none can be spared.
The exit status is 0 only if every puzzle has exactly one solution.`,
		Example: `  whittle check sudoku puzzles.txt
  whittle check sudoku 123....4........
  whittle check queens boards.txt --stars 2 --format json`,
	}
	j := newJob(cmd, verb.Check)
	j.addSolverFlags(cmd, "text", "json", "line", "csv", "svg", "dot")
	j.addShardFlag(cmd)
	return cmd
}

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare PROBLEM [INPUT...]",
		Short: "Run each algorithm on the same problem, and tabulate the work",
		Long: `Run each algorithm on each puzzle, to the first solution or to --all of them, and show
its nodes, checks, failures and time. With several orders, run every combination. The
ratio is the nodes over those of plain backtracking in the first orders listed. An
algorithm that runs out of time is shown so, and the rest go on. Unless you choose the
algorithms or a limit, brute stops after 1,500,000 nodes.`,
		Example: `  whittle compare nqueens 8 --all
  whittle compare nqueens 4..12 --algorithm backtrack,forward,mac --format svg > chart.svg
  whittle compare sudoku puzzles.txt --var input,mrv,mrv+degree --value min,lcv --format csv
  whittle compare model queens.txt --set n=4..12 --format svg > chart.svg`,
	}
	var lineup verb.Lineup
	j := newJob(cmd, func(ctx context.Context, j *verb.Job) error {
		if !cmd.Flags().Changed("workers") {
			j.Workers = 1 // or the times and counts could not be compared
		}
		lineup.CurbsBrute = !slices.ContainsFunc([]string{"algorithm", "timeout", "node-limit"}, cmd.Flags().Changed)
		return verb.Compare(ctx, j, lineup)
	})
	j.Timeout = 3 * time.Second
	j.addCommonFlags(cmd, "text", "json", "csv", "svg")
	j.addSearchFlags(cmd)
	j.addAC3Flag(cmd)
	j.addHowManyFlags(cmd)
	cmd.Flags().StringSliceVar(&lineup.Algorithms, "algorithm", []string{"brute", "backtrack", "backjump", "forward", "mac", "auto"},
		"a `LIST` of algorithms, which may include min-conflicts, anneal and threshold")
	completeFlag(cmd, "algorithm", verb.Algorithms.Names()...)
	cmd.Flags().StringSliceVar(&lineup.VarOrders, "var", nil, "a `LIST` of orders of variables: "+menu.VarOrders.String())
	completeFlag(cmd, "var", menu.VarOrders.Names()...)
	cmd.Flags().StringSliceVar(&lineup.ValueOrders, "value", nil, "a `LIST` of orders of values: "+menu.ValueOrders.String())
	completeFlag(cmd, "value", menu.ValueOrders.Names()...)
	cmd.Flag("timeout").Usage = "the time allowed for each algorithm on each puzzle; 0 for no limit"
	cmd.Flag("workers").Usage = "let each algorithm use `N` cores (default 1)"
	return cmd
}

func newTraceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace PROBLEM [INPUT...]",
		Short: "Show each decision and each removed value, with its cause",
		Long: `Show a search step by step, up to the first solution: each decision, and each removed
value with its cause. With --place you make the first decisions, and the trace
stays below them. --format dot draws the search tree, and --format html writes
one puzzle's search as a page to step through.`,
		Example: `  whittle trace nqueens 6 --algorithm forward --place 1,3 --place 2,1
  whittle trace queens board.txt --algorithm mac
  whittle trace nqueens 4 --algorithm backtrack --all --format dot | dot -Tsvg > tree.svg
  whittle trace nqueens 6 --algorithm mac --all --format html > six.html`,
	}
	var maxSteps int
	j := newJob(cmd, func(ctx context.Context, j *verb.Job) error { return verb.Trace(ctx, j, maxSteps) })
	j.addSolverFlags(cmd, "text", "json", "dot", "html")
	j.addHowManyFlags(cmd)
	cmd.Flags().IntVar(&maxSteps, "max-steps", 10_000, "cut each trace after `K` steps")
	return cmd
}
