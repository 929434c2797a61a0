package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/cmd/whittle/internal/verb"
	"github.com/whittle/whittle/problems/model"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

const maxWorkers = 1024

var learnings = menu.Menu[search.Learning]{
	{Name: "auto", Value: search.LearningAuto}, {Name: "on", Value: search.LearningOn},
	{Name: "off", Value: search.LearningOff},
}

// addMenuFlag adds a flag that sets *target, with the menu in its help and completions.
func addMenuFlag[T comparable](cmd *cobra.Command, m menu.Menu[T], target *T, name, usage string) {
	cmd.Flags().Func(name, usage+": "+m.String(), func(text string) (err error) {
		*target, err = m.Pick(text)
		return err
	})
	cmd.Flag(name).DefValue = m.NameOf(*target)
	completeFlag(cmd, name, m.Names()...)
}

func completeFlag(cmd *cobra.Command, name string, words ...string) {
	// This fails only for a flag that is missing or has completions already.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// addCommonFlags adds what every verb on a problem takes. The first format is the default.
func (j *job) addCommonFlags(cmd *cobra.Command, formats ...string) {
	flags := cmd.Flags()
	j.Format = formats[0]
	addMenuFlag(cmd, menu.Of(formats...), &j.Format, "format", "the `FORM` of the results")
	flags.IntVar(&j.Workers, "workers", 0, "use `N` cores (default all, but one with an --algorithm other than auto)")
	flags.DurationVar(&j.Timeout, "timeout", j.Timeout, "the time allowed for each puzzle, such as 500ms or 2m")
	flags.Int64Var(&j.Seed, "seed", 0, "the `INTEGER` that drives every random choice")
	flags.BoolVar(&j.Stats, "stats", false, "add the work done")
	flags.IntVar(&j.Settings.Stars, "stars", 0, "queens: `K` in each row, column and region (Star Battle)")
	flags.Func("rules", "sudoku, queens, nqueens: a `LIST` of rules of the whole grid, such as anti-knight, windoku, torus", func(list string) error {
		j.Settings.Rules = append(j.Settings.Rules, problem.SplitRules(list)...)
		return nil
	})
	flags.BoolVar(&j.Settings.Decoration, "decoration", false, "sudoku, queens, nqueens: titles, prose and loose drawings add no rule to those that are read")
	completeFlag(cmd, "rules", slices.Compact(slices.Sorted(slices.Values(append(sudoku.GridRules(), queens.RuleNames()...))))...)
}

func (j *job) addOrderFlags(cmd *cobra.Command) {
	addMenuFlag(cmd, menu.VarOrders, &j.Search.VarOrder, "var", "the `ORDER` of variables")
	addMenuFlag(cmd, menu.ValueOrders, &j.Search.ValueOrder, "value", "the `ORDER` of values")
}

// addSearchFlags adds what the verbs that search take, but for --algorithm, the orders and --ac3.
func (j *job) addSearchFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	addMenuFlag(cmd, learnings, &j.Search.Learning, "learning", "`WHEN` to learn from failures")
	flags.Int64Var(&j.Search.NodeLimit, "node-limit", 0, "stop each search after `K` nodes")
	j.addSettingFlags(cmd)
	j.addPlaceFlag(cmd)
}

// addSettingFlags adds those that say which model of a graph, nqueens or a typed model is meant.
func (j *job) addSettingFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&j.Settings.Colors, "colors", 0, "coloring: use `K` colours, not the fewest")
	flags.BoolVar(&j.Settings.Distinct, "distinct", false, "nqueens: up to rotation and reflection; coloring: up to renaming colours")
	flags.Func("set", "model: give a let another value, as `NAME=VALUE`, or each of a range such as n=4..12; may be repeated", func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("write it as n=8")
		}
		j.Settings.Set = append(j.Settings.Set, model.Override{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)})
		return nil
	})
}

func (j *job) addAC3Flag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&j.Search.AC3, "ac3", false, "run AC-3 once before a textbook algorithm")
}

func (j *job) addPlaceFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&j.Places, "place", nil,
		"make a `MOVE` first: ROW,COLUMN for a queen, ROW,COLUMN,DIGIT, VERTEX,COLOUR or NAME=VALUE; may be repeated")
}

// addSolverFlags adds what the verbs that run one algorithm take.
func (j *job) addSolverFlags(cmd *cobra.Command, formats ...string) {
	j.addCommonFlags(cmd, formats...)
	j.addSearchFlags(cmd)
	j.addOrderFlags(cmd)
	j.addAC3Flag(cmd)
	addMenuFlag(cmd, verb.Algorithms, &j.Algorithm, "algorithm", "`HOW` to search")
}

// addHowManyFlags adds --all and --limit, which say how many solutions are wanted.
func (j *job) addHowManyFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&j.All, "all", false, "go on to every solution")
	cmd.Flags().Int64Var(&j.Limit, "limit", 0, "go on to `K` solutions")
}

// check refuses flags that make no sense, alone, together or for the problem.
func (j *job) check(flags *pflag.FlagSet) error {
	for _, name := range []string{"workers", "stars", "colors", "limit", "node-limit", "count", "size", "max-steps"} {
		if f := flags.Lookup(name); f != nil && f.Changed && strings.ContainsAny(f.Value.String()[:1], "-0") {
			return fmt.Errorf("--%s must be at least 1, not %s", name, f.Value)
		}
	}
	for _, other := range problem.Kinds {
		for _, name := range other.Flags {
			if flags.Changed(name) && !slices.Contains(j.Kind.Flags, name) {
				return fmt.Errorf("--%s does not apply to %s", name, j.Kind.Name)
			}
		}
	}
	if len(j.Settings.Rules) > 0 {
		if err := j.Kind.CheckRules(j.Settings.Rules); err != nil {
			return err
		}
	}
	switch {
	case j.Workers > maxWorkers:
		return fmt.Errorf("--workers must be at most %d, not %d", maxWorkers, j.Workers)
	case j.Timeout < 0:
		return errors.New("--timeout cannot be negative")
	case j.Settings.Distinct && len(j.Places) > 0:
		return errors.New("--distinct cannot go with --place: put the moves on the board instead")
	case j.Search.Learning == search.LearningOn && !j.Algorithm.IsAuto():
		return errors.New("--learning on needs --algorithm auto")
	case j.Algorithm.IsLocal() && (flags.Changed("var") || flags.Changed("value") || j.Search.AC3):
		return fmt.Errorf("--var, --value and --ac3 do not apply to %s", j.Algorithm)
	case j.Format == "dot" && j.Verb != "trace" && !j.Kind.Graphs:
		return errors.New("--format dot draws graphs, not grids: use svg")
	}
	return nil
}

func (j *job) addShardFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&j.Shard, "shard", `do part I of N; "whittle merge" combines the parts' JSON`)
}

func (j *job) addCheckpointFlag(cmd *cobra.Command) {
	cmd.Flags().Func("checkpoint", "save progress in `FILE`, and resume from it", func(path string) error {
		if path == "" {
			return errors.New("it needs a file's name")
		}
		j.Checkpoint = path
		return nil
	})
}
