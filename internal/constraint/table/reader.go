package table

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Regular in little memory. The automaton reads the variables that are fixed, from
// the first on, and the next keeps the values that lead to a state from which the
// declared domains can still be accepted. Searched in order, a lone constraint
// never fails; in any other order it fails late.
type reader struct {
	vars        []store.View
	moves       [][]move         // by state, as numbered here
	hopeful     []*bitset.BitSet // by position: those states, or nil if not worked out
	read, state store.Cell
}

// maxHopefulWork limits the transitions that are looked at, from the end backwards.
const maxHopefulWork = 1 << 26

func postReader(g engine.Posting, vars []store.View, automaton spec.Regular, moves map[int][]move) {
	d := g.Domains
	p := &reader{vars: vars, hopeful: make([]*bitset.BitSet, len(vars)+1), read: d.NewCell(0), state: d.NewCell(0)}
	states, number := []int{automaton.Start}, map[int]int{automaton.Start: 0}
	for i := 0; i < len(states); i++ {
		own := slices.Clone(moves[states[i]])
		for j, m := range own {
			if _, met := number[m.to]; !met {
				number[m.to], states = len(states), append(states, m.to)
			}
			own[j].to = number[m.to]
		}
		p.moves = append(p.moves, own)
	}
	next := bitset.New(uint(len(states)))
	for _, state := range automaton.Accepting {
		if i, met := number[state]; met {
			next.Set(uint(i))
		}
	}
	p.hopeful[len(vars)] = next
	work := len(automaton.Next) + len(states)
	for i := len(vars) - 1; i >= max(len(vars)-maxHopefulWork/work, 0) && !g.Stopping(); i-- {
		here := bitset.New(uint(len(states)))
		for state, own := range p.moves {
			here.SetTo(uint(state), slices.ContainsFunc(own, func(m move) bool { return p.allows(d, i, m) }))
		}
		if !here.Equal(next) {
			next = here
		}
		p.hopeful[i] = next
	}
	g.Add(p, engine.OnBounds, engine.Cheap)
}

// allows reports whether the variable at a position can make a move that may lead to acceptance.
func (p *reader) allows(d *store.Domains, position int, m move) bool {
	next := p.hopeful[position+1]
	return (next == nil || next.Test(uint(m.to))) && d.Contains(p.vars[position], int64(m.value))
}

func (p *reader) Propagate(s *engine.Context) bool {
	d, scope := s.Domains, engine.Reason{}
	position, state := int(s.Int(p.read)), int(s.Int(p.state))
	for ; position < len(p.vars); position++ {
		x, own := p.vars[position], p.moves[state]
		first, last := 0, len(own)-1
		for first <= last && !p.allows(d, position, own[first]) {
			first++
		}
		for first < last && !p.allows(d, position, own[last]) {
			last--
		}
		if first > last {
			return s.Fail(scope)
		}
		if !s.Set(d.AtLeast(x, int64(own[first].value)), scope) || !s.Set(d.AtMost(x, int64(own[last].value)), scope) {
			return false
		}
		if first < last {
			break
		}
		state = own[first].to
	}
	s.SetInt(p.read, int64(position))
	s.SetInt(p.state, int64(state))
	return position < len(p.vars) || p.hopeful[position].Test(uint(state)) || s.Fail(scope)
}
