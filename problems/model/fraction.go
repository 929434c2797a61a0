package model

// Fractions. "7 / 2" is 3, but whoever writes "1/2 * B" or "A >= 3/2" may well mean a half.

import (
	"slices"
	"strconv"
)

// checkFactors refuses a product that has a fraction as a coefficient.
func (t *term) checkFactors() {
	if len(t.operators) > 1 && t.operators[1].mark == "*" && t.startsWithFraction() {
		t.refuseFraction()
	}
	refuseFractions(t.operands)
}

// checkSides refuses a fraction in a comparison, unless that is an equation which only rounding lets hold.
func checkSides(op token, sides []*term) {
	if op.mark != "==" && op.mark != "!=" || divisions(sides) > 1 {
		refuseFractions(sides)
	}
}

func divisions(terms []*term) (count int) {
	for _, t := range terms {
		if slices.ContainsFunc(t.operators, func(op token) bool { return op.mark == "/" }) {
			count++
		}
		if t.isSumOrBracketed() {
			count += divisions(t.operands)
		}
	}
	return count
}

// refuseFractions fails if one of the terms is a fraction, or a sum that has one.
func refuseFractions(terms []*term) {
	for _, t := range terms {
		if t.isSumOrBracketed() {
			refuseFractions(t.operands)
		} else if len(t.operators) == 1 && t.startsWithFraction() {
			t.refuseFraction()
		}
	}
}

func (t *term) isSumOrBracketed() bool {
	return t.shape == added || t.shape == signed || t.shape == brackets
}

// startsWithFraction reports whether a term first divides one plain number by another, with a remainder.
func (t *term) startsWithFraction() bool {
	if t.mark != "/" || t.shape != multiplied {
		return false
	}
	above, below := t.operands[0].digits(), t.operands[1].digits()
	return below != 0 && above%below != 0
}

// digits returns a plain number without its sign, or 0 for any other term.
func (t *term) digits() int64 {
	if t.shape == signed {
		t = t.operands[0]
	}
	if !t.isNumber() {
		return 0
	}
	n, _ := strconv.ParseInt(t.text, 10, 64)
	return n
}

func (t *term) refuseFraction() {
	t.start().fail("%d/%d would be rounded down, since there are no fractions: multiply the line through by %[2]d, or write the whole number that you mean",
		t.operands[0].digits(), t.operands[1].digits())
}
