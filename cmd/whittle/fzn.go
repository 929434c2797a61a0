package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/minizinc"
)

func newFznCommand() *cobra.Command {
	var (
		flags minizinc.Flags
		limit int64
	)
	cmd := &cobra.Command{
		Use:   "fzn [FILE]",
		Short: "Solve a FlatZinc model, as MiniZinc's solver",
		Long: `Solve a FlatZinc model from FILE, or from standard input for "-" or none.

The flags and the output are MiniZinc's. The exit status is 0 unless the usage or
the input is bad, even with no solution or at the time limit. An interrupt prints
the best solution found. To run .mzn models, see "whittle minizinc install".`,
		Example: "  whittle fzn -a -s model.fzn",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.Limit < 0 || flags.Workers < 0 || limit < 0 {
				return usageError(cmd, errors.New("-n, -p and -t cannot be negative"))
			}
			flags.All = flags.All || cmd.Flags().Changed("num-solutions") && flags.Limit == 0
			if flags.Workers == 0 {
				flags.Workers = runtime.GOMAXPROCS(0)
			}
			ctx := cmd.Context()
			if limit > 0 && limit < math.MaxInt64/int64(time.Millisecond) {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, time.Duration(limit)*time.Millisecond)
				defer cancel()
			}
			name, input := "standard input", io.NopCloser(cmd.InOrStdin())
			if len(args) == 1 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				name, input = args[0], file
			}
			defer input.Close()
			return minizinc.Solve(ctx, name, input, cmd.OutOrStdout(), cmd.ErrOrStderr(), flags)
		},
	}
	f := cmd.Flags()
	f.BoolVarP(&flags.All, "all-solutions", "a", false, "print every solution, or every improving one")
	f.Int64VarP(&flags.Limit, "num-solutions", "n", 0, "print up to `N` solutions of a satisfaction problem; 0 for all")
	f.BoolVarP(&flags.Intermediate, "intermediate", "i", false, "print every improving solution when optimising")
	f.BoolVarP(&flags.Free, "free-search", "f", false, "take the search annotations only as advice")
	f.BoolVarP(&flags.Statistics, "statistics", "s", false, "print statistics")
	f.BoolVarP(&flags.Verbose, "verbose", "v", false, "log progress to standard error")
	f.IntVarP(&flags.Workers, "parallel", "p", 1, "search with `N` threads; 0 for one per core")
	f.FuncP("random-seed", "r", "seed random choices with `N`", func(text string) (err error) {
		flags.Seed, err = parseSeed(text)
		return err
	})
	f.Int64VarP(&limit, "time-limit", "t", 0, "stop after `MS` milliseconds, loading included")
	return cmd
}

// parseSeed takes 64 bits with or without a sign, since MiniZinc's versions pass both.
func parseSeed(text string) (uint64, error) {
	if signed, err := strconv.ParseInt(text, 0, 64); err == nil {
		return uint64(signed), nil
	}
	return strconv.ParseUint(text, 0, 64)
}

func newMiniZincCommand() *cobra.Command {
	var dir string
	install := &cobra.Command{
		Use:   "install",
		Short: "Make Whittle known to MiniZinc",
		Long: `Write whittle.msc and the solver library where MiniZinc looks for solvers, or
under --dir. They name this program, so install again after moving or updating it.
Your own files there are kept, and any that you have changed are renamed.`,
		Example: "  whittle minizinc install\n  minizinc --solver whittle model.mzn data.dzn",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			program, err := os.Executable()
			if err != nil {
				return err
			}
			config, err := minizinc.Install(dir, program, version(), cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			solver := "whittle"
			if dir != "" {
				solver = config
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s\nRun a model with: minizinc --solver %s model.mzn\n", config, solver)
			return err
		},
	}
	install.Flags().StringVar(&dir, "dir", "", "write under `DIR` instead of MiniZinc's folder for the user's solvers")
	cmd := &cobra.Command{
		Use:   "minizinc",
		Short: "Set Whittle up as a MiniZinc solver",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New(`did you mean "whittle minizinc install"?`))
		},
	}
	cmd.AddCommand(install)
	return cmd
}
