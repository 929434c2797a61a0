package nqueens_test

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/search"
)

// Complete a board on which one queen stands.
func Example() {
	b := &nqueens.Board{Size: 6, Placed: []nqueens.Square{{Row: 0, Col: 2}}}
	model, err := nqueens.NewModel(b)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := search.New(model.Model, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for solution := range solver.Solutions(context.Background(), model.Assumptions(b)...) {
		fmt.Println(b.Rows(model.Answer(solution)))
	}
	// Output: [..Q... .....Q .Q.... ....Q. Q..... ...Q..]
}
