package flatzinc

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
	"github.com/whittle/whittle/search"
)

// An annotator turns the solve item's annotations into search options. They are
// only advice, so one that it cannot follow gives a warning.
type annotator struct {
	*builder
	options  search.Options
	stages   []stage
	degrees  []int // by variable of the model; counted when first needed
	followed map[int64]bool
	warnings []string
}

func searchOptions(b *builder) (search.Options, []string) {
	a := &annotator{builder: b, followed: map[int64]bool{}}
	for _, annotation := range b.file.Search {
		a.follow(annotation)
	}
	for i, s := range a.stages {
		a.options.Phases = append(a.options.Phases, search.Phase{Vars: s.vars, VarOrder: s.selection.order, ValueOrder: s.choice.order})
		if !s.isNative() {
			a.options.Brancher = brancher(a.stages[:i+1])
		}
	}
	return a.options, a.warnings
}

func (a *annotator) warn(name string) {
	const most = 20
	warning := fmt.Sprintf("line %d: ignored the annotation %.80s", a.file.SolveLine, name)
	if len(a.warnings) < most && !slices.Contains(a.warnings, warning) {
		a.warnings = append(a.warnings, warning)
	}
}

func (a *annotator) follow(annotation syntax.Annotation) {
	args, understood := annotation.Args, false
	switch annotation.Name {
	case "seq_search", "warm_start_array":
		understood = len(args) == 1 && a.sequence(args[0])
	case "int_search", "bool_search":
		understood = len(args) >= 3 && a.search(args)
	case "warm_start":
		understood = len(args) == 2 && a.warmStart(args[0], args[1])
	case "relax_and_reconstruct":
		understood = (len(args) == 2 || len(args) == 3) && a.relax(args)
	case "restart_none":
		a.options.Restarts, understood = func(int) int64 { return math.MaxInt64 }, true
	case "restart_constant", "restart_linear", "restart_luby", "restart_geometric":
		understood = a.restarts(annotation.Name, args)
	}
	if !understood {
		a.warn(annotation.Name)
	}
}

func (a *annotator) sequence(list syntax.Expr) bool {
	if list.Kind != syntax.Array {
		return false
	}
	for _, e := range a.file.Arrays[list.N] {
		if e.Kind != syntax.Call {
			return false
		}
		a.follow(a.file.Calls[e.N])
	}
	return true
}

func (a *annotator) scalars(e syntax.Expr) ([]syntax.Expr, bool) {
	if e.Kind != syntax.Array {
		return nil, false
	}
	items := a.file.Arrays[e.N]
	return items, !slices.ContainsFunc(items, func(e syntax.Expr) bool { return !e.IsScalar() })
}

// strategy looks up a named strategy, and falls back on a standard one.
func strategy[T selection | choice](a *annotator, e syntax.Expr, known map[string]T, standard string) T {
	name := "that is not a strategy's name"
	if e.Kind == syntax.Call {
		name = a.file.Calls[e.N].Name
	}
	if s, ok := known[name]; ok {
		return s
	}
	a.warn(name)
	return known[standard]
}

func (a *annotator) search(args []syntax.Expr) bool {
	items, ok := a.scalars(args[0])
	if !ok || a.followed[args[0].N] { // a second search of one array would find it fixed
		return ok
	}
	a.followed[args[0].N] = true
	s := stage{selection: strategy(a, args[1], selections, "input_order"), choice: strategy(a, args[2], choices, "indomain_min")}
	for _, e := range items {
		if t := termOf(e); !t.isConstant() && !a.isWide(t) {
			s.vars = append(s.vars, a.variable(t))
		}
	}
	if s.selection.byDegree {
		slices.SortStableFunc(s.vars, func(x, y csp.Var) int { return cmp.Compare(a.degree(y), a.degree(x)) })
	}
	if len(s.vars) > 0 {
		a.stages = append(a.stages, s)
	}
	return true
}

// degree returns how often the constraints name x.
func (a *annotator) degree(x csp.Var) int {
	if a.degrees == nil {
		a.degrees = make([]int, len(a.model.Vars()))
		for _, c := range a.model.Constraints() {
			for _, y := range c.Scope() {
				a.degrees[y.Index()]++
			}
		}
	}
	if x.Index() >= len(a.degrees) {
		return 0
	}
	return a.degrees[x.Index()]
}

func (a *annotator) warmStart(variables, hinted syntax.Expr) bool {
	xs, ok := a.scalars(variables)
	values, alsoOK := a.scalars(hinted)
	if !ok || !alsoOK {
		return false
	}
	for i := range min(len(xs), len(values)) {
		if xs[i].Kind == syntax.Var && !a.isWide(termOf(xs[i])) && values[i].Kind != syntax.Var {
			a.options.Hint = append(a.options.Hint, a.comparison(termOf(xs[i]), csp.Eq, values[i].N))
		}
	}
	return true
}

// relax takes the variables, the percentage that keep their values, and perhaps values to start from.
func (a *annotator) relax(args []syntax.Expr) bool {
	items, ok := a.scalars(args[0])
	if kept := args[1]; !ok || kept.Kind != syntax.Int || kept.N < 0 || kept.N > 100 {
		return false
	}
	n := search.Neighbourhood{Kept: float64(args[1].N) / 100}
	for _, e := range items {
		if e.Kind == syntax.Var && !a.isWide(termOf(e)) {
			n.Vars = append(n.Vars, a.variable(termOf(e)))
		}
	}
	a.options.Neighbourhoods = append(a.options.Neighbourhoods, n)
	return len(args) == 2 || a.warmStart(args[0], args[2])
}

func (a *annotator) restarts(name string, args []syntax.Expr) bool {
	const longest = 1 << 32
	if len(args) == 0 || args[len(args)-1].Kind != syntax.Int || args[len(args)-1].N < 1 {
		return false
	}
	scale := min(args[len(args)-1].N, longest)
	switch name {
	case "restart_constant":
		a.options.Restarts = func(int) int64 { return scale }
	case "restart_linear":
		a.options.Restarts = func(n int) int64 { return scale * int64(n+1) }
	case "restart_luby":
		a.options.Restarts = search.Luby(scale)
	default:
		base := math.Float64frombits(uint64(args[0].N))
		if args[0].Kind == syntax.Int {
			base = float64(args[0].N)
		}
		if len(args) != 2 || !(base >= 1) {
			return false
		}
		a.options.Restarts = func(n int) int64 { return int64(min(float64(scale)*math.Pow(base, float64(n)), longest)) }
	}
	return true
}
