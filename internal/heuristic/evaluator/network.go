package evaluator

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/constraint/kind"
)

// A network keeps a model's variables and violations up to date as its inputs change
// (Michel and Van Hentenryck's invariants). Each node works out a number from its
// arguments. Its value is the nearest that its domain has, and the distance between
// the two is its violation. So a constraint is a node that nothing reads.
//
// A node comes after its arguments, unless they form a cycle, and the first that is
// awake is evaluated next. A move is tried by making it, and taken back from a trail.
type network struct {
	nodes  []node
	values []int64 // by node
	cost   expr
	// The cost is final once no node up to this one is awake.
	costKnownAt int32
	violated    []int32

	costWeight float64
	penalty    float64 // the weighted violations, before the move in hand
	rise       float64 // in those, by that move
	costBefore int64

	awake   queue
	trail   []saved
	counted []countedMove
	// The trails of the moves that were made since a list last kept the state.
	sinceKept        []saved
	countedSinceKept []countedMove
	work.Meter
}

type nodeKind uint8

const (
	input    nodeKind = iota // searched
	sum                      // of its arguments
	slack                    // a sum that may miss its domain for free
	function                 // worked out afresh
	counter                  // told of each change
)

// A mover is what changes an input.
type mover uint8

const (
	byValues   mover = iota
	bySteering       // moves of values, but only when the list asks, since it reads the input
	byList
)

type node struct {
	kind      nodeKind
	mover     mover
	saved     bool
	place     int32 // in violated
	total     int64 // of a sum or a counter
	violation int64
	span             // the bounds of its domain
	holed     []span // the domain, if it has holes
	weight    float64
	readers   []edge
	onValue   [][]edge // from the least value: readers that only test for that one

	args     []expr
	gates    []*expr      // of the first arguments
	compute  func() int64 // a function, or starts a counter
	counter  kind.Counter
	unit     float64 // the weight that makes a typical violation 1
	variable int     // of an input
	shape    shape   // of an input: a constraint on it that brings moves
	letter   int     // its place in that
}

type span struct{ lo, hi int64 }

const (
	far       = 1 << 62
	undefined = math.MinInt64 // from a function, as for a division by zero
)

var everything = span{-far, far}

func (s span) has(v int64) bool { return s.lo <= v && v <= s.hi }

// An expr is offset + coef × a node's value or, for a test, × whether that is in the span.
type expr struct {
	node         int32
	test         bool
	coef, offset int64
	span
}

func constant(v int64) expr { return expr{offset: v} }

func (e *expr) at(v int64) int64 {
	switch {
	case !e.test:
		return e.offset + e.coef*v
	case e.has(v):
		return e.offset + e.coef
	}
	return e.offset
}

func (e expr) times(k int64) expr { e.coef *= k; e.offset *= k; return e }
func (e expr) plus(k int64) expr  { e.offset += k; return e }
func (e expr) not() expr          { return e.times(-1).plus(1) }

// An edge leads to a node that has arg among its arguments. While a gate is 0, that does not matter.
type edge struct {
	arg, gate    *expr
	to, position int32
}

type saved struct {
	node                    int32
	value, total, violation int64
}

type countedMove struct {
	counter         kind.Counter
	position, value int
}

func (g *network) of(e *expr) int64 { return e.at(g.values[e.node]) }

func (n *node) nearest(v int64) int64 {
	v = min(max(v, n.lo), n.hi)
	if n.holed == nil {
		return v
	}
	i := sort.Search(len(n.holed), func(i int) bool { return n.holed[i].hi >= v })
	if above := n.holed[i].lo; v < above && v-n.holed[i-1].hi <= above-v {
		return n.holed[i-1].hi
	}
	return max(v, n.holed[i].lo)
}

func (g *network) save(i int32) *node {
	n := &g.nodes[i]
	if !n.saved {
		n.saved, g.trail = true, append(g.trail, saved{i, g.values[i], n.total, n.violation})
	}
	return n
}

// set gives a node a value, and wakes the nodes that it matters to.
func (g *network) set(i int32, now int64) {
	was := g.values[i]
	if was == now {
		return
	}
	n := g.save(i)
	g.values[i] = now
	g.tell(n.readers, was, now)
	if n.onValue != nil {
		g.tell(n.onValue[was-n.lo], was, now)
		g.tell(n.onValue[now-n.lo], was, now)
	}
}

func (g *network) tell(edges []edge, was, now int64) {
	g.Step(len(edges))
	for _, e := range edges {
		if e.gate != nil && g.of(e.gate) == 0 {
			continue
		}
		before, after := e.arg.at(was), e.arg.at(now)
		if before == after {
			continue
		}
		n := g.save(e.to)
		if n.kind == counter {
			n.total = int64(max(n.counter.Move(int(e.position), int(after)), 0))
			g.counted = append(g.counted, countedMove{n.counter, int(e.position), int(before)})
			g.Change(1)
		} else {
			n.total += after - before
		}
		g.awake.add(e.to)
	}
}

// settle evaluates the nodes that are awake. It gives up once the move is sure to
// raise the score by more than limit, or when values seem to chase each other round a cycle.
func (g *network) settle(limit float64) bool {
	for left := g.patience(); left > 0; left-- {
		i, found := g.awake.first()
		if !found {
			return true
		}
		if i > g.costKnownAt && g.costRise()-g.penalty > limit {
			return false
		}
		g.evaluate(i)
	}
	return false
}

// settleUpTo evaluates only what a node may depend on.
func (g *network) settleUpTo(last int32) {
	for left := g.patience(); left > 0; left-- {
		i, found := g.awake.first()
		if !found || i > last {
			return
		}
		g.evaluate(i)
	}
}

// patience returns how many evaluations show that values chase each other.
func (g *network) patience() int { return 1000 + 8*len(g.nodes) }

func (g *network) evaluate(i int32) {
	g.awake.remove(i)
	g.Change(1)
	n := &g.nodes[i]
	exact := n.total
	if n.kind == function {
		exact = n.compute()
	}
	value := n.nearest(exact)
	violation := max(exact-value, value-exact)
	if exact == undefined {
		violation = 1
	}
	if n.kind != slack {
		g.rise += n.weight * float64(violation-n.violation)
		n.violation = violation
	}
	g.set(i, value)
}

func (g *network) costRise() float64 { return g.costWeight * float64(g.of(&g.cost)-g.costBefore) }

// change returns what the move in hand adds to the score.
func (g *network) change() float64 { return g.rise + g.costRise() }

func (g *network) commit() {
	for _, was := range g.trail {
		n := &g.nodes[was.node]
		n.saved = false
		switch {
		case was.violation == 0 && n.violation > 0:
			n.place, g.violated = int32(len(g.violated)), append(g.violated, was.node)
		case was.violation > 0 && n.violation == 0:
			last := g.violated[len(g.violated)-1]
			g.violated[n.place], g.nodes[last].place = last, n.place
			g.violated = g.violated[:len(g.violated)-1]
		}
	}
	g.penalty += g.rise
	if len(g.violated) == 0 {
		g.penalty = 0
	}
	g.trail, g.counted, g.rise, g.costBefore = g.trail[:0], g.counted[:0], 0, g.of(&g.cost)
}

func (g *network) undo() {
	for _, was := range g.trail {
		n := &g.nodes[was.node]
		g.values[was.node], n.total, n.violation, n.saved = was.value, was.total, was.violation, false
		g.awake.remove(was.node)
	}
	takeBack(g.counted)
	g.trail, g.counted, g.rise = g.trail[:0], g.counted[:0], 0
}

func takeBack(moves []countedMove) {
	for _, m := range slices.Backward(moves) {
		m.counter.Move(m.position, m.value)
	}
}

// revert takes back the moves since the state was kept, with none in hand.
func (g *network) revert() {
	for _, was := range slices.Backward(g.sinceKept) {
		n := g.save(was.node)
		g.rise += n.weight * float64(was.violation-n.violation)
		g.values[was.node], n.total, n.violation = was.value, was.total, was.violation
	}
	g.Read(len(g.sinceKept))
	takeBack(g.countedSinceKept)
	g.commit()
	g.sinceKept, g.countedSinceKept = g.sinceKept[:0], g.countedSinceKept[:0]
}

// A queue is a set of nodes that gives up its least quickly.
type queue struct {
	words   []uint64
	summary []uint64 // a bit for each word that is not 0
}

func newQueue(n int) queue { return queue{make([]uint64, n/64+1), make([]uint64, n/4096+1)} }

func (q *queue) add(i int32) {
	q.words[i>>6] |= 1 << (i & 63)
	q.summary[i>>12] |= 1 << (i >> 6 & 63)
}

func (q *queue) remove(i int32) {
	q.words[i>>6] &^= 1 << (i & 63)
	if q.words[i>>6] == 0 {
		q.summary[i>>12] &^= 1 << (i >> 6 & 63)
	}
}

func (q *queue) first() (int32, bool) {
	for block, used := range q.summary {
		if used != 0 {
			word := block<<6 + bits.TrailingZeros64(used)
			return int32(word<<6 + bits.TrailingZeros64(q.words[word])), true
		}
	}
	return 0, false
}
