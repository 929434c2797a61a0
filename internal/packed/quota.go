package packed

import (
	"math/bits"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A quota is a set of atoms that can spare only so many. Once it has lost those, the rest are chosen.
// A count of Booleans is a quota on their true atoms, or on their false ones, or both. What each can
// still spare is copied at each node like the state, and a lost atom costs a step for each of its quotas.

const (
	maxQuotas = 1 << 12
	// maxCounted is the most variables of a model that is mostly counts. In a larger one, learning pays.
	maxCounted = 1 << 9
)

// overdrawn stands where an emptied lane would, when a quota has lost too much.
const overdrawn = noLane - 1

// isCount reports whether a constraint bounds how many of some Booleans, or their negations, hold.
func isCount(c csp.Constraint, scope []csp.Var, domains []csp.Domain) bool {
	sum, ok := spec.Of(c).(spec.Linear)
	if !ok || sum.Op == spec.Ne {
		return false
	}
	for i, x := range scope {
		if lo, hi := snapshot.Bounds(x, domains); lo != hi && (hi-1 != lo || max(sum.Coefs[i], -sum.Coefs[i]) != 1) {
			return false
		}
	}
	return true
}

func (b *coverBuilder) addCount(sum spec.Linear, scope []csp.Var) {
	count := sum.Constant // of the atoms that raise the sum
	for i, x := range scope {
		atom, end := b.atomsOf(x.Index())
		first, last := sum.Coefs[i]*int64(b.valueOf(x, atom)), sum.Coefs[i]*int64(b.valueOf(x, end-1))
		count -= min(first, last)
		if first < last {
			b.set = append(b.set, end-1)
		} else if first > last {
			b.set = append(b.set, atom)
		}
	}
	size := int64(len(b.set))
	count = min(max(count, -1), size+1)
	if sum.Op != spec.Le {
		b.addQuota(b.set, int(size-count))
	}
	for i, a := range b.set {
		b.set[i] = b.other(a)
	}
	if sum.Op != spec.Ge {
		b.addQuota(b.set, int(count))
	}
	b.set = b.set[:0]
}

func (c *cover) addQuota(atoms []int32, spare int) {
	c.Quotas.Add(atoms...)
	c.Spare = append(c.Spare, int32(spare))
}

// quotas keeps a cover's quotas on the states of its whole layout. It watches an atom at its bit in its variable's lane.
type quotas struct {
	layout  *layout
	meter   *work.Meter
	bits    setList  // by quota
	watches setList  // by bit: the quotas
	known   []uint64 // the words that have such bits, as they were last counted
	spare   []int32  // by quota, level after level. The first is before the root, and the last is in hand.
	spent   []int32  // the quotas that have just run out
}

func newQuotas(c *cover, l *layout, meter *work.Meter) quotas {
	q := quotas{layout: l, meter: meter, bits: setList{make([]int32, len(c.Quotas.atoms)), c.Quotas.ends}, spare: c.Spare}
	words := int32(0)
	for i, a := range c.Quotas.Members() {
		q.bits.atoms[i] = l.bitsOf(a)[0]
		words = max(words, q.bits.atoms[i]>>6+1)
	}
	q.watches, q.known = q.bits.Transposed(64*int(words)), make([]uint64, words)
	return q
}

// enter begins a node at some level, as a copy of its parent, which is nil for a root.
func (q *quotas) enter(level int, parent []block) {
	size := q.bits.Len()
	q.spare, q.spent = append(q.spare[:(level+1)*size], q.spare[level*size:][:size]...), q.spent[:0]
	q.meter.Step(size / 16)
	if parent == nil {
		parent = q.layout.Start
		for i, spare := range q.spare[:size] {
			if spare <= 0 {
				q.spent = append(q.spent, int32(i))
			}
		}
	}
	for i := range q.known {
		q.known[i] = parent[i>>2][i&3]
	}
}

// enforce counts what a state has lost, and chooses the rest of the quotas that run out. It
// reports whether there was any or, if a quota has lost too much, returns its bits.
func (q *quotas) enforce(state []block) (narrowed bool, broken []int32) {
	l, spare, spent := q.layout, q.spare[len(q.spare)-q.bits.Len():], q.spent
	q.meter.Change(len(q.known))
	for w, known := range q.known {
		q.known[w] = state[w>>2][w&3]
		for lost := known &^ q.known[w] &^ l.Sentinels[w>>2][w&3]; lost != 0; lost &= lost - 1 {
			watching := q.watches.At(w<<6 | bits.TrailingZeros64(lost))
			q.meter.Step(len(watching))
			for _, i := range watching {
				spare[i]--
				if spare[i] <= 0 {
					spent = append(spent, i)
				}
			}
		}
	}
	q.spent = spent[:0]
	for _, i := range spent {
		if spare[i] < 0 {
			return false, q.bits.At(int(i))
		}
	}
	for _, i := range spent {
		atoms := q.bits.At(int(i))
		q.meter.Step(len(atoms))
		for _, bit := range atoms {
			if w := wordAt(state, bit); w>>(bit&63)&(w>>(l.SentinelOf(bit)&63))&1 == 1 {
				keep(state, l.Mask(bit))
				narrowed = true
			}
		}
	}
	return narrowed, nil
}
