package local

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// state is a complete assignment with its violations.
type state struct {
	snapshot.Problem
	Options
	stop   *atomic.Bool
	random *rand.Rand
	stats  Stats
	stuck  bool // no move can help
	err    error

	best []int // nil until there is a solution
	aim  int   // the place of the cost that is to fall

	domains []csp.Domain // by variable, less what assumptions and literals exclude
	values  []int
	tallies []alldiff.Tally // the all-different constraints
	terms   []term          // the others
	inTally uses
	inTerm  uses

	violations int64
	suspects   []int32 // every movable variable in conflict, and some that no longer are
	suspected  []bool
	costs      [block]int64
}

type term struct {
	constraint csp.Constraint
	scope      []csp.Var
	last       int // the variable that completes it during the start
	counter    Counter
	violations int
}

// A use is a place in the scope of a tally or a term.
type use struct{ of, position, sign, offset int32 }

func (u use) through(v int) int  { return int(u.sign)*v + int(u.offset) }
func (u use) behind(v int) int64 { return int64(u.sign) * (int64(v) - int64(u.offset)) }

// uses lists each variable's uses, in the order of the scopes.
type uses struct {
	all   []use
	first []int32
}

func (u *uses) of(x int) []use { return u.all[u.first[x]:u.first[x+1]] }

func indexUses(vars int, scopes [][]csp.Var) uses {
	next := make([]int32, vars+2)
	for _, scope := range scopes {
		for _, x := range scope {
			next[x.Index()+2]++
		}
	}
	for i := 2; i < len(next); i++ {
		next[i] += next[i-1]
	}
	all := make([]use, next[vars+1])
	for i, scope := range scopes {
		for position, x := range scope {
			negated, offset := x.View()
			u := use{int32(i), int32(position), 1, int32(offset)}
			if negated {
				u.sign = -1
			}
			all[next[x.Index()+1]] = u
			next[x.Index()+1]++
		}
	}
	return uses{all, next}
}

func newState(p snapshot.Problem, assume []csp.Literal, opts Options, stop *atomic.Bool) *state {
	n := len(p.Vars)
	s := &state{
		Problem: p, Options: opts, stop: stop, random: rand.New(rand.NewPCG(opts.Seed, 0)),
		domains: make([]csp.Domain, n), values: make([]int, n), suspected: make([]bool, n),
	}
	for i, x := range p.Vars {
		s.domains[i] = x.Domain()
		s.stuck = s.stuck || s.domains[i].Size() == 0
	}
	for _, l := range assume {
		s.restrict(l)
	}
	var parts []csp.Constraint
	for _, c := range p.Constraints {
		parts = snapshot.Conjuncts(c, parts)
	}
	parts = append(parts, s.costTerms()...)
	var tallied, counted [][]csp.Var
	for _, c := range slices.DeleteFunc(parts, s.restrict) {
		if s.over() {
			return s
		}
		scope := c.Scope()
		if _, ok := spec.Of(c).(spec.AllDifferent); ok {
			s.tallies, tallied = append(s.tallies, s.tallyFor(scope)), append(tallied, scope)
		} else {
			s.terms, counted = append(s.terms, term{constraint: c, scope: scope, last: s.lastOf(scope)}), append(counted, scope)
		}
	}
	s.inTally, s.inTerm = indexUses(n, tallied), indexUses(n, counted)
	return s
}

// restrict takes c into a domain, if it is a literal or an In.
func (s *state) restrict(c csp.Constraint) bool {
	x, permitted, ok := snapshot.Permitted(c)
	if ok {
		s.domains[x] = s.domains[x].Intersect(permitted)
		s.stuck = s.stuck || s.domains[x].Size() == 0
	}
	return ok
}

func (s *state) tallyFor(scope []csp.Var) alldiff.Tally {
	least, greatest := snapshot.Hull(scope, s.domains)
	return alldiff.NewTally(least, greatest, len(scope))
}

func (s *state) lastOf(scope []csp.Var) int {
	last := -1
	for _, x := range scope {
		if s.movable(x.Index()) {
			last = max(last, x.Index())
		}
	}
	return last
}

func (s *state) movable(x int) bool { return s.domains[x].Min() < s.domains[x].Max() }

// move gives x a value and brings the counts up to date.
func (s *state) move(x, v int) {
	s.lift(x)
	s.place(x, v)
	s.count(x, v)
}

// lift takes x out of the tallies.
func (s *state) lift(x int) {
	for _, u := range s.inTally.of(x) {
		s.violations -= int64(s.tallies[u.of].Change(u.through(s.values[x]), x, -1).Count - 1)
	}
}

// place puts x into the tallies.
func (s *state) place(x, v int) {
	s.values[x] = v
	for _, u := range s.inTally.of(x) {
		was := s.tallies[u.of].Change(u.through(v), x, 1)
		s.violations += int64(was.Count)
		if was.Count > 0 {
			s.suspect(x)
		}
		if was.Count == 1 {
			s.suspect(int(was.Who))
		}
	}
}

// count tells the terms of x's value.
func (s *state) count(x, v int) {
	for _, u := range s.inTerm.of(x) {
		t := &s.terms[u.of]
		s.record(t, t.counter.Move(int(u.position), u.through(v)))
	}
}

func (s *state) record(t *term, violations int) {
	violations = max(violations, 0)
	if t.violations == 0 && violations > 0 {
		for _, x := range t.scope {
			s.suspect(x.Index())
		}
	}
	s.violations += int64(violations - t.violations)
	t.violations = violations
}

func (s *state) suspect(x int) {
	if !s.suspected[x] && s.movable(x) {
		s.suspected[x], s.suspects = true, append(s.suspects, int32(x))
	}
}

// inConflict draws a movable variable that is in a violated constraint.
func (s *state) inConflict() (x int, ok bool) {
	for len(s.suspects) > 0 {
		i, last := s.random.IntN(len(s.suspects)), len(s.suspects)-1
		x := int(s.suspects[i])
		if slices.ContainsFunc(s.inTally.of(x), func(u use) bool { return s.tallies[u.of].At(u.through(s.values[x])).Count > 1 }) ||
			slices.ContainsFunc(s.inTerm.of(x), func(u use) bool { return s.terms[u.of].violations > 0 }) {
			return x, true
		}
		s.suspected[x], s.suspects[i], s.suspects = false, s.suspects[last], s.suspects[:last]
	}
	return 0, false
}

// anyValue draws one of x's values evenly.
func (s *state) anyValue(x int) int {
	rank := s.random.Int64N(s.domains[x].Size())
	for lo, hi := range s.domains[x].Ranges() {
		rank -= int64(hi) - int64(lo) + 1
		if rank < 0 {
			return int(int64(hi) + 1 + rank)
		}
	}
	return s.domains[x].Max()
}

// nearValue draws a value at any scale of distance from x's own, so that even a
// domain of a billion values can be closed in on.
func (s *state) nearValue(x int) int {
	d := s.domains[x]
	distance := int64(1) << s.random.IntN(33) % d.Size()
	if s.random.IntN(2) == 0 {
		distance = -distance
	}
	if v := int(min(max(int64(s.values[x])+distance, int64(d.Min())), int64(d.Max()))); d.Contains(v) {
		return v
	}
	return s.anyValue(x)
}

// nearest returns the bound of x's domain that its value has been left outside.
func (s *state) nearest(x int) int {
	return min(max(s.values[x], s.domains[x].Min()), s.domains[x].Max())
}

func (s *state) allows(x int, v int64) bool {
	return -csp.MaxValue <= v && v <= csp.MaxValue && s.domains[x].Contains(int(v))
}
