package csp

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// NoValue is what a [Solution] gives for a variable that it does not cover.
// It is in no domain.
const NoValue = -MaxValue - 1

// A Solution gives a value to each variable of a model. It never changes, so
// it may be kept while a search goes on. The zero Solution, which a search
// returns when it has none, covers no variable.
type Solution struct {
	model  *Model
	values []int
}

// NewSolution returns the solution in which the i-th of m.Vars() is values[i].
// It keeps the slice and checks nothing; see [Model.Check].
func NewSolution(m *Model, values []int) Solution { return Solution{m, values} }

// Value returns the value of x, or [NoValue] if s does not cover it.
func (s Solution) Value(x Var) int {
	if x.model == nil || x.model != s.model || x.Index() >= len(s.values) {
		return NoValue
	}
	return int(x.valueAt(s.values[x.Index()]))
}

// Values returns the value of each of vars.
func (s Solution) Values(vars []Var) []int {
	values := make([]int, len(vars))
	for i, x := range vars {
		values[i] = s.Value(x)
	}
	return values
}

// Satisfies reports whether s covers the variables of c, and c holds in it.
func (s Solution) Satisfies(c Constraint) bool {
	if c == nil || mistakeIn(c) != nil {
		return false
	}
	values := s.Values(c.Scope())
	return !slices.Contains(values, NoValue) && c.Holds(values)
}

// String lists each variable with its value.
func (s Solution) String() string {
	if s.model == nil {
		return ""
	}
	parts := make([]string, min(len(s.values), len(s.model.groupIndex)))
	for i, v := range s.values[:len(parts)] {
		x := Var{model: s.model, signed: int32(2 * i)}
		parts[i] = fmt.Sprintf("%v=%s", x, x.Label(v))
	}
	return strings.Join(parts, " ")
}

// A Violation is the error for an assignment that breaks constraints.
type Violation struct {
	Constraints []Constraint // all that do not hold, in the model's order
}

// Error names the violated constraints.
func (v *Violation) Error() string {
	return "violates " + abridged(len(v.Constraints), "; ", func(i int) string { return Describe(v.Constraints[i]) })
}

// Check returns nil if s solves the model. Otherwise it names a variable that
// is outside its domain, or returns a [*Violation].
func (m *Model) Check(s Solution) error {
	if err := m.Err(); err != nil {
		return err
	}
	if s.model == nil {
		return errors.New("the solution is the zero Solution, which gives no values")
	}
	if s.model != m {
		return errors.New("the solution belongs to another model")
	}
	if len(s.values) != len(m.groupIndex) {
		return fmt.Errorf("%d values for %d variables", len(s.values), len(m.groupIndex))
	}
	for i, x := range m.Vars() {
		if d := x.declared(); !d.Contains(s.values[i]) {
			return fmt.Errorf("%v = %d is outside its domain %v", x, s.values[i], d)
		}
	}
	var violated []Constraint
	for _, c := range m.constraints {
		if !s.Satisfies(c) {
			violated = append(violated, c)
		}
	}
	if violated != nil {
		return &Violation{violated}
	}
	return nil
}
