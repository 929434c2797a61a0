package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/page/api"
)

func newSampleCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sample [NAME]",
		Short: "Print a typed model to start from",
		Long:  "Print one of the page's typed models, to solve or to change. With no name, list them.",
		Example: `  whittle sample queens > queens.txt
  whittle sample zebra | whittle solve model`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return slices.Sorted(maps.Keys(api.ModelTexts())), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: printSample,
	}
}

func printSample(cmd *cobra.Command, args []string) error {
	texts := api.ModelTexts()
	names := slices.Sorted(maps.Keys(texts))
	var text string
	if len(args) == 0 {
		for _, name := range names {
			title, _, _ := strings.Cut(strings.TrimPrefix(texts[name], "# "), "\n")
			text += fmt.Sprintf("%-12s %s\n", name, title)
		}
	} else {
		text = texts[strings.ToLower(args[0])]
	}
	if text == "" {
		return usageError(cmd, fmt.Errorf("unknown sample %q: choose from %s", args[0], strings.Join(names, ", ")))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}
