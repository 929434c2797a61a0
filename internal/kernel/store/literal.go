package store

import "cmp"

// The encoding of variables and literals, which no other package knows. Variables and
// sides are small numbers without gaps, so slices may be indexed by either.

// A Var is a variable of the store. Variable 0 is the constant 0, the model's
// variables follow, and then the solver's own.
type Var int32

// ModelVar returns the variable for the model's i-th.
func ModelVar(i int) Var { return Var(i + 1) }

// ModelIndex undoes [ModelVar]. For any other variable, the index is outside the model's.
func (x Var) ModelIndex() int { return int(x) - 1 }

// Side returns the variable itself, not its negation.
func (x Var) Side() Side { return Side(x << 1) }

// A Side is a variable or its negation. The two sort next to each other, in that order.
type Side int32

// Var returns the variable that x is a side of.
func (x Side) Var() Var { return Var(x >> 1) }

// Neg returns the other side.
func (x Side) Neg() Side { return x ^ 1 }

// Positive returns the side that is not negated.
func (x Side) Positive() Side { return x &^ 1 }

// Negated reports whether x is its variable's negation.
func (x Side) Negated() bool { return x&1 == 1 }

// Sign returns -1 for a negated side, and otherwise 1.
func (x Side) Sign() int64 { return int64(sign(x)) }

func sign(x Side) int32 { return 1 - 2*int32(x&1) }

// A Lit says that a side is at least Min.
type Lit struct {
	Side Side
	Min  int32
}

// The constant literals.
var (
	True  = Lit{0, 0}
	False = Lit{1, 1}
)

// Not returns the opposite literal.
func (l Lit) Not() Lit { return Lit{l.Side ^ 1, 1 - l.Min} }

// Compare orders literals by side, and the weakest first.
func (l Lit) Compare(other Lit) int {
	if l.Side != other.Side {
		return cmp.Compare(l.Side, other.Side)
	}
	return cmp.Compare(l.Min, other.Min)
}

// Besides returns whichever of l and other is not the known one. It takes no branch, since none could be predicted.
func (l Lit) Besides(other, known Lit) Lit {
	return Lit{l.Side ^ other.Side ^ known.Side, l.Min ^ other.Min ^ known.Min}
}

// Pack lets a number ride in the eight bytes of a literal.
func Pack(n int64) Lit { return Lit{Side(n >> 32), int32(n)} }

// Unpack undoes [Pack].
func (l Lit) Unpack() int64 { return int64(l.Side)<<32 | int64(uint32(l.Min)) }

// Bounds are a lower bound for each side. Those of a solution are its values.
type Bounds []int32

// BoundsOf returns those of a solution, given by the model's variables.
func BoundsOf(values []int) Bounds {
	b := make(Bounds, ModelVar(len(values)).Side())
	for i, v := range values {
		side := ModelVar(i).Side()
		b[side], b[side.Neg()] = int32(v), int32(-v)
	}
	return b
}

// Literals returns each bound as a literal.
func (b Bounds) Literals() []Lit {
	lits := make([]Lit, len(b))
	for side, bound := range b {
		lits[side] = Lit{Side(side), bound}
	}
	return lits
}

// Vars returns the number of variables.
func (b Bounds) Vars() int { return len(b) / 2 }

// Upper returns the greatest value of a side.
func (b Bounds) Upper(x Side) int32 { return -b[x^1] }

// Value returns the least value of the model's i-th variable.
func (b Bounds) Value(i int) int { return int(b[ModelVar(i).Side()]) }
