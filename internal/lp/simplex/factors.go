package simplex

import "github.com/whittle/whittle/internal/base/work"

// The factors stand for the basis, as a lower triangle times an upper one. When a column
// of the basis is replaced, its pivot moves to the end of the upper triangle, and one row
// operation clears the rest of its row (Forrest and Tomlin). Both are by-products of the
// solves that the simplex makes anyway, so an update costs only its entries.
//
// A basic variable's place is the row of its pivot, so one index serves for both.
type factors struct {
	lower, upper triangle
	updates      []update
	entries      []Entry // of the updates

	wear work.Meter // what the updates have added to the solves

	spike []Entry // the entering column, before the upper triangle
	eta   []Entry // the leaving row of the upper triangle's inverse
	meter *work.Meter
}

// An update adds multiples of other rows to a pivot's.
type update struct {
	pivot int32
	row   []Entry
}

const maxUpdates = 100

func newFactors(meter *work.Meter) factors {
	return factors{lower: triangle{meter: meter}, upper: triangle{meter: meter}, meter: meter}
}

func (f *factors) reset(n int) {
	f.lower.reset(n)
	f.upper.reset(n)
	f.updates, f.entries, f.wear = f.updates[:0], f.entries[:0], work.Meter{}
}

// isWorn reports whether the updates have cost more than new factors would.
func (f *factors) isWorn(cost int64) bool {
	return len(f.updates) == maxUpdates || f.wear.Work() > 2*cost
}

// solve multiplies a column by the inverse of the basis (FTRAN).
func (f *factors) solve(v *vector) {
	f.solveLower(v)
	f.upper.backward(v, f.upper.columns)
}

// solveEntering is solve for the column that [factors.replace] will bring in.
func (f *factors) solveEntering(v *vector) {
	f.solveLower(v)
	f.spike = f.spike[:0]
	for _, p := range v.support {
		if v.values[p] != 0 { // zeroing it skips a second mention
			f.spike, v.values[p] = append(f.spike, Entry{p, v.values[p]}), 0
		}
	}
	for _, e := range f.spike {
		v.values[e.At] = e.Value
	}
	f.upper.backward(v, f.upper.columns)
}

func (f *factors) solveLower(v *vector) {
	f.lower.forward(v, f.lower.columns)
	for _, u := range f.updates {
		if x := v.dot(u.row); x != 0 {
			v.add(u.pivot, x)
		}
	}
	f.meter.Step(2*len(f.updates) + len(f.entries))
	f.wear.Step(2 * (2*len(f.updates) + len(f.entries))) // the upper triangle fills up alike
}

// solveRow multiplies a row by the inverse of the basis (BTRAN).
func (f *factors) solveRow(v *vector) {
	f.upper.forward(v, f.upper.rows)
	f.eta = v.pack(f.eta[:0])
	for k := len(f.updates) - 1; k >= 0; k-- {
		if u := f.updates[k]; v.values[u.pivot] != 0 {
			v.addAll(v.values[u.pivot], u.row)
			f.meter.Step(len(u.row))
		}
	}
	f.meter.Step(len(f.updates))
	f.lower.backward(v, f.lower.rows)
}

// replace puts the entering column at place p, where solving it gave alpha.
// The last row to be solved must be p's unit vector.
func (f *factors) replace(p int32, alpha float64) {
	diagonal, start := f.upper.diagonal[p], len(f.entries)
	for _, e := range f.eta {
		if e.At != p {
			f.entries = append(f.entries, Entry{e.At, diagonal * e.Value})
		}
	}
	f.updates = append(f.updates, update{p, f.entries[start:]})
	f.upper.remove(p)
	f.upper.push(p, diagonal*alpha, f.spike)
}
