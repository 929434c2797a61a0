package sudoku_test

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

var errRegister = sudoku.Register(sudoku.Rule{
	Name:     "own-parity-line",
	Sentence: func(sudoku.Site) string { return "odd and even digits take turns on a red line" },
	Constrain: func(s *sudoku.Statement) {
		for i := 1; i < len(s.Cells); i++ {
			s.Pair(s.Cells[i-1], s.Cells[i], func(x, y int) bool { return (x+y)%2 == 1 })
		}
	},
	Draw: func(c *sudoku.Canvas) { c.Line("red", 0.2, c.Cells...) },
})

func ExampleRegister() {
	if errRegister != nil {
		log.Fatal(errRegister)
	}
	p := &sudoku.Puzzle{
		Size:   4,
		Givens: []int{1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0},
		Clues:  []sudoku.Clue{{Rule: "own-parity-line", Cells: []int{0, 1, 2, 3}}},
	}
	for step, err := range p.Hints(context.Background(), deduce.Play{}) {
		if err != nil {
			log.Fatal(err)
		}
		if step.Rules != nil {
			fmt.Println(step.Text)
			break
		}
	}
	// Output: Odd and even digits take turns on a red line (the own parity line at r1c1); r1c1 is 1. Remove 3 from r1c2 and r1c4; 2 from r1c3.
}

func ExampleModel_Var() {
	m, _ := sudoku.NewModel(&sudoku.Puzzle{Size: 4, Givens: make([]int, 16)})
	m.Add(csp.Sum(m.Var(0), m.Var(3), m.Var(12), m.Var(15)).Eq(6)) // the corners
	solver, _ := search.New(m.Model, search.Options{})
	fmt.Println(solver.Candidates(context.Background(), []csp.Var{m.Var(0)}))
	// Output: [{1,2}] <nil>
}
