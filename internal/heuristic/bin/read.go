package bin

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/spec"
)

// newPacker returns a search of a problem's first bin packing, and of all others with the same
// items. It returns nil if there is none, if one variable has two parts in them, if there is too much to
// search, or if it is stopped.
func newPacker(search *anneal.Search) anneal.Moves {
	u, ok := search.Divide(search.Task.Model.Domains)
	s := &packer{Search: search, itemOf: make([]*item, len(u.Domains)), aim: aim{ceiling: walk.NoBound, stride: math.MaxInt64 / 4}}
	isLoad := map[int]bool{}
	var bins []csp.Var
	u.Take(func(c csp.Constraint) bool {
		packing, isPacking := spec.Of(c).(spec.BinPacking)
		if !isPacking || !ok {
			return false
		}
		scope := spec.PackingOf(packing, c.Scope())
		if s.measures == nil {
			bins, s.contents = scope.Bins, make([][]*item, len(scope.Loads))
		} else if !slices.Equal(bins, scope.Bins) || len(scope.Loads) != len(s.contents) {
			return false
		}
		for _, load := range scope.Loads {
			ok, isLoad[load.Index()] = ok && (!isLoad[load.Index()] || u.Domain(load).Size() == 1), true
		}
		ok = ok && s.readMeasure(u, scope, packing.Sizes)
		return true
	})
	if !ok || len(s.items) == 0 || slices.ContainsFunc(s.items, func(it *item) bool { return isLoad[it.x.Index()] }) {
		return nil
	}
	if !s.Evaluate(u, evaluator.List{Drives: func(x int) bool { return isLoad[x] || s.itemOf[x] != nil }}) {
		return nil
	}
	if s.Task.Optimise {
		s.aim.root = s.Task.Another()
	}
	if s.aim.root != nil {
		s.aim.gate = s.aim.root.Engine().Domains.NewBool()
	}
	s.readOthers()
	s.missing = slices.Clone(s.items)
	s.refill()
	return s
}

func (s *packer) readMeasure(u *anneal.Unread, scope spec.Packing[csp.Var], sizes []int) bool {
	m := measure{vars: scope.Loads, loads: make([]int64, len(scope.Loads)), unit: 1}
	for bin, load := range scope.Loads {
		d := u.Seen(load)
		m.domains, m.capacities, m.unit = append(m.domains, d), append(m.capacities, int64(d.Max())), min(m.unit, 1/max(float64(d.Max()), 1))
		if d.Min() > 0 || anneal.HasGaps(d) {
			m.restricted = append(m.restricted, bin)
		}
	}
	for i, x := range scope.Bins {
		it := s.itemOf[x.Index()]
		if it == nil {
			it = &item{x: x, bin: nowhere, allowed: u.Seen(x).Intersect(csp.Range(0, len(scope.Loads)-1))}
			it.least, it.most, it.gaps = it.allowed.Min(), it.allowed.Max(), anneal.HasGaps(it.allowed)
		}
		switch {
		case it.allowed.Size() == 0 || it.x != x:
			return false
		case u.Domain(x).Size() == 1:
			m.loads[it.least] += int64(sizes[i])
			continue
		case s.itemOf[x.Index()] == nil:
			s.items, s.itemOf[x.Index()] = append(s.items, it), it
		}
		if len(it.sizes) == len(s.measures) {
			it.sizes = append(it.sizes, 0)
		}
		it.sizes[len(s.measures)] += int64(sizes[i])
		it.bulk += float64(sizes[i]) * m.unit
	}
	s.measures = append(s.measures, m)
	return true
}

func (s *packer) readOthers() {
	// Items that wait to be packed are spread out. In one bin, all their conflicts would be read at every trial.
	for i, x := range s.Evaluator.Driven() {
		if it := s.itemOf[x.Index()]; it != nil {
			it.watched = true
			s.Evaluator.Set(it.x, int64(it.least+i%(it.most-it.least+1)))
		}
	}
	for bin := range s.contents {
		s.tell(bin)
	}
}
