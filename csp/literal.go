package csp

import (
	"fmt"

	"github.com/whittle/whittle/internal/model/spec"
)

// An Op is the comparison in a [Literal].
type Op uint8

// The four comparisons.
const (
	Eq = Op(spec.Eq) // =
	Ne = Op(spec.Ne) // ≠
	Le = Op(spec.Le) // ≤
	Ge = Op(spec.Ge) // ≥
)

// String returns the comparison's sign.
func (op Op) String() string { return spec.Op(op).String() }

// A Literal compares a variable with a value. Literals serve as constraints,
// as assumptions, as decisions and as reasons. They are comparable.
type Literal struct {
	x     Var
	value int32
	op    Op
}

// Eq returns the literal x = v.
func (x Var) Eq(v int) Literal { return x.compare(Eq, int64(v)) }

// Ne returns the literal x ≠ v.
func (x Var) Ne(v int) Literal { return x.compare(Ne, int64(v)) }

// Le returns the literal x ≤ v.
func (x Var) Le(v int) Literal { return x.compare(Le, int64(v)) }

// Ge returns the literal x ≥ v.
func (x Var) Ge(v int) Literal { return x.compare(Ge, int64(v)) }

// True returns the literal x = 1, for a Boolean variable.
func (x Var) True() Literal { return x.Eq(1) }

// False returns the literal x = 0, for a Boolean variable.
func (x Var) False() Literal { return x.Eq(0) }

func (x Var) compare(op Op, v int64) Literal {
	if inRange(v) {
		return Literal{x, int32(v), op}
	}
	// No variable reaches v, so the literal is always or never true.
	const belowAll = -MaxValue - 1
	if op == Ne || op == Le && v > 0 || op == Ge && v < 0 {
		return Literal{x, belowAll, Ne}
	}
	return Literal{x, belowAll, Eq}
}

// Var returns the variable that l is about.
func (l Literal) Var() Var { return l.x }

// Op returns the comparison.
func (l Literal) Op() Op { return l.op }

// Value returns the value that the variable is compared with.
func (l Literal) Value() int { return int(l.value) }

// Not returns the opposite literal.
func (l Literal) Not() Literal {
	op, v := spec.Op(l.op).Negate(int64(l.value))
	return l.x.compare(Op(op), v)
}

// Scope returns the literal's variable.
func (l Literal) Scope() []Var { return []Var{l.x} }

// Holds reports whether the literal is true when its variable is values[0].
func (l Literal) Holds(values []int) bool {
	return spec.Op(l.op).Holds(int64(values[0]), int64(l.value))
}

// String returns the literal in a form such as q[2] ≠ 5.
func (l Literal) String() string {
	return fmt.Sprintf("%v %v %s", l.x, l.op, l.x.Label(l.Value()))
}
