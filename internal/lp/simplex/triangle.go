package simplex

import (
	"math"
	"math/bits"

	"github.com/whittle/whittle/internal/base/work"
)

// A triangle is a sparse matrix that is triangular once its rows and columns are put in
// the order of its pivots. Solving visits only the pivots whose values are not 0 (after
// Hall and McKinnon), which a set of bits keeps in order. So it costs the entries that
// it uses, and a word for each 64 pivots.
type triangle struct {
	columns, rows [][]Entry // without the diagonal
	diagonal      []float64
	order         []int32  // the pivots; one that has moved to the end is listed again
	rank          []int32  // by pivot: its last place in the order
	pending       []uint64 // by rank
	meter         *work.Meter
}

func (t *triangle) reset(n int) {
	t.columns, t.rows = emptied(t.columns, n), emptied(t.rows, n)
	t.diagonal, t.rank, t.order = zeroed(t.diagonal, n), zeroed(t.rank, n), t.order[:0]
	t.pending = zeroed(t.pending, (n+maxUpdates)/64+1)
}

// push makes p, whose row and column are empty or yet to come, the last pivot so far.
func (t *triangle) push(p int32, diagonal float64, column []Entry) {
	t.diagonal[p], t.rank[p], t.order = diagonal, int32(len(t.order)), append(t.order, p)
	for _, e := range column {
		if e.At != p {
			t.columns[p], t.rows[e.At] = append(t.columns[p], e), append(t.rows[e.At], Entry{p, e.Value})
		}
	}
	t.meter.Read(1 + 2*len(column))
}

// remove empties a pivot's row and column.
func (t *triangle) remove(p int32) {
	for _, e := range t.columns[p] {
		take(&t.rows[e.At], p)
		t.meter.Step(len(t.rows[e.At]))
	}
	for _, e := range t.rows[p] {
		take(&t.columns[e.At], p)
		t.meter.Step(len(t.columns[e.At]))
	}
	t.columns[p], t.rows[p] = t.columns[p][:0], t.rows[p][:0]
}

// forward solves in place by substitution, with lines that lead to later pivots.
func (t *triangle) forward(v *vector, lines [][]Entry) {
	t.begin(v)
	for w := range t.pending {
		for t.pending[w] != 0 {
			t.substitute(v, lines, w<<6|bits.TrailingZeros64(t.pending[w]))
		}
	}
}

// backward is forward for lines that lead to earlier pivots.
func (t *triangle) backward(v *vector, lines [][]Entry) {
	t.begin(v)
	for w := len(t.pending) - 1; w >= 0; w-- {
		for t.pending[w] != 0 {
			t.substitute(v, lines, w<<6|(bits.Len64(t.pending[w])-1))
		}
	}
}

func (t *triangle) begin(v *vector) {
	for _, p := range v.support {
		rank := t.rank[p]
		t.pending[rank>>6] |= 1 << (rank & 63)
	}
	t.meter.Step(len(t.pending) + len(v.support))
	v.support = v.support[:0]
}

func (t *triangle) substitute(v *vector, lines [][]Entry, rank int) {
	values, pending, ranks, p := v.values, t.pending, t.rank, t.order[rank]
	pending[rank>>6] &^= 1 << (rank & 63)
	if math.Abs(values[p]) < negligible {
		values[p] = 0
		return
	}
	x := values[p] / t.diagonal[p]
	values[p], v.support = x, append(v.support, p)
	for _, e := range lines[p] {
		values[e.At] -= x * e.Value
		next := ranks[e.At]
		pending[next>>6] |= 1 << (next & 63)
	}
	t.meter.Read(1)
	t.meter.Step(len(lines[p]))
}
