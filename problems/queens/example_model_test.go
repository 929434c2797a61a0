package queens_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/search"
)

func Example() {
	for b, err := range queens.Read(strings.NewReader("BABB\nBBBB\nCCCC\nDDDD"), problems.ReadOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		model, err := queens.NewModel(b)
		if err != nil {
			log.Fatal(err)
		}
		solver, err := search.New(model.Model, search.Options{})
		if err != nil {
			log.Fatal(err)
		}
		result, err := solver.Check(context.Background(), model.Assumptions(b)...)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Status, b.Rows(model.Answer(result.Solution)))
	}
	// Output: unique [.Q.. ...Q Q... ..Q.]
}
