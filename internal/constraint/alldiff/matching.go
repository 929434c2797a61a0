package alldiff

import (
	"maps"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// All-different by matching (Régin). Match each variable to a value of its own,
// and draw an arrow from x to y if x could take y's value. It really can if y
// can then move on to a free value, or if arrows lead back to x. If not, the
// variables that y leads to fill all their values, a Hall set, which is the
// reason (Downing, Feydy and Stuckey). The matching is repaired from call to
// call, so most calls cost one pass over the domains.
const (
	maxMatchedDomain = 1 << 12
	optionBytes      = 16
	unmatched        = -1
)

type matching struct {
	vars    []matchVar
	values  []int64
	owner   []int32 // by value
	stack   []int32
	members []int32       // scratch: a Hall set
	seen    bitset.BitSet // the variables that a search along arrows has met
}

type matchVar struct {
	view    store.View
	options []matchOption // by rising value
	chosen  int32         // a position in options
	// Tarjan's search for strongly connected components:
	order, low int32
	component  int32 // its root, or unmatched while on the stack
	escapes    bool  // arrows lead to a free value
	// On a component's root:
	why       engine.Reason
	explained bool
}

type matchOption struct {
	value int32 // a position in values
	is    store.Lit
}

// postMatching matches the variables that are narrow enough, and reports whether all were.
func postMatching(g engine.Posting, vars []store.View) bool {
	d, total := g.Domains, int64(0)
	narrow := slices.DeleteFunc(slices.Clone(vars), func(x store.View) bool { return d.Size(x.Side) > maxMatchedDomain })
	for _, x := range narrow {
		total += d.Size(x.Side)
	}
	if !d.Affords(d.Unencoded(narrow, total), store.BoolBytes) || !d.Spend(total, optionBytes) {
		return false
	}
	positions := map[int64]int32{}
	for _, x := range narrow {
		for v := range d.Left(x) {
			positions[v] = 0
		}
	}
	p := &matching{values: slices.Sorted(maps.Keys(positions)), owner: slices.Repeat([]int32{unmatched}, len(positions))}
	for i, v := range p.values {
		positions[v] = int32(i)
	}
	for _, x := range narrow {
		d.Encode(x.Side)
		own := matchVar{view: x, chosen: unmatched}
		for v := range d.Left(x) {
			own.options = append(own.options, matchOption{positions[v], d.Equals(x, v)})
		}
		p.vars = append(p.vars, own)
	}
	g.Add(p, engine.OnDomain, engine.Costly)
	return len(narrow) == len(vars)
}

func (p *matching) Propagate(s *engine.Context) bool {
	d := s.Domains
	for i := range p.vars {
		x := &p.vars[i]
		x.order, x.explained = 0, false
		if x.chosen != unmatched && d.IsFalse(x.options[x.chosen].is) {
			p.owner[x.options[x.chosen].value], x.chosen = unmatched, unmatched
		}
	}
	for i := range p.vars {
		if p.vars[i].chosen != unmatched {
			continue
		}
		p.seen.ClearAll()
		if s.Stopping() {
			return true
		}
		if !p.augment(d, int32(i)) {
			return s.Fail(p.hallSet(s, int32(i)))
		}
	}
	// Components close in reverse topological order, so one pass can prune as well.
	var visited int32
	for i := range p.vars {
		if p.vars[i].order == 0 && !p.visit(s, int32(i), &visited) {
			p.stack = p.stack[:0]
			return false
		}
	}
	return true
}

// augment finds variable i a value, moving others along if need be.
func (p *matching) augment(d *store.Domains, i int32) bool {
	x := &p.vars[i]
	p.seen.Set(uint(i))
	for _, displacing := range [...]bool{false, true} {
		for position, option := range x.options {
			if d.IsFalse(option.is) {
				continue
			}
			if y := p.owner[option.value]; y == unmatched || displacing && !p.seen.Test(uint(y)) && p.augment(d, y) {
				x.chosen, p.owner[option.value] = int32(position), i
				return true
			}
		}
	}
	return false
}

func (p *matching) visit(s *engine.Context, i int32, visited *int32) bool {
	d, x := s.Domains, &p.vars[i]
	*visited++
	x.order, x.low, x.component, x.escapes = *visited, *visited, unmatched, false
	if d.Fixed(x.view.Side) {
		x.component = i
		return true
	}
	base := len(p.stack)
	p.stack = append(p.stack, i)
	for _, option := range x.options {
		j := p.owner[option.value]
		if d.IsFalse(option.is) || j == i {
			continue
		}
		if j == unmatched {
			x.escapes = true
			continue
		}
		y := &p.vars[j]
		if y.order == 0 && !p.visit(s, j, visited) {
			return false
		}
		x.escapes = x.escapes || y.escapes
		switch {
		case y.component == unmatched:
			x.low = min(x.low, y.low)
		case !y.escapes:
			root := &p.vars[y.component]
			if s.Stopping() {
				continue
			}
			if !root.explained {
				root.why, root.explained = p.hallSet(s, j), true
			}
			if !s.Set(option.is.Not(), root.why) {
				return false
			}
		}
	}
	if x.low == x.order {
		for _, member := range p.stack[base:] {
			p.vars[member].component, p.vars[member].escapes = i, x.escapes
		}
		p.stack = p.stack[:base]
	}
	return true
}

// hallSet explains that the variables which arrows lead to from i have no values but each other's.
func (p *matching) hallSet(s *engine.Context, i int32) engine.Reason {
	return s.Explained(func() {
		d := s.Domains
		p.seen.ClearAll().Set(uint(i))
		p.members = append(p.members[:0], i)
		lo, hi := int32(len(p.values)), int32(0)
		for next := 0; next < len(p.members); next++ {
			for _, option := range p.vars[p.members[next]].options {
				if d.IsFalse(option.is) {
					continue
				}
				lo, hi = min(lo, option.value), max(hi, option.value)
				if j := p.owner[option.value]; !p.seen.Test(uint(j)) {
					p.seen.Set(uint(j))
					p.members = append(p.members, j)
				}
			}
		}
		for _, member := range p.members {
			x := &p.vars[member]
			if lo == hi {
				s.CiteEquals(x.view, p.values[lo])
				continue
			}
			s.Cite(d.AtLeast(x.view, p.values[lo]))
			s.Cite(d.AtMost(x.view, p.values[hi]))
			for _, option := range x.options {
				if j := p.owner[option.value]; lo < option.value && option.value < hi && (j == unmatched || !p.seen.Test(uint(j))) {
					s.Cite(option.is.Not())
				}
			}
		}
	})
}
