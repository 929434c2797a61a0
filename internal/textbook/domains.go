package textbook

import (
	"errors"
	"iter"
	"slices"
	"sort"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
)

// A narrow domain is a bitset. A wide one is a list of runs, so that a billion
// values with few gaps take a few bytes. The first change at each depth puts the
// old domain on a trail.
const (
	maxBitsetWidth = 1 << 12
	maxRuns        = 1 << 24
)

var errRagged = errors.New("the domains have more than 2^24 gaps, which is too many for the textbook algorithms")

type valueRun struct{ lo, hi int32 }

type domain struct {
	bits  *bitset.BitSet // of each value less the least; nil if wide
	least int
	runs  []valueRun // never changed, only replaced
	size  int64
	depth int // at which it was written
}

type replacedDomain struct {
	x   int
	was domain
}

// An assignment records where the trail stood when x was assigned.
type assignment struct{ x, replaced, runs int }

type domainTrail struct {
	domains  []domain // by variable
	replaced []replacedDomain
	path     []assignment
	depthOf  []int32 // by variable: its place in the path from 1, or 0
	spare    []*bitset.BitSet
	runs     int  // in all the wide domains, those on the trail too
	dropping bool // the value that sift has just yielded
}

// Size returns the number of values that x has left.
func (t *domainTrail) Size(x int) int64 { return t.domains[x].size }

// Assigned reports whether x has been assigned.
func (t *domainTrail) Assigned(x int) bool { return t.depthOf[x] > 0 }

// Values yields the values of x, ascending.
func (n *Network) Values(x int) iter.Seq[int] {
	return func(yield func(int) bool) {
		d := &n.domains[x]
		for v, ok := d.from(-csp.MaxValue); ok && !n.Halted() && yield(v); {
			v, ok = d.from(int64(v) + 1)
		}
	}
}

// Has reports whether x has v left.
func (t *domainTrail) Has(x, v int) bool {
	next, ok := t.domains[x].from(int64(v))
	return ok && next == v
}

// Empty leaves no variable a value.
func (t *domainTrail) Empty() { clear(t.domains) }

// Refuted reports whether some variable has no value.
func (t *domainTrail) Refuted() bool {
	return slices.ContainsFunc(t.domains, func(d domain) bool { return d.size == 0 })
}

// from returns the least value that is at least v.
func (d *domain) from(v int64) (int, bool) {
	if d.bits != nil {
		i, ok := d.bits.NextSet(uint(max(min(v, csp.MaxValue+1)-int64(d.least), 0)))
		return d.least + int(i), ok
	}
	i := sort.Search(len(d.runs), func(i int) bool { return int64(d.runs[i].hi) >= v })
	if i == len(d.runs) {
		return 0, false
	}
	return int(max(v, int64(d.runs[i].lo))), true
}

// Nth returns the value of x that has rank smaller ones left.
func (t *domainTrail) Nth(x int, rank int64) int {
	d := &t.domains[x]
	if d.bits != nil {
		return d.least + int(d.bits.Select(uint(rank)))
	}
	for _, r := range d.runs {
		rank -= int64(r.hi) - int64(r.lo) + 1
		if rank < 0 {
			return int(int64(r.hi) + 1 + rank)
		}
	}
	return csp.NoValue
}

// Domain returns the values that x has left.
func (t *domainTrail) Domain(x int) csp.Domain {
	d := &t.domains[x]
	var ranges []csp.Domain
	for _, r := range d.runs {
		ranges = append(ranges, csp.Range(int(r.lo), int(r.hi)))
	}
	if d.bits != nil {
		for i := range d.bits.EachSet() {
			ranges = append(ranges, csp.Range(d.least+int(i), d.least+int(i)))
		}
	}
	return csp.Union(ranges...)
}

// writable returns the domain of x, having saved it for undoing.
func (t *domainTrail) writable(x int) *domain {
	d := &t.domains[x]
	if d.depth == len(t.path) {
		return d
	}
	t.replaced, d.depth = append(t.replaced, replacedDomain{x, *d}), len(t.path)
	t.runs += len(d.runs)
	if was := d.bits; was != nil {
		if len(t.spare) == 0 {
			t.spare = append(t.spare, new(bitset.BitSet))
		}
		d.bits, t.spare = t.spare[len(t.spare)-1], t.spare[:len(t.spare)-1]
		was.CopyFull(d.bits)
	}
	return d
}

// setDomain gives x its declared domain, or later a part of that.
func (n *Network) setDomain(x int, to csp.Domain) {
	d, declared := n.writable(x), n.Domains[x]
	d.size = to.Size()
	if width := int64(declared.Max()) - int64(declared.Min()) + 1; width <= maxBitsetWidth {
		d.bits, d.least = bitset.New(uint(width)), declared.Min()
		for lo, hi := range to.Ranges() {
			d.bits.FlipRange(uint(lo-d.least), uint(hi-d.least)+1)
		}
		return
	}
	n.runs, d.runs = n.runs-len(d.runs), nil
	for lo, hi := range to.Ranges() {
		n.runs, d.runs = n.runs+1, append(d.runs, valueRun{int32(lo), int32(hi)})
	}
}

// sift yields the values of x, and removes each for which the loop sets dropping.
func (n *Network) sift(x int, yield func(int) bool) {
	var kept []valueRun
	wide, size := n.domains[x].bits == nil, n.Size(x)
	for v := range n.Values(x) {
		n.dropping = false
		if !yield(v) {
			return
		}
		switch last := len(kept) - 1; {
		case n.dropping:
			size--
			if !wide {
				d := n.writable(x)
				d.bits.Clear(uint(v - d.least))
			}
		case !wide:
		case last >= 0 && int(kept[last].hi) == v-1:
			kept[last].hi++
		case n.runs+len(kept) > maxRuns+2*len(n.Vars):
			n.err = errRagged
		default:
			kept = append(kept, valueRun{int32(v), int32(v)})
		}
	}
	if size < n.Size(x) {
		d := n.writable(x)
		n.runs, d.runs, d.size = n.runs-len(d.runs)+len(kept), kept, size
	}
}

// Assign gives x one of its values.
func (n *Network) Assign(x, value int) {
	n.path = append(n.path, assignment{x, len(n.replaced), n.runs})
	n.depthOf[x], n.values[x] = int32(len(n.path)), value
	d := n.writable(x)
	d.size = 1
	if d.bits != nil {
		d.bits.ClearAll().Set(uint(value - d.least))
	} else {
		d.runs = []valueRun{{int32(value), int32(value)}}
	}
	for _, id := range n.othersOf[x] {
		n.others[id].unassigned--
	}
}

// Unassign takes back the latest assignment, if any, with every removal since.
func (n *Network) Unassign() {
	if len(n.path) == 0 {
		return
	}
	last := n.path[len(n.path)-1]
	for _, r := range n.replaced[last.replaced:] {
		if r.was.bits != nil {
			n.spare = append(n.spare, n.domains[r.x].bits)
		}
		n.domains[r.x] = r.was
	}
	n.path, n.replaced, n.runs = n.path[:len(n.path)-1], n.replaced[:last.replaced], last.runs
	n.depthOf[last.x] = 0
	for _, id := range n.othersOf[last.x] {
		n.others[id].unassigned++
	}
}
