package cdcl

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Branching on what has been failing (Moskewicz and others). Each variable met
// while learning gains activity, which then fades; the most active open one is
// decided next. It goes back to the value that it last had (Pipatsrisawat and
// Darwiche) or, when optimising, to its value in the best solution, or else in the
// stable mode to that on the longest trail. The focused mode, which is for proofs, follows neither. A heap makes each step logarithmic.
type activity struct {
	vars      []active // by variable of the store
	heap      []store.Var
	gain      float64
	target    store.Bounds // the best solution
	longest   store.Bounds // where the longest trail ended
	focused   bool
	length    int           // of that trail
	followers bitset.BitSet // variables that gain no activity
}

type active struct {
	score     float64
	place     int32 // in the heap, plus one
	threshold int32 // the bound "at least" that it was last met with
	saved     int32
}

const (
	shortDecay = 0.9
	longDecay  = 0.95 // in a long search
	maxScore   = 1e100
)

func (a *activity) reset() {
	a.vars, a.heap, a.gain, a.target, a.focused = a.vars[:0], a.heap[:0], 1, nil, false
	a.forgetTrail()
}

func (a *activity) forgetTrail() { a.longest, a.length = a.longest[:0], 0 }

// adapt follows a failure at a level.
func (a *activity) adapt(d *store.Domains, m *modes, level int) {
	a.focused = m.isLong() && !m.isStable()
	if m.isLong() {
		a.decay(longDecay)
	} else {
		a.decay(shortDecay)
	}
	if length := d.Start(level); !m.isStable() {
		a.forgetTrail()
	} else if length > a.length && len(a.target) == 0 {
		a.longest, a.length = append(a.longest[:0], d.Lower...), length
		d.Step(len(a.longest) / 4)
	}
}

func (a *activity) cover(d *store.Domains) {
	for x := store.Var(len(a.vars)); int(x) < d.Lower.Vars(); x++ {
		a.vars = append(a.vars, active{saved: d.Lower[x.Side()]})
	}
}

func (a *activity) bump(l store.Lit) {
	x := l.Side.Var()
	if a.followers.Test(uint(x)) {
		return
	}
	v := &a.vars[x]
	if l.Side.Negated() {
		l = l.Not()
	}
	v.score += a.gain
	v.threshold = l.Min
	if v.place != 0 {
		a.up(x, int(v.place-1))
	}
}

func (a *activity) decay(factor float64) {
	a.gain /= factor
	if a.gain > maxScore {
		for x := range a.vars {
			a.vars[x].score /= maxScore
		}
		a.gain /= maxScore
	}
}

// release prepares for undoing the levels above the given one.
func (a *activity) release(d *store.Domains, level int) {
	a.cover(d)
	for i := d.Start(level + 1); i < len(d.Trail); i++ {
		side := d.Trail[i].Side
		x := side.Var()
		v := &a.vars[x]
		v.saved = min(max(v.saved, d.Lower[side.Positive()]), d.Lower.Upper(side.Positive()))
		if v.place == 0 && v.score > 0 {
			a.heap = append(a.heap, x)
			a.up(x, len(a.heap)-1)
		}
	}
}

// preferred returns the value that a variable should go back to.
func (a *activity) preferred(x store.Side) (int32, bool) {
	switch {
	case int(x) < len(a.target) && !a.focused:
		return a.target[x], true
	case int(x) < len(a.longest):
		return min(max(a.vars[x.Var()].saved, a.longest[x]), a.longest.Upper(x)), true
	case int(x.Var()) < len(a.vars):
		return a.vars[x.Var()].saved, true
	}
	return 0, false
}

// choose returns a literal on the most active open variable that allowed accepts.
func (a *activity) choose(d *store.Domains, allowed func(store.Side) bool) (store.Lit, bool) {
	for ; len(a.heap) > 0; a.pop() {
		x := a.heap[0].Side()
		if d.Fixed(x) || allowed != nil && !allowed(x) {
			continue
		}
		if _, _, isValue := d.Meaning(x); isValue && (len(a.target) == 0 || a.focused) {
			return store.Lit{Side: x, Min: 1}, true // taking a value propagates far more than ruling it out
		}
		value, _ := a.preferred(x)
		l := store.Lit{Side: x, Min: a.vars[x.Var()].threshold}
		if d.IsTrue(l) || d.IsFalse(l) {
			return towards(d, x, value), true
		}
		if value < l.Min {
			l = l.Not()
		}
		return l, true
	}
	return store.Lit{}, false
}

// towards returns a bound that moves an open variable to the value nearest v.
func towards(d *store.Domains, x store.Side, v int32) store.Lit {
	if lo := d.Lower[x]; v <= lo {
		return store.Lit{Side: x.Neg(), Min: -lo}
	}
	return store.Lit{Side: x, Min: min(v, -d.Lower[x.Neg()])}
}

func (a *activity) put(x store.Var, i int) { a.heap[i], a.vars[x].place = x, int32(i)+1 }

func (a *activity) up(x store.Var, i int) {
	for score := a.vars[x].score; i > 0 && a.vars[a.heap[(i-1)/2]].score < score; i = (i - 1) / 2 {
		a.put(a.heap[(i-1)/2], i)
	}
	a.put(x, i)
}

func (a *activity) pop() {
	last := len(a.heap) - 1
	a.vars[a.heap[0]].place = 0
	x, i := a.heap[last], 0
	a.heap = a.heap[:last]
	if last == 0 {
		return
	}
	for child := 1; child < last; child = 2*i + 1 {
		if child+1 < last && a.vars[a.heap[child+1]].score > a.vars[a.heap[child]].score {
			child++
		}
		if a.vars[a.heap[child]].score <= a.vars[x].score {
			break
		}
		a.put(a.heap[child], i)
		i = child
	}
	a.put(x, i)
}
