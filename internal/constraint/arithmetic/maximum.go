package arithmetic

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Maximum, on bounds (Beldiceanu). The greatest is at least each variable and at
// most the highest of their maxima, and if only one variable can reach it, that
// one must. A call costs O(n). Over a few values the same rules are clauses.
// Minimum is the maximum of the negations, and |x| that of x and -x.

type maximum struct {
	vars     []store.View
	greatest store.View
}

type maxKind spec.Max

func (maxKind) Post(g engine.Posting, scope []store.View) {
	f := spec.FunctionOf(scope)
	postMax(g, f.Arguments, f.Result)
}

func (maxKind) Relax(rows *relax.Rows, scope []csp.Var) { relaxMax(rows, store.ViewsOf(scope)) }

type minKind spec.Min

func (minKind) Post(g engine.Posting, scope []store.View) { maxKind{}.Post(g, store.Negated(scope)) }

func (minKind) Relax(rows *relax.Rows, scope []csp.Var) {
	relaxMax(rows, store.Negated(store.ViewsOf(scope)))
}

// relaxMax says that the last view is no less than any other, and rises no more than they do together.
func relaxMax(rows *relax.Rows, scope []store.View) {
	f := spec.FunctionOf(scope)
	d := rows.Domains
	together := rows.Draft().View(1, f.Result).Constant(-d.Min(f.Result))
	for _, x := range f.Arguments {
		rows.Add(rows.Draft().View(1, x).View(-1, f.Result))
		if d.Max(x) > d.Min(f.Result) {
			together.View(-1, x).Constant(min(d.Min(x), d.Min(f.Result)))
		}
	}
	rows.Add(together)
}

func postMax(g engine.Posting, vars []store.View, greatest store.View) {
	const fewValues = 8
	d := g.Domains
	lo, hi := d.Min(greatest), d.Max(greatest)
	if hi-lo >= fewValues && len(vars) > longList {
		postTree(g, vars, greatest)
		return
	}
	if hi-lo >= fewValues {
		g.Add(&maximum{vars, greatest}, engine.OnBounds, engine.Cheap)
		return
	}
	for v := lo; v <= hi+1; v++ {
		reached := d.AtLeast(greatest, v)
		some := []store.Lit{reached.Not()}
		for _, x := range vars {
			g.Require(d.AtMost(x, v-1), reached)
			some = append(some, d.AtLeast(x, v))
		}
		g.Require(some...)
	}
}

const (
	longList = 256
	fanOut   = 32
)

// postTree takes the maximum of each few variables, and then of those, so that one change costs O(log n).
func postTree(g engine.Posting, vars []store.View, greatest store.View) {
	d := g.Domains
	for len(vars) > fanOut {
		var maxima []store.View
		for few := range slices.Chunk(vars, fanOut) {
			lo, hi := d.Min(few[0]), d.Max(few[0])
			for _, x := range few {
				lo, hi = max(lo, d.Min(x)), max(hi, d.Max(x))
			}
			top := store.View{Side: d.NewVar(int32(lo), int32(hi))}
			g.AddOver(&maximum{few, top}, append(few, top), store.True) // Chunk clips, so this copies
			maxima = append(maxima, top)
		}
		vars = maxima
	}
	g.AddOver(&maximum{vars, greatest}, append(slices.Clip(vars), greatest), g.Guard)
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
}

type absKind spec.Abs

func (absKind) Post(g engine.Posting, v []store.View) {
	x, magnitude := v[0], v[1]
	if !g.Tabulate(x, x, magnitude, 2*engine.Narrow, func(v, _ int64) (int64, bool) { return max(v, -v), true }) {
		g.Require(g.Domains.AtLeast(magnitude, 0))
		postMax(g, []store.View{x, x.Neg()}, magnitude)
	}
}

func (absKind) Relax(rows *relax.Rows, scope []csp.Var) {
	v := store.ViewsOf(scope)
	relaxMax(rows, []store.View{v[0], v[0].Neg(), v[1]})
}

func (p *maximum) Propagate(s *engine.Context) bool {
	d := s.Domains
	leader, top, reaching := p.vars[0], p.vars[0], 0
	for _, x := range p.vars {
		if !s.AtMost(x, d.Max(p.greatest), s.Ceiling(p.greatest)) {
			return false
		}
		if d.Min(x) > d.Min(leader) {
			leader = x
		}
	}
	if !s.AtLeast(p.greatest, d.Min(leader), s.Floor(leader)) {
		return false
	}
	least := d.Min(p.greatest)
	for _, x := range p.vars {
		if d.Max(x) > d.Max(top) {
			top = x
		}
	}
	for _, x := range p.vars {
		if x != top && d.Max(x) >= least {
			reaching++
		}
	}
	if most := max(d.Max(top), least-1); most < d.Max(p.greatest) && !s.Set(d.AtMost(p.greatest, most), s.Explained(func() {
		for _, x := range p.vars {
			s.Cite(d.AtMost(x, most))
		}
	})) {
		return false
	}
	return reaching > 0 || d.Min(top) >= least || s.Set(d.AtLeast(top, least), s.Explained(func() {
		s.Cite(d.AtLeast(p.greatest, least))
		for _, x := range p.vars {
			if x != top {
				s.Cite(d.AtMost(x, least-1))
			}
		}
	}))
}

// Laws implements [engine.Linearisable].
func (p *maximum) Laws(d *store.Domains) []engine.Law {
	laws := []engine.Law{engine.NoLess(p.greatest.Neg(), store.Negated(p.vars))}
	for _, x := range p.vars {
		laws = append(laws, engine.Scaled(1, p.greatest, 1, x, 0), engine.Scaled(1, x.Neg(), 1, p.greatest.Neg(), 0))
	}
	// If no other variable can reach the greatest, the highest is it.
	top := slices.MaxFunc(p.vars, func(x, y store.View) int { return cmp.Compare(d.Max(x), d.Max(y)) })
	reach := int64(math.MinInt32)
	for _, x := range p.vars {
		if x != top {
			reach = max(reach, d.Max(x))
		}
	}
	if reach >= d.Min(p.greatest) {
		return laws
	}
	given := []store.Lit{d.AtLeast(p.greatest, reach+1)}
	for _, x := range p.vars {
		if x != top {
			given = append(given, d.AtMost(x, reach))
		}
	}
	// Having one floor, this law of the greatest can be added up, so it goes first.
	return append([]engine.Law{engine.Scaled(1, p.greatest.Neg(), 1, top.Neg(), 0, given...), engine.Scaled(1, top, 1, p.greatest, 0, given...)}, laws...)
}
