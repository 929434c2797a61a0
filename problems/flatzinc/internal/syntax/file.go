// Package syntax parses FlatZinc. It resolves names as it goes, so a parsed
// [File] holds only values and numbered variables.
package syntax

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A Kind says what an [Expr] is, and so what its N means.
type Kind uint8

// The kinds.
const (
	Int   Kind = iota // N is the value
	Bool              // N is 0 or 1
	Var               // N indexes File.Vars
	Set               // N indexes File.Sets
	Array             // N indexes File.Arrays
	Call              // N indexes File.Calls; a bare name is a call without arguments
	Other             // a float, whose bits are N; or a set of floats or a string, which nothing reads
)

// An Expr is a value. It holds no pointer, so large files cost the collector little.
type Expr struct {
	Kind Kind
	N    int64
}

// IsScalar reports whether e is an integer, a Boolean or a variable.
func (e Expr) IsScalar() bool { return e.Kind <= Var }

// A Range is the integers from Lo to Hi.
type Range struct{ Lo, Hi int64 }

// Everything is the domain of a variable declared without bounds.
var Everything = Range{math.MinInt64, math.MaxInt64}

// A Variable is an integer or Boolean decision.
type Variable struct {
	Name   string
	Domain []Range // ascending and disjoint; never changed, since variables share it
	Bool   bool
	// Introduced says that MiniZinc made it, and not the user.
	Introduced bool
}

// An Annotation is a name, perhaps with arguments.
type Annotation struct {
	Name string
	Args []Expr
}

// A Strength is the propagation that a constraint's annotations ask for.
type Strength uint8

// The strengths.
const (
	AnyStrength Strength = iota
	BoundsStrength
	DomainStrength
)

// A Constraint is a call of a predicate.
type Constraint struct {
	Name     string
	Args     []Expr
	Line     int
	Strength Strength
}

// An Output is a name whose value is printed with each solution.
type Output struct {
	Name   string
	Values []Expr
	Dims   []Range // nil unless it is an array
	Bool   bool
	Line   int
}

// A Goal is what the solve item asks for.
type Goal uint8

// The goals.
const (
	Satisfy Goal = iota
	Minimize
	Maximize
)

// A File is a parsed model.
type File struct {
	Vars        []Variable
	Constraints []Constraint
	Outputs     []Output

	Goal      Goal
	Objective Expr
	Search    []Annotation // on the solve item
	SolveLine int

	Sets   [][]Range // each ascending and disjoint, but an empty lo..hi is kept as written
	Arrays [][]Expr
	Calls  []Annotation
}

// An Error is a fault in the input.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// joinRanges sorts single values and merges neighbours.
func joinRanges(ranges []Range) []Range {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Lo, b.Lo) })
	joined := ranges[:0]
	for _, r := range ranges {
		if last := len(joined) - 1; last >= 0 && (r.Lo == joined[last].Hi || r.Lo-1 == joined[last].Hi) {
			joined[last].Hi = r.Hi
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}
