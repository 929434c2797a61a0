package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
	"github.com/whittle/whittle/search/local"
)

const maxWorkers = 1024

// options are the flags that several verbs share.
type options struct {
	settings problem.Settings
	format   string
	workers  int // 0 until the default is chosen
	timeout  time.Duration
	seed     int64
	stats    bool

	algorithm algorithm
	search    search.Options // the orders, learning, AC-3 and the node limit
	places    []string
	all       bool
	limit     int64 // 0 for none
}

// An algorithm is a complete search or a local one.
type algorithm struct {
	complete search.Algorithm
	isLocal  bool
	local    local.Algorithm
}

func (a algorithm) isAuto() bool { return a == algorithm{} }

func (a algorithm) isTextbook() bool { return a.complete != search.Auto }

func (a algorithm) String() string { return algorithms.nameOf(a) }

var (
	algorithms = menu[algorithm]{
		{"auto", algorithm{}},
		{"brute", algorithm{complete: search.Brute}},
		{"backtrack", algorithm{complete: search.Backtracking}},
		{"backjump", algorithm{complete: search.Backjumping}},
		{"forward", algorithm{complete: search.ForwardChecking}},
		{"mac", algorithm{complete: search.MAC}},
		{"min-conflicts", algorithm{isLocal: true, local: local.MinConflicts}},
		{"anneal", algorithm{isLocal: true, local: local.Annealing}},
		{"threshold", algorithm{isLocal: true, local: local.ThresholdAccepting}},
	}
	varOrders = menu[search.VarOrder]{
		{"input", search.InputOrder}, {"mrv", search.MRV}, {"degree", search.Degree}, {"wdeg", search.DomWDeg}, {"random", search.RandomVar},
	}
	valueOrders = menu[search.ValueOrder]{
		{"min", search.MinValue}, {"max", search.MaxValue}, {"lcv", search.LeastConstraining}, {"random", search.RandomValue},
	}
	learnings = menu[search.Learning]{{"auto", search.LearningAuto}, {"on", search.LearningOn}, {"off", search.LearningOff}}
)

// A menu is the words that a flag takes, and what each means.
type menu[T comparable] []choice[T]

type choice[T comparable] struct {
	name  string
	value T
}

// menuOf makes a menu of values that print as their own names.
func menuOf[T comparable](values ...T) menu[T] {
	m := make(menu[T], len(values))
	for i, v := range values {
		m[i] = choice[T]{fmt.Sprint(v), v}
	}
	return m
}

func (m menu[T]) names() []string {
	names := make([]string, len(m))
	for i, c := range m {
		names[i] = c.name
	}
	return names
}

func (m menu[T]) String() string { return strings.Join(m.names(), ", ") }

func (m menu[T]) nameOf(value T) string {
	if i := slices.IndexFunc(m, func(c choice[T]) bool { return c.value == value }); i >= 0 {
		return m[i].name
	}
	return ""
}

func (m menu[T]) pick(name string) (value T, err error) {
	if i := slices.IndexFunc(m, func(c choice[T]) bool { return strings.EqualFold(c.name, strings.TrimSpace(name)) }); i >= 0 {
		return m[i].value, nil
	}
	return value, fmt.Errorf("choose from %v", m)
}

// addFlag adds a flag that sets *target, with the menu in its help and completions.
func (m menu[T]) addFlag(cmd *cobra.Command, target *T, name, usage string) {
	cmd.Flags().Func(name, usage+": "+m.String(), func(text string) (err error) {
		*target, err = m.pick(text)
		return err
	})
	cmd.Flag(name).DefValue = m.nameOf(*target)
	completeFlag(cmd, name, m.names()...)
}

func completeFlag(cmd *cobra.Command, name string, words ...string) {
	// This fails only for a flag that is missing or has completions already.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// addCommonFlags adds what every verb on a problem takes. The first format is the default.
func (o *options) addCommonFlags(cmd *cobra.Command, formats ...string) {
	flags := cmd.Flags()
	o.format = formats[0]
	menuOf(formats...).addFlag(cmd, &o.format, "format", "the `FORM` of the results")
	flags.IntVar(&o.workers, "workers", 0, "use `N` cores (default all, but one with an --algorithm other than auto)")
	flags.DurationVar(&o.timeout, "timeout", o.timeout, "the time allowed for each puzzle, such as 500ms or 2m")
	flags.Int64Var(&o.seed, "seed", 0, "the `INTEGER` that drives every random choice")
	flags.BoolVar(&o.stats, "stats", false, "add the work done")
	flags.IntVar(&o.settings.Stars, "stars", 0, "queens: `K` in each row, column and region (Star Battle)")
	flags.Func("rules", "sudoku: a `LIST` of diagonal, windoku, anti-knight, anti-king", func(list string) error {
		var rules sudoku.Rules
		err := rules.UnmarshalText([]byte(list))
		o.settings.Rules |= rules
		return err
	})
	completeFlag(cmd, "rules", "diagonal", "windoku", "anti-knight", "anti-king")
}

// addSearchFlags adds what the verbs that search take, but for --algorithm.
func (o *options) addSearchFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	varOrders.addFlag(cmd, &o.search.VarOrder, "var", "the `ORDER` of variables")
	valueOrders.addFlag(cmd, &o.search.ValueOrder, "value", "the `ORDER` of values")
	learnings.addFlag(cmd, &o.search.Learning, "learning", "`WHEN` to learn from failures")
	flags.BoolVar(&o.search.AC3, "ac3", false, "run AC-3 once before a textbook algorithm")
	flags.Int64Var(&o.search.NodeLimit, "node-limit", 0, "stop each search after `K` nodes")
	flags.IntVar(&o.settings.Colors, "colors", 0, "coloring: use `K` colours, not the fewest")
	flags.BoolVar(&o.settings.Distinct, "distinct", false, "nqueens: up to rotation and reflection; coloring: up to renaming colours")
	o.addPlaceFlag(cmd)
}

func (o *options) addPlaceFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&o.places, "place", nil,
		"make a `MOVE` first: ROW,COLUMN for a queen, ROW,COLUMN,DIGIT or VERTEX,COLOUR; may be repeated")
}

func (o *options) addAlgorithmFlag(cmd *cobra.Command) {
	algorithms.addFlag(cmd, &o.algorithm, "algorithm", "`HOW` to search")
}

// addHowManyFlags adds --all and --limit, which [options.wanted] reads.
func (o *options) addHowManyFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.all, "all", false, "go on to every solution")
	cmd.Flags().Int64Var(&o.limit, "limit", 0, "go on to `K` solutions")
}

// wanted returns how many solutions to find, or 0 for all.
func (o *options) wanted() int64 {
	if o.all || o.limit > 0 {
		return o.limit
	}
	return 1
}

// check refuses flags that make no sense, alone, together or for the problem.
func (o *options) check(flags *pflag.FlagSet, kind *problem.Kind) error {
	for _, name := range []string{"workers", "stars", "colors", "limit", "node-limit", "count", "size", "max-steps"} {
		if f := flags.Lookup(name); f != nil && f.Changed && strings.ContainsAny(f.Value.String()[:1], "-0") {
			return fmt.Errorf("--%s must be at least 1, not %s", name, f.Value)
		}
	}
	for _, other := range problem.Kinds {
		for _, name := range other.Flags {
			if flags.Changed(name) && !slices.Contains(kind.Flags, name) {
				return fmt.Errorf("--%s does not apply to %s", name, kind.Name)
			}
		}
	}
	switch {
	case o.workers > maxWorkers:
		return fmt.Errorf("--workers must be at most %d, not %d", maxWorkers, o.workers)
	case o.timeout < 0:
		return errors.New("--timeout cannot be negative")
	case o.settings.Distinct && len(o.places) > 0:
		return errors.New("--distinct cannot go with --place: put the moves on the board instead")
	case o.search.Learning == search.LearningOn && !o.algorithm.isAuto():
		return errors.New("--learning on needs --algorithm auto")
	case o.algorithm.isLocal && (flags.Changed("var") || flags.Changed("value") || o.search.AC3):
		return fmt.Errorf("--var, --value and --ac3 do not apply to %s", o.algorithm)
	}
	return nil
}

// needComplete refuses local search for a task that must see every solution.
func (a algorithm) needComplete(task string) error {
	if a.isLocal {
		return fmt.Errorf("%s finds one solution and proves nothing, so it cannot %s", a, task)
	}
	return nil
}
