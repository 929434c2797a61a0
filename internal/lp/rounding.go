package lp

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/lp/simplex"
)

// Mixed-integer rounding (Nemhauser and Wolsey; Marchand and Wolsey). Tight rows are added up, each with
// its slack, and each variable is measured from its nearer bound at the root. That is an equation in
// whole numbers that are not negative, so dividing it and rounding in the right way gives a row that
// every solution meets. On a row of the tableau, this is Gomory's cut. A cut costs the entries of
// the rows that it adds up, and a few passes over the columns.

// A part of an equation is a coefficient times a whole number from 0 to span.
type part struct {
	coef  int64
	span  int64
	value float64    // in the relaxation's solution
	side  store.Side // the number is how far this lies above its bound at the root,
	row   int32      // or, unless this is -1, an active row's slack
}

// An equation says that its parts add up to the limit; once it is rounded, to no more than that.
type equation struct {
	parts []part
	limit int64
}

const leastFraction = 0.02 // how far from whole a value must be, for a cut to be tried

func fractionality(v float64) float64 { return math.Abs(v - math.Round(v)) }

func (r *Relaxation) cutRounded() {
	for i, row := range r.active {
		if r.simplex.Tight(i) && row.Norm > 1 && !r.Closed() {
			r.cutRow(row)
		}
	}
	r.cutCost()
	r.cutGomory()
}

// cutCost rounds the sum of rows that proves the bound.
func (r *Relaxation) cutCost() {
	multipliers := r.simplex.Multipliers()
	if scale := r.scaleFor(multipliers, 0); scale > 0 {
		r.cutEquation(r.equate(multipliers, scale))
	}
}

// cutGomory rounds the tableau's rows for the columns that are furthest from whole.
func (r *Relaxation) cutGomory() {
	const maxGomory = 30
	var columns []int
	for j := range r.sides {
		if fractionality(r.simplex.Value(j)) > leastFraction {
			columns = append(columns, j)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int {
		return cmp.Compare(fractionality(r.simplex.Value(b)), fractionality(r.simplex.Value(a)))
	})
	for _, j := range columns[:min(len(columns), maxGomory)] {
		if r.Closed() {
			return
		}
		multipliers := r.simplex.Isolate(j)
		if scale := r.scaleFor(multipliers, 0); scale > 0 {
			r.addRounded(r.equate(multipliers, scale), scale)
		}
	}
}

// cutRow rounds a tight row.
func (r *Relaxation) cutRow(row *relax.Inequality) {
	if !slices.ContainsFunc(row.Terms, func(t engine.Term) bool { return fractionality(r.value(t.Side)) > leastFraction }) {
		return
	}
	e := equation{limit: row.Limit}
	for _, t := range row.Terms {
		r.addPart(&e, t)
	}
	r.cutEquation(e)
}

// cutEquation divides by the best of the coefficients of the variables that are off their bounds.
func (r *Relaxation) cutEquation(e equation) {
	const maxDivisors = 8
	var divisors []int64
	best, furthest := int64(0), 0.0
	try := func(divisor int64) {
		if divisor < 2 || slices.Contains(divisors, divisor) {
			return
		}
		divisors = append(divisors, divisor)
		if distance := r.round(e, divisor).distance(); distance > furthest {
			best, furthest = divisor, distance
		}
	}
	for _, p := range e.parts {
		if p.value > leastFraction && len(divisors) < maxDivisors {
			try(max(p.coef, -p.coef))
		}
	}
	for _, divisor := range [...]int64{best / 2, best / 4, best / 8} {
		try(divisor)
	}
	if best > 0 {
		r.addRounded(e, best)
	}
}

// equate adds up tight rows. Their slacks make them equations, so a multiplier may have either sign.
func (r *Relaxation) equate(multipliers []simplex.Entry, scale int64) (e equation) {
	clear(r.combined)
	for _, m := range multipliers {
		row, times := r.active[m.At], int64(m.Value*float64(scale))
		e.limit += r.addRow(row, times)
		if !row.Equation && times != 0 {
			e.parts = append(e.parts, part{coef: times, span: int64(row.Magnitude), row: m.At})
		}
	}
	for t := range r.terms {
		r.addPart(&e, t)
	}
	return e
}

func (r *Relaxation) addPart(e *equation, t engine.Term) {
	root := r.Domains.Lower
	p := part{coef: t.Coef, span: int64(root.Upper(t.Side)) - int64(root[t.Side]), value: r.value(t.Side) - float64(root[t.Side]), side: t.Side, row: -1}
	if 2*p.value > float64(p.span) {
		p.coef, p.value, p.side = -p.coef, float64(p.span)-p.value, p.side.Neg()
	}
	e.limit -= p.coef * int64(root[p.side])
	if p.span > 0 {
		e.parts = append(e.parts, p)
	}
	r.Domains.Change(1)
}

// round divides by a positive number and rounds. The fractions that this leaves are rounded
// down to as many binary digits as cannot overflow. It returns no parts if there are too few.
func (r *Relaxation) round(e equation, divisor int64) (rounded equation) {
	root, size := r.Domains.Lower, math.Abs(float64(e.limit))/float64(divisor)+1
	for _, p := range e.parts {
		size += (math.Abs(float64(p.coef))/float64(divisor) + 1) * (float64(p.span) + math.Abs(float64(root[p.side])) + 1)
	}
	digits := min(int(math.Floor(math.Log2(1<<57/size))), 32)
	if digits < 8 {
		return equation{}
	}
	whole := engine.FloorQuotient(e.limit, divisor)
	rest := e.limit - whole*divisor
	rounded = equation{parts: slices.Clone(e.parts), limit: whole << digits}
	for k, p := range e.parts {
		quotient := engine.FloorQuotient(p.coef, divisor)
		hi, lo := bits.Mul64(uint64(max(p.coef-quotient*divisor-rest, 0)), 1<<digits)
		fraction, _ := bits.Div64(hi, lo, uint64(divisor-rest))
		rounded.parts[k].coef = quotient<<digits + int64(fraction)
	}
	r.Domains.Change(len(e.parts))
	return rounded
}

// excess returns by how much the relaxation's solution breaks a rounded equation.
func (e equation) excess() float64 {
	excess := -float64(e.limit)
	for _, p := range e.parts {
		excess += float64(p.coef) * p.value
	}
	return excess
}

// distance returns how far the solution lies beyond it.
func (e equation) distance() float64 {
	squares := 1.0
	for _, p := range e.parts {
		squares += float64(p.coef) * float64(p.coef)
	}
	return e.excess() / math.Sqrt(squares)
}

// addRounded rounds an equation, and adds it as a row if it is short and cuts deep enough.
func (r *Relaxation) addRounded(e equation, divisor int64) {
	const (
		leastDistance  = 0.01
		shortCut       = 100 // terms; one may have a tenth of the columns more
		maxCoefficient = 1 << 24
	)
	cut := r.withoutSlacks(r.round(e, divisor))
	if !(cut.excess() >= 1) { // also if it is not a number
		return
	}
	cut = cut.coarsened()
	if cut.distance() < leastDistance || len(cut.parts) > shortCut+len(r.sides)/10 ||
		slices.ContainsFunc(cut.parts, func(p part) bool { return max(p.coef, -p.coef) > maxCoefficient }) {
		return
	}
	w := r.Draft().Constant(-cut.limit)
	for _, p := range cut.parts {
		w.View(p.coef, store.View{Side: p.side}).Constant(-p.coef * int64(r.Domains.Lower[p.side]))
	}
	r.Add(w)
}

// withoutSlacks writes each slack as its row's limit less its terms.
func (r *Relaxation) withoutSlacks(e equation) equation {
	if !slices.ContainsFunc(e.parts, func(p part) bool { return p.row >= 0 }) {
		return e
	}
	clear(r.combined)
	plain := equation{limit: e.limit}
	for _, p := range e.parts {
		if p.row >= 0 {
			plain.limit += r.addRow(r.active[p.row], -p.coef)
		} else {
			r.addTerms([]engine.Term{{Coef: 1, Side: p.side}}, p.coef)
			plain.limit += p.coef * int64(r.Domains.Lower[p.side])
		}
	}
	for t := range r.terms {
		r.addPart(&plain, t)
	}
	return plain
}

// coarsened divides a broken row by as much as leaves nearly all of its excess, and rounds down (Chvátal).
// A coefficient just short of a whole number is rounded up, and the limit pays for that.
func (e equation) coarsened() equation {
	total := 1.0
	for _, p := range e.parts {
		total += max(p.value, 0)
	}
	divisor := int64(1) << int(math.Log2(max(e.excess()/total/32, 1)))
	coarse, common := equation{limit: e.limit}, int64(0)
	for _, p := range e.parts {
		if short := -p.coef & (divisor - 1); short <= divisor/256/p.span {
			p.coef, coarse.limit = p.coef+short, coarse.limit+short*p.span
		}
		p.coef = engine.FloorQuotient(p.coef, divisor)
		if p.coef != 0 {
			coarse.parts, common = append(coarse.parts, p), engine.GCD(common, max(p.coef, -p.coef))
		}
	}
	for k := range coarse.parts {
		coarse.parts[k].coef /= common
	}
	coarse.limit = engine.FloorQuotient(engine.FloorQuotient(coarse.limit, divisor), max(common, 1))
	return coarse
}
