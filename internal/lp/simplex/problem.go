// Package simplex solves sparse linear programs in floating point. It knows only numbers.
// It follows Koberstein, "The dual simplex method" (2005); start reading at dual.go.
package simplex

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/internal/base/work"
)

// A Problem is a cost to minimise over bounded columns, and rows. Row i reads
// entries + slack = limit, with a slack that is not negative, and 0 in an equation.
// After bounds change, or rows come or go, solving goes on from where it was.
//
// Inside, a column counts in units of about the square root of its width, and then the cost and
// each row are scaled to have 1 as their largest coefficient.
type Problem struct {
	columns   []*variable
	rows      []row
	basis     []*variable // by place
	cost      float64     // of the values
	costScale float64
	random    *rand.Rand
	meter     *work.Meter
	stop      *atomic.Bool

	factors     factors
	elimination elimination
	stale       bool  // the factors, the basic values and the reduced costs are to be worked out afresh
	refreshing  int64 // the work that this last took

	outside []*variable // the basic ones that may be outside their bounds
	shift   vector      // a change of the rows' limits that the basis has yet to follow

	// Of one pivot:
	inverseRow vector // the leaving variable's row of the inverse of the basis
	sums       vector // by column
	pivotRow   []coefficient
	candidates []candidate
	column     vector // the entering variable's, times the inverse
	overlap    vector // of each row of the inverse with inverseRow

	result []Entry // the multipliers that were last returned
}

// A variable is a column's, or a row's slack. Outside the basis, it is on a bound.
type variable struct {
	lo, hi, value float64
	reduced       float64 // cost
	weight        float64 // in the basis: the squared length of its row of the inverse
	cost          float64 // before costScale
	place         int32   // in the basis
	listed        bool    // among those outside
	isSlack       bool
	entries       []Entry // by row
	perturbation  float64 // of the cost
	unit          float64 // what 1 stands for, outside the package
	furthest      float64 // from 0, that a column's bounds can be
}

const nonbasic = -1

func (v *variable) isBasic() bool { return v.place != nonbasic }

type row struct {
	slack   *variable
	entries []Entry // by column
	limit   float64
}

// Tolerances, after scaling.
const (
	primalTolerance = 1e-7
	dualTolerance   = 1e-10
	leastPivot      = 1e-9
	perturbation    = 1e-7
	negligible      = 1e-13
)

// New returns a problem with no rows or columns, which counts its work on a meter.
// Once stop is set, solving ends as unfinished.
func New(meter *work.Meter, stop *atomic.Bool) *Problem {
	s := &Problem{meter: meter, stop: stop, random: rand.New(rand.NewPCG(1, 1)), factors: newFactors(meter), costScale: 1, stale: true}
	s.elimination.factors = &s.factors
	return s
}

// AddColumn adds a variable with its cost, and the widest bounds that it will ever have, which are finite.
func (s *Problem) AddColumn(cost, lo, hi float64) {
	unit := math.Exp2(math.Floor(math.Log2(max(hi-lo, 1)) / 2))
	v := &variable{lo: lo / unit, hi: hi / unit, value: lo / unit, cost: cost * unit, unit: unit, place: nonbasic}
	// Costs that differ a little keep the simplex from stalling among ties (Charnes). A pattern would cancel out along rows.
	v.perturbation = math.Copysign(perturbation*(1+s.random.Float64()), cost)
	v.furthest, s.columns = max(-v.lo, v.hi), append(s.columns, v)
	s.costScale, s.stale = max(s.costScale, math.Abs(v.cost)), true
}

// AddRow adds a row, with its slack in the basis. It keeps the entries, of which no two are at one column and none is 0.
func (s *Problem) AddRow(entries []Entry, limit float64, equation bool) {
	i, unit := int32(len(s.rows)), math.SmallestNonzeroFloat64
	for _, e := range entries {
		unit = max(unit, math.Abs(e.Value)*s.columns[e.At].unit)
	}
	if len(entries) == 0 {
		unit = 1
	}
	// The slack gets a bound that no solution reaches. With that, any basis can be made to prove a bound on the cost.
	slack := &variable{hi: 1 + math.Abs(limit)/unit, place: i, isSlack: true, entries: []Entry{{i, 1}}, unit: unit}
	for k, e := range entries {
		v := s.columns[e.At]
		x := e.Value * v.unit / unit
		entries[k].Value, v.entries = x, append(v.entries, Entry{i, x})
		slack.hi += 2 * math.Abs(x) * v.furthest
	}
	if equation {
		slack.hi = 0
	}
	s.rows, s.basis, s.stale = append(s.rows, row{slack, entries, limit / unit}), append(s.basis, slack), true
	s.meter.Build(1)
	s.meter.Change(len(entries))
}

// DropSlack removes the inequalities that had room to spare when solving last ended, and returns where they stood.
func (s *Problem) DropSlack() (dropped []int) {
	spare := func(v *variable) bool { return v.isSlack && v.isBasic() && v.hi > 0 && v.value > 10*primalTolerance }
	for i, r := range s.rows {
		if spare(r.slack) {
			dropped = append(dropped, i)
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	s.basis, s.stale = slices.DeleteFunc(s.basis, spare), true
	s.rows = slices.DeleteFunc(s.rows, func(r row) bool { return spare(r.slack) })
	for _, v := range s.columns {
		v.entries = v.entries[:0]
	}
	for i, r := range s.rows {
		r.slack.entries[0].At = int32(i)
		for _, e := range r.entries {
			s.columns[e.At].entries = append(s.columns[e.At].entries, Entry{int32(i), e.Value})
		}
		s.meter.Read(len(r.entries))
	}
	return dropped
}

// SetBounds changes a column's bounds, within those that it was added with.
func (s *Problem) SetBounds(column int, lo, hi float64) {
	v := s.columns[column]
	lo, hi = lo/v.unit, hi/v.unit
	if lo == v.lo && hi == v.hi {
		return
	}
	wasHigh := v.value == v.hi && v.lo < v.hi
	v.lo, v.hi = lo, hi
	if v.isBasic() {
		s.watch(v)
	} else {
		s.move(v, v.cheaperBound(wasHigh))
	}
}

// cheaperBound returns the bound that the reduced cost calls for.
func (v *variable) cheaperBound(highIfTied bool) float64 {
	if v.reduced < -2*dualTolerance || highIfTied && v.reduced <= 2*dualTolerance {
		return v.hi
	}
	return v.lo
}

// Value returns a column's value when solving last ended.
func (s *Problem) Value(column int) float64 { return s.columns[column].value * s.columns[column].unit }

// Cost returns the cost of those values. Unless solving was stopped, no solution costs much less.
func (s *Problem) Cost() float64 { return s.cost }

// Tight reports whether a row is one of those that hold the solution in place.
func (s *Problem) Tight(row int) bool { return !s.rows[row].slack.isBasic() }
