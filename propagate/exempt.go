package propagate

import (
	"maps"
	"slices"

	"github.com/whittle/whittle/internal/store"
)

// All-different with an exempt value, by naked singles: a variable that takes
// any other value takes it from the rest, in O(n). Narrow domains get an
// at-most-one group for each value instead of a propagator.

type exemptSingles struct {
	vars   []store.View // the first `taken` have been dealt with
	taken  Int
	exempt int64
}

func (g global) allDifferentExcept(vars []store.View, exempt int64) {
	d, grouped := g.domains, g.guard == store.True && len(vars) <= maxGroupedLiterals/narrowDomain
	for _, x := range vars {
		grouped = g.spellIfNarrow(x) && grouped
	}
	if !grouped {
		g.add(&exemptSingles{vars, Int{d.NewCell(0)}, exempt}, OnFixed, cheapQueue)
		return
	}
	places := map[int64][]store.Lit{}
	for _, x := range vars {
		for v := range valuesOf(d, x) {
			places[v] = append(places[v], d.Equals(x, v))
		}
	}
	delete(places, exempt)
	for _, v := range slices.Sorted(maps.Keys(places)) {
		g.postAtMostOneOf(places[v])
	}
}

func (p *exemptSingles) Propagate(s *Store) bool {
	d, taken := s.domains, int(s.Int(p.taken))
	for i := taken; i < len(p.vars) && !s.Stopping(); i++ {
		if x := p.vars[i]; d.Fixed(x.Side) {
			p.vars[i], p.vars[taken] = p.vars[taken], x
			if taken++; d.Min(x) == p.exempt {
				continue
			}
			why := s.explained(func() { s.listEquals(x, d.Min(x)) })
			if slices.ContainsFunc(p.vars[taken:], func(y store.View) bool { return !s.remove(y, d.Min(x), why) }) {
				return false
			}
		}
	}
	s.SetInt(p.taken, int64(taken))
	return true
}
