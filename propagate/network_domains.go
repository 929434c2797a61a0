package propagate

// The network's domains are lists of runs on one stack. Filtering writes a new
// list, so undoing only points back at the old one, and a billion values with few
// gaps take a few bytes.

import (
	"errors"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
)

const maxRuns = 1 << 24

var errRagged = errors.New("the domains have more than 2^24 gaps, which is too many for the textbook algorithms")

type valueRun struct{ lo, hi int32 }

// A runList is one domain, and the depth at which it was written.
type runList struct {
	first, after, depth int32
	size                int64
}

type replacedList struct {
	x   int
	was runList
}

// An assignment records where the stacks stood when x was assigned.
type assignment struct{ x, runs, replaced int }

type runDomains struct {
	runs     []valueRun
	lists    []runList // by variable
	replaced []replacedList
	path     []assignment
	depthOf  []int32    // by variable: its place in the path from 1, or 0
	kept     []valueRun // the domain being written
}

func (d *runDomains) runsOf(x int) []valueRun { return d.runs[d.lists[x].first:d.lists[x].after] }
func (d *runDomains) Size(x int) int64        { return d.lists[x].size }
func (d *runDomains) Assigned(x int) bool     { return d.depthOf[x] > 0 }

// left yields the values of x, ascending.
func (d *runDomains) left(x int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for _, r := range d.runsOf(x) {
			for v := int64(r.lo); v <= int64(r.hi); v++ {
				if !yield(int(v)) {
					return
				}
			}
		}
	}
}

func (d *runDomains) Nth(x int, rank int64) int {
	for _, r := range d.runsOf(x) {
		if rank -= int64(r.hi) - int64(r.lo) + 1; rank < 0 {
			return int(int64(r.hi) + 1 + rank)
		}
	}
	return csp.NoValue
}

func (d *runDomains) Domain(x int) csp.Domain {
	var ranges []csp.Domain
	for _, r := range d.runsOf(x) {
		ranges = append(ranges, csp.Range(int(r.lo), int(r.hi)))
	}
	return csp.Union(ranges...)
}

// keep adds lo..hi, which lie above all that it holds, to the domain being written.
func (n *network) keep(lo, hi int) {
	if last := len(n.kept) - 1; last >= 0 && int(n.kept[last].hi)+1 == lo {
		n.kept[last].hi = int32(hi)
		return
	}
	if n.kept = append(n.kept, valueRun{int32(lo), int32(hi)}); len(n.runs)+len(n.kept) > maxRuns+2*len(n.Vars) {
		n.err = errRagged
	}
}

// replace makes the kept values the domain of x.
func (d *runDomains) replace(x int) {
	list, depth := &d.lists[x], int32(len(d.path))
	if list.depth < depth {
		d.replaced = append(d.replaced, replacedList{x, *list})
	}
	if list.depth == depth && len(d.kept) <= len(d.runsOf(x)) {
		copy(d.runsOf(x), d.kept)
	} else {
		list.first, d.runs = int32(len(d.runs)), append(d.runs, d.kept...)
	}
	list.after, list.depth, list.size = list.first+int32(len(d.kept)), depth, 0
	for _, r := range d.kept {
		list.size += int64(r.hi) - int64(r.lo) + 1
	}
}

func (n *network) setDomain(x int, d csp.Domain) {
	n.kept = n.kept[:0]
	for lo, hi := range d.Ranges() {
		n.keep(lo, hi)
	}
	n.replace(x)
}

func (n *network) Assign(x, value int) {
	n.path = append(n.path, assignment{x, len(n.runs), len(n.replaced)})
	n.depthOf[x], n.values[x] = int32(len(n.path)), value
	n.kept = append(n.kept[:0], valueRun{int32(value), int32(value)})
	n.replace(x)
	for _, id := range n.othersOf[x] {
		n.others[id].unassigned--
	}
}

func (n *network) Unassign() {
	last := n.path[len(n.path)-1]
	for _, r := range n.replaced[last.replaced:] {
		n.lists[r.x] = r.was
	}
	n.path, n.runs, n.replaced = n.path[:len(n.path)-1], n.runs[:last.runs], n.replaced[:last.replaced]
	n.depthOf[last.x] = 0
	for _, id := range n.othersOf[last.x] {
		n.others[id].unassigned++
	}
}

func (n *network) Restart(stop *atomic.Bool, assume []csp.Literal, observer func(bridge.Step) bool) bool {
	n.stop, n.observer, n.checks, n.err, n.dismissed = stop, observer, 0, nil, false
	n.runDomains = runDomains{runs: n.runs[:0], lists: make([]runList, len(n.Vars)), depthOf: make([]int32, len(n.Vars))}
	for i := range n.arcs {
		n.arcs[i].failures = 0
	}
	for i := range n.others {
		r := &n.others[i]
		r.unassigned, r.failures, r.filtered = len(r.vars), 0, false
	}
	for x, v := range n.Vars {
		if n.setDomain(x, v.Domain()); !n.survives(x) {
			return false
		}
	}
	for _, l := range assume {
		if !n.restrict(ownedPart{l, noOwner}) {
			return false
		}
	}
	for _, part := range n.unary {
		if !n.restrict(part) {
			return false
		}
	}
	for i := range n.others {
		if r := &n.others[i]; len(r.vars) == 0 && !n.test(r) {
			return false
		}
	}
	return true
}

const noOwner = -1

// restrict applies a literal or an In, which needs no checks.
func (n *network) restrict(part ownedPart) bool {
	x, permitted, _ := bridge.Permitted(part.Constraint)
	before := n.Size(x)
	n.setDomain(x, n.Domain(x).Intersect(permitted))
	if n.observer != nil && n.Size(x) < before {
		n.reportRestriction(x, part)
	}
	return n.survives(x)
}

func (n *network) Require(l csp.Literal, ripple bool) bool {
	x := l.Var().Index()
	before := n.Size(x)
	return n.restrict(ownedPart{l, noOwner}) && (!ripple || n.Size(x) == before || n.Maintain(x))
}

// survives reports whether x has a value left and the work may go on.
func (n *network) survives(x int) bool {
	if n.Size(x) == 0 && n.observer != nil {
		n.tell(bridge.Step{Kind: bridge.WipedOut, Var: n.Vars[x]})
	}
	return n.Size(x) > 0 && !n.halted()
}
