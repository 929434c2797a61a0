package portfolio

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/reinsert"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/spec"
)

// The first solution of a model that resists one, when nothing is optimised. Once the
// general search has had its lead, local searches take turns with it, one after another.
// What they find is only advice, which leads the general search straight to the
// solution. So one search reports them all, and none twice.
type opening struct {
	over, planned bool
	began         int64 // the general search's work
	seekers       []seeker
	advice        []store.Lit // still to be given
	spent         int64       // by the seekers, in every call
}

// A seeker is a local search that joins in after a lead.
type seeker struct {
	lead int64
	// seek catches up with the general search's work since then, and reports whether to go on.
	seek func(late int64) bool
}

const (
	// Moves that know a model's routes, bins or machines seldom fail, so they need not wait long.
	shortLead, longLead = turnWork, 15 * turnWork
	arrangerPatience    = 100 * turnWork
)

func (t *turns) startOpening() {
	t.opening, t.main.Advisor = opening{over: !leavesChoices(t.Options), began: t.main.Work(), spent: t.opening.spent}, nil
}

// satisfy is Next when nothing is optimised.
func (t *turns) satisfy() walk.Outcome {
	o := &t.opening
	work := t.main.Work() - o.began
	if !o.over && !o.planned && max(work, t.compiling) > shortLead {
		o.planned, o.seekers = true, t.planOpening()
	}
	if len(o.seekers) > 0 && len(o.advice) == 0 && !t.Stopped() {
		if s := o.seekers[0]; work > s.lead && !s.seek(work-s.lead) {
			o.seekers = o.seekers[1:]
		}
	}
	outcome := t.main.Next()
	if outcome != walk.Paused {
		o.over, o.seekers, o.advice, t.main.Advisor = true, nil, nil, nil
	}
	return outcome
}

func (t *turns) planOpening() (seekers []seeker) {
	// The nodes of a large shop or plane are so slow that the general search gets no lead at all.
	if planes := stated[spec.Rectangles](t); len(planes) > 0 {
		seekers = append(seekers, seeker{-shortLead, t.arrangingSeeker(newSkyline, planes)})
	}
	if machines := stated[spec.NoOverlap](t); len(machines) > 0 {
		seekers = append(seekers, seeker{-shortLead, t.arrangingSeeker(newTabuSearch, machines)})
	}
	if reinsert.HasBins(&t.model.Problem) {
		seekers = append(seekers, seeker{shortLead, t.localSeeker(t.newPackingSearch, func(s localSearch, late int64) (int64, bool) {
			// Among other constraints, violation search may do better.
			return late, s.(*reinsert.Packer).Alone() || s.Work() <= 2*s.Nearest()+4*turnWork
		})})
	}
	general := func() localSearch { return t.newViolationSearch(t.main) }
	if reinsert.HasRoutes(&t.model.Problem) {
		return append(seekers, seeker{shortLead, t.localSeeker(general, func(_ localSearch, late int64) (int64, bool) { return late, true })})
	}
	// It gets half as much work as the general search while it keeps coming nearer.
	// Otherwise it gets little, since there may be no solution to find.
	return append(seekers, seeker{longLead, t.localSeeker(general, func(s localSearch, late int64) (int64, bool) {
		return min(late/2, 2*s.Nearest()+turnWork+late/32), true
	})})
}

// localSeeker makes its search at its first turn. The allowance is the work that it may have done in all.
func (t *turns) localSeeker(create func() localSearch, allowance func(s localSearch, late int64) (work int64, goOn bool)) func(int64) bool {
	var s localSearch
	return func(late int64) bool {
		if s == nil && t.main.AtRoot() {
			s = create()
		}
		if s == nil {
			return false
		}
		before := s.Work()
		allowed, goOn := allowance(s, late)
		ended := s.Run(allowed - before)
		t.opening.spent += s.Work() - before
		if s.Best() == math.MaxInt64 {
			return goOn && !ended
		}
		var advice []store.Lit
		for i, x := range t.model.Vars {
			d, view, value := t.main.Engine().Domains, store.ViewOf(x), int64(s.Value(i))
			advice = append(advice, d.AtLeast(view, value), d.AtMost(view, value))
		}
		t.advise(advice)
		return false
	}
}

func (t *turns) arrangingSeeker(create arrangerMaker, constraints []csp.Constraint) func(int64) bool {
	var s arranger
	return func(late int64) bool {
		if s == nil && t.main.AtRoot() {
			s = create(t, t.main, constraints)
		}
		if s == nil {
			return false
		}
		before := s.Work()
		moving := s.Run(max(late/2-before, 1))
		t.opening.spent += s.Work() - before
		advice := s.Take()
		t.advise(advice)
		return moving && len(advice) == 0 && s.Work() < arrangerPatience
	}
}

// advise has the general search start again, and decide on some literals first.
func (t *turns) advise(advice []store.Lit) {
	if len(advice) > 0 && t.main.AtRoot() {
		t.opening.advice, t.main.Advisor = advice, t.nextAdvice
	}
}

func (t *turns) nextAdvice() (store.Lit, bool) {
	d := t.main.Engine().Domains
	for o := &t.opening; len(o.advice) > 0; o.advice = o.advice[1:] {
		if l := o.advice[0]; !d.IsTrue(l) && !d.IsFalse(l) {
			return l, true
		}
	}
	return store.Lit{}, false
}
