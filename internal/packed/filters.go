package packed

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Choosing a narrower for each constraint that masks cannot state, or state only weakly.
// The budgets for diagrams count a machine's steps, of some 50 ns each.
const (
	maxFilters      = 1 << 10
	maxSteps        = 1 << 21 // for the whole model
	maxDiagramSteps = 1 << 17 // for one constraint
	maxRefineSteps  = 1 << 12 // for a diagram that is only made stronger
	maxCliqueSteps  = 1 << 14
	maxTestedTuples = 1 << 13 // for a constraint that has only its test
)

type filterBuilder struct {
	*walk.Run
	*sieve
	sweeper sweeper
	totals  []total
	steps   int // what is left of maxSteps
}

// newFilters returns the sieve of a cover, or nil if a wide constraint is too large or the run was stopped.
func newFilters(r *walk.Run, c *cover, l *layout, meter *work.Meter) *sieve {
	if len(c.Wide)+len(c.Links) == 0 {
		return &sieve{cover: c, layout: l, meter: meter}
	}
	b := &filterBuilder{Run: r, sieve: newSieve(c, l, meter), steps: maxSteps}
	for _, wide := range c.Wide {
		if !b.addWide(wide) || r.Stopped() {
			return nil
		}
	}
	b.addJoined()
	b.addLinks()
	b.watch()
	return b.sieve
}

// A reading is some variables in the order that a filter reads them.
type reading struct {
	vars   []int32
	widths []int
	values [][]int // by variable, then atom, through the view
}

func (b *filterBuilder) read(scope []csp.Var) (r reading) {
	for _, x := range scope {
		atoms := b.cover.Atoms[b.cover.First[x.Index()]:b.cover.First[x.Index()+1]]
		values := make([]int, len(atoms))
		for i, a := range atoms {
			values[i] = snapshot.Through(x, int(a.Value))
		}
		r.vars, r.widths, r.values = append(r.vars, int32(x.Index())), append(r.widths, len(atoms)), append(r.values, values)
	}
	return r
}

// addWide reports false if the constraint is too large.
func (b *filterBuilder) addWide(c csp.Constraint) bool {
	r := b.read(c.Scope())
	var d *diagram
	switch s := spec.Of(c).(type) {
	case spec.AllDifferent:
		return b.addMatching(r)
	case spec.Linear:
		if b.addSum(s, r) {
			return true
		}
		d = unrollWithin(b, maxDiagramSteps, following(s, r), r)
	case spec.Sequential:
		d = unrollWithin(b, maxDiagramSteps, following(s, r), r)
	default:
		r = b.read(distinctVars(b.Problem, c.Scope()))
		d = unrollWithin(b, maxDiagramSteps, testedBy(c, r, b.Stop), r)
	}
	if d != nil {
		b.addDiagram(cmp.Or(b.refine(d, r, maxRefineSteps), d), r)
	}
	return d != nil
}

func (b *filterBuilder) addDiagram(d *diagram, r reading) {
	b.sweeper.serve(d, len(r.vars))
	b.add(r.vars, remembering(d, r.widths))
}

func unrollWithin[State comparable](b *filterBuilder, limit int, m machine[State], r reading) *diagram {
	d, steps := unroll(m, r.widths, min(limit, b.steps))
	b.steps -= steps
	return d
}

// distinctVars returns the variables behind a scope's views, each once and in order.
func distinctVars(p *snapshot.Problem, scope []csp.Var) []csp.Var {
	vars := make([]csp.Var, len(scope))
	for i, x := range scope {
		vars[i] = p.Vars[x.Index()]
	}
	slices.SortFunc(vars, func(x, y csp.Var) int { return x.Index() - y.Index() })
	return slices.Compact(vars)
}
