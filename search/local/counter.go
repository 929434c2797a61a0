package local

import (
	"math/bits"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Counting is a constraint that keeps its own count of violations. That is
// faster than testing it afresh, and tells the search when it is getting warmer.
type Counting interface {
	csp.Constraint
	// NewCounter returns a fresh counter, and the number of violations, when
	// Scope()[i] is values[i]. The counter may keep and change the slice.
	NewCounter(values []int) (c Counter, violations int)
}

// A Counter follows the values of one constraint's scope.
type Counter = interface {
	// Move records that Scope()[position] is now value, and returns the number of
	// violations: zero if the constraint holds, otherwise more. The search weighs
	// a value by moving to it and back, so a counter need not undo anything.
	Move(position, value int) (violations int)
}

func (s *state) newCounter(t *term) (Counter, int) {
	values := s.valuesOf(t.scope)
	if k, ok := constraint.KindOf(spec.Of(t.constraint)).(kind.Counted); ok {
		least, greatest := snapshot.Hull(t.scope, s.Domains)
		return k.NewCounter(values, least, greatest)
	}
	switch test := spec.Of(t.constraint).(type) {
	case Counting:
		return test.NewCounter(values)
	case spec.Linear:
		sum := &sumCounter{Linear: test, values: values}
		for i, v := range values {
			sum.total += test.Coefs[i] * int64(v)
		}
		return sum, sum.violations()
	default:
		counter := &testCounter{test, values}
		return counter, counter.violations()
	}
}

// testCounter serves any constraint: it is violated once or not at all.
type testCounter struct {
	spec.Spec
	values []int
}

func (c *testCounter) Move(position, value int) int {
	c.values[position] = value
	return c.violations()
}

func (c *testCounter) violations() int {
	if c.Holds(c.values) {
		return 0
	}
	return 1
}

type sumCounter struct {
	spec.Linear
	values []int
	total  int64
}

func (c *sumCounter) Move(position, value int) int {
	c.total += c.Coefs[position] * (int64(value) - int64(c.values[position]))
	c.values[position] = value
	return c.violations()
}

// violations is the number of binary digits in the sum's miss, so that nearer
// is better and yet large coefficients do not drown the other constraints.
func (c *sumCounter) violations() int {
	if c.Op.Holds(c.total, c.Constant) {
		return 0
	}
	miss := c.total - c.Constant
	return bits.Len64(uint64(max(miss, -miss, 1)))
}
