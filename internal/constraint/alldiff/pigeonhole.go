package alldiff

import (
	"math"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// The pigeonhole principle, which singles take exponentially many failures to
// prove. Match each variable to a value of its own; if one finds none, those that
// it could displace have fewer values than they number (Hall). Unlike matching.go
// this removes nothing and needs no value literals, so it can join a search that
// is under way, on domains of any width. The matching is repaired from call to
// call, so most calls cost O(n).
type pigeonholes struct {
	vars    []store.View
	exempt  int64
	holes   []int64         // by variable: its value, or noValue
	owner   map[int64]int32 // by value
	crowd   []int32         // the variables that the last search met
	inCrowd bitset.BitSet
}

const (
	noValue    = math.MinInt64
	leastCrowd = 6  // variables; singles refute fewer in a handful of failures
	patience   = 32 // the fewest failures of an all-different that wake its standbys
)

// Reinforce has the pigeonhole principle stand by for vars, which are all different.
func Reinforce(g engine.Posting, vars []store.View) { reinforceExcept(g, vars, noValue) }

func reinforceExcept(g engine.Posting, vars []store.View, exempt int64) {
	if len(vars) < leastCrowd {
		return
	}
	g.Standby(&pigeonholes{vars: vars, exempt: exempt}, max(patience, len(vars)))
}

// Prepare implements [engine.Standby].
func (p *pigeonholes) Prepare() {
	if p.owner == nil {
		p.holes, p.owner = make([]int64, len(p.vars)), make(map[int64]int32, len(p.vars))
	}
	clear(p.owner)
	for i := range p.holes {
		p.holes[i] = noValue
	}
}

func (p *pigeonholes) Propagate(s *engine.Context) bool {
	for i, x := range p.vars {
		if v := p.holes[i]; v != noValue && !s.Domains.Contains(x, v) {
			delete(p.owner, v)
			p.holes[i] = noValue
		}
	}
	for i := range p.vars {
		if p.holes[i] != noValue {
			continue
		}
		p.crowd = p.crowd[:0]
		p.inCrowd.ClearAll()
		if !p.place(s, int32(i)) {
			return s.Stopping() || s.Refute(s.Explained(func() { p.citeCrowd(s) }))
		}
	}
	return true
}

// place finds variable i a value, moving others along if need be.
func (p *pigeonholes) place(s *engine.Context, i int32) bool {
	d, x := s.Domains, p.vars[i]
	p.crowd = append(p.crowd, i)
	p.inCrowd.Set(uint(i))
	if d.Contains(x, p.exempt) {
		p.holes[i] = p.exempt
		return true
	}
	for _, displacing := range [...]bool{false, true} {
		if s.Stopping() {
			break
		}
		for v := range d.Left(x) {
			if y, taken := p.owner[v]; !taken || displacing && !p.inCrowd.Test(uint(y)) && p.place(s, y) {
				p.holes[i], p.owner[v] = v, i
				return true
			}
		}
	}
	return false
}

// citeCrowd cites that the crowd has no values but those that its members hold.
func (p *pigeonholes) citeCrowd(s *engine.Context) {
	d := s.Domains
	held := func(v int64) bool {
		y, taken := p.owner[v]
		return taken && p.inCrowd.Test(uint(y))
	}
	for _, i := range p.crowd {
		x := p.vars[i]
		lo, hi := d.Min(x), d.Max(x)
		for held(lo - 1) {
			lo--
		}
		for held(hi + 1) {
			hi++
		}
		s.Cite(d.AtLeast(x, lo))
		s.Cite(d.AtMost(x, hi))
		for v, removed := range d.Holes(x) {
			if !held(v) {
				s.Cite(removed)
			}
		}
	}
}
