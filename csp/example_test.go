package csp_test

import (
	"fmt"

	"github.com/whittle/whittle/csp"
)

func Example() {
	m := csp.NewModel()
	x := m.IntVar("x", csp.Range(1, 9))
	y := m.IntVar("y", csp.Values(2, 4, 8))
	m.Add(csp.Less(x, y), csp.Named("nine in all", csp.Sum(x, y).Eq(9)))

	fmt.Println(m.Check(csp.NewSolution(m, []int{1, 8})))
	fmt.Println(m.Check(csp.NewSolution(m, []int{6, 4})))
	// Output:
	// <nil>
	// violates x < y; nine in all
}

func ExampleTypedVar() {
	m := csp.NewModel()
	wall := csp.TypedVar(m, "wall", "white", "green")
	door := csp.TypedVar(m, "door", "green", "red")
	m.Add(csp.NotEqual(wall.Var, door.Var), door.IsNot("red"))

	s := csp.NewSolution(m, []int{0, 1})
	fmt.Println(wall.In(s), door.In(s), m.Check(s))
	// Output: white green <nil>
}

func ExampleModel_Err() {
	m := csp.NewModel()
	starts := m.IntVars("start", 3, csp.Range(0, 9))
	m.Add(csp.Named("the oven", csp.NoOverlap(starts, []csp.Var{m.Const(2)})))
	fmt.Println(m.Err())
	// Output: constraint the oven: 1 durations for 3 starts
}
