package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/cmd/whittle/internal/terminal"
	"github.com/whittle/whittle/cmd/whittle/internal/verb"
)

func newMergeCommand() *cobra.Command {
	j := &verb.Job{Verb: "count", Options: verb.Options{Format: "text"}}
	cmd := &cobra.Command{
		Use:   "merge [FILE...]",
		Short: "Combine the results of shards",
		Long: `Combine what the shards of one job printed under --shard I/N --format json. The
shards of a count give its total. Those of a batch give its JSON lines, in the order
of the input. Missing, repeated, unfinished and foreign shards are refused by name.
A file may hold several shards; "-" or none is standard input.`,
		Example: `  whittle count nqueens 14 --shard 1/2 --format json > 1.json
  whittle count nqueens 14 --shard 2/2 --format json > 2.json
  whittle merge 1.json 2.json`,
		RunE: func(cmd *cobra.Command, names []string) error {
			j.Stdin, j.Stdout, j.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			if len(names) == 0 {
				if terminal.Is(j.Stdin) {
					return usageError(cmd, errors.New("merge needs the shards' files"))
				}
				names = []string{"-"}
			}
			return verb.Merge(cmd.Context(), j, names)
		},
	}
	addMenuFlag(cmd, menu.Of("text", "json"), &j.Format, "format", "the form of a count's total")
	return cmd
}
