package coloring_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/search"
)

// A ring of five needs three colours, although its largest clique has two vertices.
func Example() {
	ring := &coloring.Graph{Vertices: 5}
	for v := range 5 {
		ring.Edges = append(ring.Edges, coloring.Edge{U: v, V: (v + 1) % 5})
	}
	model, err := coloring.NewFewestModel(ring)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := search.New(model.Model, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, slices.Max(model.Answer(result.Solution)))
	// Output: optimal 3
}
