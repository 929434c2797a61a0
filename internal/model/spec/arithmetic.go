package spec

import (
	"cmp"
	"math"
	"slices"
)

// An Op compares two numbers.
type Op uint8

// The comparisons.
const (
	Eq Op = iota
	Ne
	Le
	Ge
)

// Holds reports whether a op b.
func (op Op) Holds(a, b int64) bool {
	switch op {
	case Eq:
		return a == b
	case Ne:
		return a != b
	case Le:
		return a <= b
	default:
		return a >= b
	}
}

// Negate returns the comparison that holds exactly when "op k" does not.
func (op Op) Negate(k int64) (Op, int64) {
	switch op {
	case Eq:
		return Ne, k
	case Ne:
		return Eq, k
	case Le:
		return Ge, k + 1
	default:
		return Le, k - 1
	}
}

func (op Op) String() string { return [...]string{"=", "≠", "≤", "≥"}[op%4] }

// Linear has a variable for each coefficient. The magnitudes of its terms and
// constant add up to less than 2⁶¹.
type Linear struct {
	Coefs    []int64
	Op       Op
	Constant int64
}

// Holds implements [Spec].
func (l Linear) Holds(values []int) bool {
	var sum int64
	for i, c := range l.Coefs {
		sum += c * int64(values[i])
	}
	return l.Op.Holds(sum, l.Constant)
}

// Begin implements [Sequential]. The state is the sum so far.
func (Linear) Begin() int64 { return 0 }

// Read implements [Sequential].
func (l Linear) Read(sum int64, position, value int) (int64, bool) {
	return sum + l.Coefs[position]*int64(value), true
}

// Accepts implements [Sequential].
func (l Linear) Accepts(sum int64) bool { return l.Op.Holds(sum, l.Constant) }

// Times has x, y and their product.
type Times struct{}

// Holds implements [Spec].
func (s Times) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (Times) Apply(v []int) (int64, bool) { return int64(v[0]) * int64(v[1]), true }

// Div has x, y and their quotient.
type Div struct{}

// Holds implements [Spec].
func (s Div) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (Div) Apply(v []int) (int64, bool) { return int64(v[0] / cmp.Or(v[1], 1)), v[1] != 0 }

// Mod has x, y and their remainder.
type Mod struct{}

// Holds implements [Spec].
func (s Mod) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (Mod) Apply(v []int) (int64, bool) { return int64(v[0] % cmp.Or(v[1], 1)), v[1] != 0 }

// Abs has x and its magnitude.
type Abs struct{}

// Holds implements [Spec].
func (s Abs) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (Abs) Apply(v []int) (int64, bool) { return int64(max(v[0], -v[0])), true }

// Power has the base, the exponent and the power.
type Power struct{}

// Holds implements [Spec].
func (s Power) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (Power) Apply(v []int) (int64, bool) { return Raise(int64(v[0]), int64(v[1])) }

// Raise returns base to the exponent. A power beyond the range of values comes
// back as ±2³¹, and 0 to a negative exponent is not defined.
func Raise(base, exponent int64) (power int64, defined bool) {
	sign := int64(1)
	if base < 0 && exponent%2 != 0 {
		sign = -1
	}
	base = max(base, -base)
	switch {
	case base == 1 || exponent == 0:
		return sign, true
	case base == 0 || exponent < 0:
		return 0, base != 0 || exponent > 0
	}
	for power = 1; exponent > 0 && power <= math.MaxInt32; exponent-- {
		power *= base
	}
	return sign * min(power, math.MaxInt32+1), true
}

// Max has at least one variable, then their maximum.
type Max struct{}

// Holds implements [Spec].
func (s Max) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (Max) Apply(v []int) (int64, bool) { return int64(slices.Max(v)), true }

// Min has at least one variable, then their minimum.
type Min struct{}

// Holds implements [Spec].
func (s Min) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (Min) Apply(v []int) (int64, bool) { return int64(slices.Min(v)), true }

// Lex has the earlier list, then the later one, which is as long.
type Lex struct{ Strict bool }

// Holds implements [Spec].
func (l Lex) Holds(v []int) bool {
	lists := HalvesOf(v)
	order := slices.Compare(lists.First, lists.Second)
	return order < 0 || order == 0 && !l.Strict
}

// Increasing has any variables, in order.
type Increasing struct{}

// Holds implements [Spec].
func (Increasing) Holds(v []int) bool { return slices.IsSorted(v) }
