package csp

import (
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// AllDifferent returns the constraint that no two of vars are equal. It is
// propagated by naked and hidden singles, which is the fastest for most models.
func AllDifferent(vars ...Var) Constraint {
	return newBuiltin("AllDifferent", spec.AllDifferent{}, vars)
}

// AllDifferentBounds is [AllDifferent] that also reasons about intervals: once
// k variables lie within k consecutive values, the others' bounds move past them.
func AllDifferentBounds(vars ...Var) Constraint {
	return newBuiltin("AllDifferentBounds", spec.AllDifferent{Strength: spec.BoundsStrength}, vars)
}

// AllDifferentDomain is [AllDifferent] that removes every value which no
// matching of variables to values uses. It prunes the most and costs the most.
func AllDifferentDomain(vars ...Var) Constraint {
	return newBuiltin("AllDifferentDomain", spec.AllDifferent{Strength: spec.DomainStrength}, vars)
}

// AllDifferentExcept returns the constraint that no two of vars are equal,
// unless they are exempt.
func AllDifferentExcept(exempt int, vars ...Var) Constraint {
	return newBuiltin("AllDifferentExcept", spec.AllDifferentExcept{Exempt: exempt}, vars)
}

// Element returns the constraint values[index] = result. The index counts from
// 0; for one that counts from 1, pass index.Plus(-1).
func Element(values []int, index, result Var) Constraint {
	return newBuiltin("Element", spec.Element{Values: slices.Clone(values)}, []Var{index, result})
}

// ElementVar returns the constraint vars[index] = result, as [Element] does for constants.
func ElementVar(vars []Var, index, result Var) Constraint {
	return newBuiltin("ElementVar", spec.ElementVar{}, vars, []Var{index, result})
}

// Table returns the constraint that vars take the values of one of the rows.
func Table(vars []Var, rows [][]int) Constraint {
	b := newBuiltin("Table", nil, vars)
	for _, row := range rows {
		b.requireEqual(len(row), "values in a row", len(vars), "variables")
	}
	b.spec = spec.NewTable(rows)
	return b
}

// An Automaton reads values one at a time. Its states are any integers.
type Automaton struct {
	Start       int
	Accepting   []int
	Transitions []Transition // a value without a transition is rejected
}

// A Transition moves an [Automaton] from one state to another when it reads Value.
type Transition struct{ From, Value, To int }

// Regular returns the constraint that the automaton, reading vars in order,
// ends in an accepting state. A state has at most one transition for a value.
func Regular(vars []Var, a Automaton) Constraint {
	b := newBuiltin("Regular", nil, vars)
	s := spec.Regular{Start: a.Start, Accepting: slices.Clone(a.Accepting), Next: map[spec.Step]int{}}
	for _, t := range a.Transitions {
		step := spec.Step{From: t.From, Value: t.Value}
		to, repeated := s.Next[step]
		b.require(!repeated || to == t.To, "a state has two transitions for one value")
		s.Next[step] = t.To
	}
	b.spec = s
	return b
}

// Count returns the constraint that exactly count of vars equal value.
func Count(vars []Var, value int, count Var) Constraint {
	return newBuiltin("Count", spec.Cardinality{Values: []int{value}}, vars, []Var{count})
}

// AtMost returns the constraint that no more than limit of vars equal value.
func AtMost(vars []Var, value, limit int) Constraint {
	return occurrences(vars, value).Le(int64(limit))
}

// AtLeast returns the constraint that no fewer than limit of vars equal value.
func AtLeast(vars []Var, value, limit int) Constraint {
	return occurrences(vars, value).Ge(int64(limit))
}

func occurrences(vars []Var, value int) (count Expr) {
	for _, x := range vars {
		count = count.Add(1, x.Eq(value))
	}
	return count
}

// Cardinality returns the constraint that, for each i, exactly counts[i] of
// vars equal values[i]. The variables may also take values that are not listed.
func Cardinality(vars []Var, values []int, counts []Var) Constraint {
	return newBuiltin("Cardinality", spec.Cardinality{Values: slices.Clone(values)}, vars, counts).
		requireEqual(len(counts), "counts", len(values), "values")
}

// Inverse returns the constraint that f and g are inverse permutations of
// 0..n-1: f[i] = j exactly when g[j] = i.
func Inverse(f, g []Var) Constraint {
	return newBuiltin("Inverse", spec.Inverse{}, f, g).requireEqual(len(g), "inverses", len(f), "variables")
}

// LexLess returns the constraint that a comes before b in dictionary order.
// The lists are equally long.
func LexLess(a, b []Var) Constraint { return lex("LexLess", true, a, b) }

// LexLessEqual is [LexLess] that also allows a and b to be equal.
func LexLessEqual(a, b []Var) Constraint { return lex("LexLessEqual", false, a, b) }

func lex(kind string, strict bool, a, b []Var) Constraint {
	return newBuiltin(kind, spec.Lex{Strict: strict}, a, b).requireEqual(len(b), "variables on the right", len(a), "on the left")
}

// Increasing returns the constraint that each of vars is at most the next.
func Increasing(vars ...Var) Constraint { return newBuiltin("Increasing", spec.Increasing{}, vars) }

// Circuit returns the constraint that going from each node i to next[i] makes
// one cycle through all of the nodes 0..n-1.
func Circuit(next ...Var) Constraint { return newBuiltin("Circuit", spec.Circuit{}, next) }

// Subcircuit is [Circuit] in which a node is left out when next[i] = i.
func Subcircuit(next ...Var) Constraint {
	return newBuiltin("Subcircuit", spec.Circuit{Optional: true}, next)
}
