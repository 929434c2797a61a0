// Package simplex solves linear programs in floating point. It knows only numbers.
package simplex

import (
	"cmp"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/base/work"
)

// A Problem is solved by the dual simplex method (Lemke) for boxed variables, with dual steepest edge
// (Forrest and Goldfarb) and a ratio test that flips bounds (Fourer). Row i reads
// entries + slack = limit, with a slack that is not negative, and 0 in an equation. The reduced costs
// always prove a lower bound; each pivot mends one variable that lies outside its
// bounds. So after bounds change or rows are added it goes on from where it was.
//
// The matrix is sparse. The inverse of the basis is held whole, which makes adding
// and dropping rows trivial and suits the few hundred that are ever tight; a pivot
// costs the product of the non-zeros of one of its rows and one of its columns.
type Problem struct {
	columns []column
	rows    []row
	basis   []position
	pivots  int // since the values were last worked out afresh
	meter   *work.Meter

	touched    []*variable // the non-zeros of the pivot row
	candidates []candidate
	support    []int32   // the non-zeros of the inverse's pivot row
	shift      []float64 // by row: a change of the right side that the basis has yet to follow
	shifted    []int32
}

// An Entry is a coefficient, at a column of a row or a row of a column.
type Entry struct {
	At    int32
	Value float64
}

// A variable is a column's, or a row's slack.
type variable struct {
	lo, hi, value float64
	reduced       float64 // cost
	alpha         float64 // its entry in the pivot row
	entries       []Entry // by row
	place         int32   // in the basis, or -1
	listed        bool    // among the touched
}

type column struct {
	*variable
	cost float64
}

type row struct {
	slack   *variable
	entries []Entry // by column
	limit   float64
}

// A position is a basic variable with its row of the inverse.
type position struct {
	*variable
	inverse []float64
	weight  float64 // the square of that row's length
}

type candidate struct {
	*variable
	ratio float64
}

const (
	feasible     = 1e-6
	leastPivot   = 1e-7
	negligible   = 1e-12
	refreshAfter = 200 // pivots
)

// A Status is how solving ended.
type Status uint8

// The statuses.
const (
	Optimal Status = iota
	Unfinished
	Infeasible
)

// New returns a problem with no rows or columns, which counts its work on a meter.
func New(meter *work.Meter) *Problem { return &Problem{meter: meter} }

// AddColumn adds a variable with finite bounds, and its share of the cost to minimise.
func (s *Problem) AddColumn(cost, lo, hi float64) {
	v := &variable{lo: lo, hi: hi, value: lo, reduced: cost, place: -1}
	if cost < 0 {
		v.value = hi
	}
	s.columns = append(s.columns, column{v, cost})
}

// AddRow adds a row, with its slack in the basis.
func (s *Problem) AddRow(entries []Entry, limit float64, equation bool) {
	i := int32(len(s.rows))
	slack := &variable{hi: math.Inf(1), value: limit, entries: []Entry{{i, 1}}, place: i}
	if equation {
		slack.hi = 0
	}
	inverse := make([]float64, i+1)
	for _, e := range entries {
		v := s.columns[e.At]
		v.entries, slack.value = append(v.entries, Entry{i, e.Value}), slack.value-e.Value*v.value
		if v.place >= 0 {
			for k, b := range s.basis[v.place].inverse {
				inverse[k] -= e.Value * b
			}
			s.meter.Step(int(i))
		}
	}
	inverse[i] = 1
	for p := range s.basis {
		s.basis[p].inverse = append(s.basis[p].inverse, 0)
	}
	s.rows, s.shift = append(s.rows, row{slack, entries, limit}), append(s.shift, 0)
	s.basis = append(s.basis, position{variable: slack, inverse: inverse, weight: squared(inverse)})
	s.meter.Change(len(entries))
	s.meter.Read(int(i))
}

func squared(v []float64) (sum float64) {
	for _, x := range v {
		sum += x * x
	}
	return sum
}

// DropSlack removes the inequalities that have room to spare, and returns where they stood.
func (s *Problem) DropSlack() (dropped []int) {
	s.settle()
	var drop bitset.BitSet
	for i, r := range s.rows {
		if !s.Tight(i) && r.slack.value > feasible && r.slack.hi > 0 {
			drop.Set(uint(i))
			dropped = append(dropped, i)
		}
	}
	if len(dropped) > 0 {
		s.dropRows(&drop)
	}
	return dropped
}

func (s *Problem) dropRows(drop *bitset.BitSet) {
	s.basis = slices.DeleteFunc(s.basis, func(p position) bool { return math.IsInf(p.hi, 1) && drop.Test(uint(p.entries[0].At)) })
	for p := range s.basis {
		b := &s.basis[p]
		b.place, b.inverse = int32(p), without(b.inverse, drop)
	}
	s.rows = without(s.rows, drop)
	s.shift = s.shift[:len(s.rows)]
	for _, c := range s.columns {
		c.entries = c.entries[:0]
	}
	for i, r := range s.rows {
		r.slack.entries[0].At = int32(i)
		for _, e := range r.entries {
			s.columns[e.At].entries = append(s.columns[e.At].entries, Entry{int32(i), e.Value})
		}
	}
	s.meter.Step(len(s.rows) * len(s.rows))
}

func without[T any](list []T, drop *bitset.BitSet) []T {
	kept := list[:0]
	for i, item := range list {
		if !drop.Test(uint(i)) {
			kept = append(kept, item)
		}
	}
	return kept
}

// SetBounds changes a column's bounds.
func (s *Problem) SetBounds(column int, lo, hi float64) {
	if v := s.columns[column].variable; lo != v.lo || hi != v.hi {
		s.setBounds(v, lo, hi)
	}
}

// setBounds puts a variable outside the basis on the bound that its reduced cost calls for.
func (s *Problem) setBounds(v *variable, lo, hi float64) {
	wasHigh := v.value == v.hi && v.lo < v.hi
	v.lo, v.hi = lo, hi
	switch {
	case v.place >= 0:
	case v.reduced < -negligible || v.reduced <= negligible && wasHigh:
		s.move(v, hi)
	default:
		s.move(v, lo)
	}
}

// move changes a variable outside the basis. The basis follows at the next settle.
func (s *Problem) move(v *variable, to float64) {
	if by := to - v.value; by != 0 {
		for _, e := range v.entries {
			if s.shift[e.At] == 0 {
				s.shifted = append(s.shifted, e.At)
			}
			s.shift[e.At] -= by * e.Value
		}
		v.value = to
	}
}

func (s *Problem) settle() {
	changes := make([]Entry, 0, 64)
	for _, i := range s.shifted {
		if by := s.shift[i]; by != 0 && s.rows[i].slack.place >= 0 {
			s.rows[i].slack.value += by // its column of the inverse is a unit vector
		} else if by != 0 {
			changes = append(changes, Entry{i, by})
		}
		s.shift[i] = 0
	}
	s.shifted = s.shifted[:0]
	for p := 0; p < len(s.basis) && len(changes) > 0; p++ {
		s.basis[p].value += dot(s.basis[p].inverse, changes)
	}
	s.meter.Step(len(s.basis) * len(changes))
}

func dot(dense []float64, sparse []Entry) (sum float64) {
	for _, e := range sparse {
		sum += dense[e.At] * e.Value
	}
	return sum
}

// Solve pivots for about so much work. It returns a multiplier for each row: with those the
// rows bound the cost or, if they cannot be met, contradict the bounds.
func (s *Problem) Solve(budget int64) (Status, []float64) {
	for end := s.meter.Work() + budget; ; {
		if s.pivots >= refreshAfter {
			s.refresh()
		}
		s.settle()
		leaving, excess := s.chooseLeaving()
		if leaving == nil {
			return Optimal, s.multipliers()
		}
		if s.meter.Work() >= end {
			return Unfinished, s.multipliers()
		}
		s.fillPivotRow(leaving)
		entering := s.chooseEntering(excess)
		if entering == nil {
			ray := slices.Clone(leaving.inverse)
			for i := range ray {
				ray[i] *= -math.Copysign(1, excess)
			}
			return Infeasible, ray
		}
		s.pivot(leaving, entering, excess)
	}
}

func (s *Problem) multipliers() []float64 {
	multipliers := make([]float64, len(s.rows))
	for i, row := range s.rows {
		if s.Tight(i) {
			multipliers[i] = row.slack.reduced
		}
	}
	return multipliers
}

// Value returns a column's value when solving last ended.
func (s *Problem) Value(column int) float64 { return s.columns[column].value }

// Tight reports whether a row is one of those that hold the solution in place.
func (s *Problem) Tight(row int) bool { return s.rows[row].slack.place < 0 }

// chooseLeaving returns the basic variable that is furthest out, and by how much it is above its bounds.
func (s *Problem) chooseLeaving() (leaving *position, excess float64) {
	best := 0.0
	for p := range s.basis {
		b := &s.basis[p]
		if out := b.value - min(max(b.value, b.lo), b.hi); math.Abs(out) > feasible && out*out > best*b.weight {
			leaving, excess, best = b, out, out*out/b.weight
		}
	}
	s.meter.Change(1)
	s.meter.Read(len(s.basis))
	return leaving, excess
}

func (s *Problem) fillPivotRow(leaving *position) {
	for _, v := range s.touched {
		v.alpha, v.listed = 0, false
	}
	s.touched, s.support = s.touched[:0], s.support[:0]
	add := func(v *variable, alpha float64) {
		if v.place < 0 {
			v.alpha += alpha
			if !v.listed {
				v.listed, s.touched = true, append(s.touched, v)
			}
		}
	}
	for i, multiplier := range leaving.inverse {
		if math.Abs(multiplier) <= negligible {
			leaving.inverse[i] = 0
			continue
		}
		s.support = append(s.support, int32(i))
		add(s.rows[i].slack, multiplier)
		for _, e := range s.rows[i].entries {
			add(s.columns[e.At].variable, multiplier*e.Value)
		}
		s.meter.Read(1 + len(s.rows[i].entries))
	}
	s.meter.Step(len(s.rows))
}

// chooseEntering passes the variables whose reduced costs reach 0 first, flipping each
// to its other bound, for as long as that leaves the leaving one outside its bounds.
func (s *Problem) chooseEntering(excess float64) *variable {
	s.candidates = s.candidates[:0]
	for _, v := range s.touched {
		// Raising v lowers the leaving variable by alpha.
		if towards := v.alpha * math.Copysign(1, excess); v.lo < v.hi && (v.value == v.lo && towards > leastPivot || v.value == v.hi && towards < -leastPivot) {
			s.candidates = append(s.candidates, candidate{v, max(v.reduced/towards, 0)})
		}
	}
	s.meter.Read(len(s.touched))
	left, rest := math.Abs(excess), s.candidates
	for sorted := false; len(rest) > 0; rest = rest[1:] {
		if passed := len(s.candidates) - len(rest); passed < 4 {
			s.bringLeastFirst(rest)
		} else if !sorted {
			slices.SortFunc(rest, func(a, b candidate) int { return cmp.Compare(a.ratio, b.ratio) })
			sorted = true
			s.meter.Change(len(rest))
		}
		left -= math.Abs(rest[0].alpha) * (rest[0].hi - rest[0].lo)
		if left > feasible {
			continue
		}
		for _, c := range s.candidates[:len(s.candidates)-len(rest)] {
			s.move(c.variable, c.lo+c.hi-c.value)
		}
		best := rest[0]
		for _, c := range rest[1:] { // of near ties, the largest pivot is the safest (Harris)
			if (c.ratio-rest[0].ratio)*math.Abs(rest[0].alpha) < 1e-9 && math.Abs(c.alpha) > 2*math.Abs(best.alpha) {
				best = c
			}
		}
		return best.variable
	}
	return nil
}

func (s *Problem) bringLeastFirst(list []candidate) {
	for i := range list {
		if list[i].ratio < list[0].ratio {
			list[0], list[i] = list[i], list[0]
		}
	}
}

func (s *Problem) pivot(leaving *position, entering *variable, excess float64) {
	s.settle()
	out, alpha := leaving.variable, entering.alpha
	bound := out.lo
	if excess > 0 {
		bound = out.hi
	}
	dualStep, primalStep := entering.reduced/alpha, (out.value-bound)/alpha
	for _, v := range s.touched {
		v.reduced -= dualStep * v.alpha
	}
	pivotRow := make([]Entry, len(s.support), len(s.support)+1)
	for k, i := range s.support {
		pivotRow[k] = Entry{i, leaving.inverse[i] / alpha}
	}
	for p := range s.basis {
		b := &s.basis[p]
		step := dot(b.inverse, entering.entries)
		if b == leaving || math.Abs(step) <= negligible {
			continue
		}
		b.value -= primalStep * step
		change := 0.0
		for _, e := range pivotRow {
			was := b.inverse[e.At]
			now := was - step*e.Value
			b.inverse[e.At], change = now, change+now*now-was*was
		}
		b.weight = max(b.weight+change, 1e-6)
		s.meter.Change(1)
		s.meter.Step(len(pivotRow))
	}
	for _, e := range pivotRow {
		leaving.inverse[e.At] = e.Value
	}
	entering.value, entering.reduced, entering.place = entering.value+primalStep, 0, out.place
	out.value, out.reduced, out.place = bound, -dualStep, -1
	leaving.variable, leaving.weight = entering, leaving.weight/(alpha*alpha)
	s.pivots++
	s.meter.Step(len(s.basis) * (1 + len(entering.entries)))
}

// refresh works the reduced costs and values out afresh. If the inverse has drifted
// too far for that, it starts again from the slacks.
func (s *Problem) refresh() {
	s.pivots = 0
	s.meter.Step(2 * len(s.rows) * len(s.rows))
	s.meter.Change(len(s.columns))
	prices := make([]float64, len(s.rows))
	for _, c := range s.columns {
		if c.place >= 0 && c.cost != 0 {
			for i, b := range s.basis[c.place].inverse {
				prices[i] += c.cost * b
			}
		}
	}
	s.settle()
	drifted := false
	for i, r := range s.rows {
		residual := r.limit - r.slack.value
		for _, e := range r.entries {
			residual -= e.Value * s.columns[e.At].value
		}
		drifted = drifted || !(math.Abs(residual) < 1e-3) || prices[i] > 1e-5 && r.slack.hi > 0
		r.slack.reduced, s.shift[i], s.shifted = -prices[i], residual, append(s.shifted, int32(i))
	}
	if drifted {
		s.restart()
		return
	}
	for _, c := range s.columns {
		if c.place < 0 {
			c.reduced = c.cost - dot(prices, c.entries)
			if math.Abs(c.reduced) > 1e-7 {
				s.setBounds(c.variable, c.lo, c.hi)
			}
		}
	}
	for p := range s.basis {
		s.basis[p].weight = squared(s.basis[p].inverse)
	}
}

func (s *Problem) restart() {
	rows := s.rows
	s.rows, s.basis, s.shift, s.shifted = nil, nil, nil, nil
	for _, c := range s.columns {
		c.place, c.reduced, c.entries = -1, c.cost, nil
		s.setBounds(c.variable, c.lo, c.hi)
	}
	for _, r := range rows {
		s.AddRow(r.entries, r.limit, r.slack.hi == 0)
	}
}
