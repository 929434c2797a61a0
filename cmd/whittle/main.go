// Whittle solves, counts, checks, explains and generates constraint puzzles.
//
//	whittle VERB PROBLEM [INPUT...] [flags]
//
// Run "whittle help" for the verbs. docs/command.md is the manual.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func main() {
	ballast := collectRarely()
	// The first signal asks the verb to print what it has; a second one kills.
	ctx, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, restoreSignals)
	reportClosedPipes()
	status := report(newRoot().ExecuteContext(ctx), os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(int(status))
}

// collectRarely returns a ballast, to be kept alive. It is never touched, so it takes no memory,
// but the collector counts it, and a batch with a tiny heap collects far less often. A higher GOGC
// would also multiply the memory of a large model, so it holds only until the first collection,
// which the ballast would otherwise bring on at once. It leaves a user's settings alone.
func collectRarely() (ballast []byte) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	const atFirst = 401 // percent, and unlike any that is set later
	usual := debug.SetGCPercent(atFirst)
	runtime.AddCleanup(new(*byte), func(usual int) {
		if since := debug.SetGCPercent(usual); since != atFirst {
			debug.SetGCPercent(since)
		}
	}, usual)
	return make([]byte, 8<<20)
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "whittle",
		Short: "Solve, count, check, explain and generate constraint puzzles",
		Long: `Whittle solves, counts, checks, explains and generates constraint puzzles.

  whittle VERB PROBLEM [INPUT...] [flags]

PROBLEM is nqueens, queens (coloured regions), sudoku, coloring, or model (your
own, as text or FlatZinc). INPUT is files, or standard input for "-" or none. A
file may hold many puzzles.

Exit status: 0 answered; 1 the answer is no; 2 bad usage or input; 3 stopped
before the full answer.`,
		Example: `  whittle solve nqueens 8
  whittle check sudoku puzzles.txt --format json
  whittle hint queens screenshot.png`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          refuseUnknownVerb,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },

		SuggestionsMinimumDistance: 2,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if args := cmd.Flags().Args(); cmd == root && len(args) > 0 { // the flag may suit the verb that was meant
			return refuseUnknownVerb(root, args)
		}
		return usageError(cmd, err)
	})
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "colours" {
			return "colors"
		}
		return pflag.NormalizedName(name)
	})
	// A verb works under its command's context, which ends at a signal. It returns nil for
	// exit status 0, a [verb.ExitStatus] for another, or an error to be printed.
	root.AddCommand(
		newSolveCommand(), newCountCommand(), newCheckCommand(), newCompareCommand(), newTraceCommand(),
		newHintCommand(), newRateCommand(), newGenerateCommand(), newCandidatesCommand(), newConvertCommand(),
		newMergeCommand(), newFznCommand(), newMiniZincCommand(), newPlayCommand(), newSampleCommand(),
	)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
