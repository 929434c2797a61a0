package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func Example() {
	m := csp.NewModel()
	q := m.IntVars("q", 6, csp.Range(1, 6))
	up, down := make([]csp.Var, 6), make([]csp.Var, 6)
	for i, x := range q {
		up[i], down[i] = x.Plus(i), x.Plus(-i) // views: no new variables
	}
	m.Add(csp.AllDifferent(q...), csp.AllDifferent(up...), csp.AllDifferent(down...))

	s, err := search.New(m, search.Options{Algorithm: search.ForwardChecking})
	if err != nil {
		log.Fatal(err)
	}
	for solution := range s.Solutions(context.Background()) {
		fmt.Println(solution.Values(q))
	}
	fmt.Println(s.Stats().Nodes, "nodes, error", s.Err())
	// Output:
	// [2 4 6 1 3 5]
	// [3 6 2 5 1 4]
	// [4 1 5 2 6 3]
	// [5 3 1 6 4 2]
	// 130 nodes, error <nil>
}

func ExampleSolver_Check() {
	m := csp.NewModel()
	x := m.IntVars("x", 3, csp.Range(1, 3))
	m.Add(csp.AllDifferent(x...))
	s, err := search.New(m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, clues := range [][]csp.Literal{{x[0].Eq(1)}, {x[0].Eq(1), x[1].Ne(2)}, {x[0].Eq(1), x[2].Le(1)}} {
		result, err := s.Check(context.Background(), clues...)
		fmt.Println(clues, result.Status, err)
	}
	// Output:
	// [x[0] = 1] multiple <nil>
	// [x[0] = 1 x[1] ≠ 2] unique <nil>
	// [x[0] = 1 x[2] ≤ 1] none <nil>
}

func ExampleSolver_Conflict() {
	m := csp.NewModel()
	pour, set := m.IntVar("pour", csp.Range(8, 18)), m.IntVar("set", csp.Range(8, 18))
	m.Add(
		csp.Named("the mixer comes at noon", pour.Ge(12)),
		csp.Named("no pouring over lunch", pour.Ne(13)),
		csp.Named("concrete takes five hours", csp.LessEqual(pour.Plus(5), set)),
		csp.Named("the inspector leaves at four", set.Le(16)),
	)
	s, err := search.New(m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	conflict, err := s.Conflict(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range conflict {
		fmt.Println(csp.Describe(c))
	}
	// Output:
	// the mixer comes at noon
	// concrete takes five hours
	// the inspector leaves at four
}
