package flatzinc

// FlatZinc's functions on sums. Each adds the variables and constraints that its result needs.

import (
	"math"

	"github.com/whittle/whittle/csp"
)

func hullOfSums(sums []sum) interval {
	bounds := make([]interval, len(sums))
	for i, s := range sums {
		bounds[i] = s.bounds
	}
	return hull(bounds)
}

// wideProduct is long multiplication.
func wideProduct(b *builder, factors []sum) (product sum) {
	if len(factors[1].vars) == 0 {
		b.add(&product, factors[1].k, factors[0])
		return product
	}
	x, y := b.inDigits("factor", factors[0], factorBase), b.inDigits("factor", factors[1], factorBase)
	for i, u := range x.vars {
		var row sum
		for j, v := range y.vars {
			bounds := single(u).bounds.times(single(v).bounds)
			part := b.model.IntVar("product", csp.Range(int(bounds.lo), int(bounds.hi)))
			b.model.Add(csp.Times(u, v, part))
			b.add(&row, y.coefs[j], single(part))
		}
		b.add(&product, x.coefs[i], row)
	}
	return product
}

// divide rounds towards zero, so the remainder has the sign of x.
func (b *builder) divide(x, y sum) (quotient, remainder sum) {
	least := max(y.bounds.lo, -y.bounds.hi, 1) // of the magnitude of y
	quotient = b.digits("quotient", symmetric(math.Floor(x.bounds.reach()/least)), digitBase)
	remainder = b.digits("remainder", x.bounds.remainder(y.bounds), digitBase)
	b.model.Add(
		b.minus(b.minus(x, remainder), wideProduct(b, []sum{quotient, y})).compared(csp.Eq, 0),
		b.minus(wideMagnitude(b, []sum{y}), wideMagnitude(b, []sum{remainder})).compared(csp.Ge, 1),
		csp.Or(x.compared(csp.Ge, 1), remainder.compared(csp.Le, 0)),
		csp.Or(x.compared(csp.Le, -1), remainder.compared(csp.Ge, 0)))
	return quotient, remainder
}

func wideQuotient(b *builder, operands []sum) sum {
	quotient, _ := b.divide(operands[0], operands[1])
	return quotient
}

func wideRemainder(b *builder, operands []sum) sum {
	_, remainder := b.divide(operands[0], operands[1])
	return remainder
}

// wideExtremum returns the greatest of some sums for csp.Ge, and the least for csp.Le.
func wideExtremum(op csp.Op) func(*builder, []sum) sum {
	return func(b *builder, sums []sum) sum {
		extreme := b.digits("extreme", hullOfSums(sums), digitBase)
		reached := make([]csp.Constraint, len(sums))
		for i, s := range sums {
			b.model.Add(b.minus(extreme, s).compared(op, 0))
			reached[i] = b.minus(s, extreme).compared(op, 0)
		}
		b.model.Add(csp.Or(reached...))
		return extreme
	}
}

func wideMagnitude(b *builder, sums []sum) sum {
	opposite := b.minus(sum{}, sums[0])
	opposite.bounds = interval{-sums[0].bounds.hi, -sums[0].bounds.lo}
	return wideExtremum(csp.Ge)(b, []sum{sums[0], opposite})
}

// wideElement takes the entries of an array, and last the index.
func wideElement(b *builder, sums []sum) sum {
	entries, index := sums[:len(sums)-1], sums[len(sums)-1]
	chosen := b.digits("element", hullOfSums(entries), digitBase)
	for i, entry := range entries {
		b.model.Add(csp.Implies(index.compared(csp.Eq, int64(i)), b.minus(chosen, entry).compared(csp.Eq, 0)))
	}
	return chosen
}

// wideLookUp is wideElement for constants: each of two digits has a table of its own.
func wideLookUp(b *builder, array []int64, index sum) (chosen sum) {
	at := b.inDigits("index", index, csp.MaxValue).vars[0]
	high, low := make([]int64, len(array)), make([]int64, len(array))
	for i, v := range array {
		high[i], low[i] = v/digitBase, v%digitBase
	}
	for _, table := range [][]int{values(high), values(low)} {
		digit := b.model.IntVar("element", csp.Values(table...))
		b.model.Add(csp.Element(table, at, digit))
		chosen.vars = append(chosen.vars, digit)
	}
	chosen.coefs = []int64{digitBase, 1}
	return chosen
}
