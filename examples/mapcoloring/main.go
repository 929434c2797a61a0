// Mapcoloring colours the map of Australia so that neighbours differ. It shows
// typed variables, and what AC-3 can tell without any search.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/search"
)

var (
	regions = []string{"WA", "NT", "SA", "QLD", "NSW", "VIC", "TAS"}
	borders = [][2]string{
		{"WA", "NT"}, {"WA", "SA"}, {"NT", "SA"}, {"NT", "QLD"}, {"SA", "QLD"},
		{"SA", "NSW"}, {"SA", "VIC"}, {"QLD", "NSW"}, {"NSW", "VIC"},
	}
)

func main() {
	ctx, m := context.Background(), csp.NewModel()
	colour := map[string]csp.Typed[string]{}
	for _, region := range regions {
		colour[region] = csp.TypedVar(m, region, "red", "green", "blue")
	}
	for _, b := range borders {
		m.Add(csp.NotEqual(colour[b[0]].Var, colour[b[1]].Var))
	}

	result, err := search.Solve(ctx, m, search.Options{Algorithm: search.MAC})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Solution)

	fmt.Println("With WA red and QLD green:")
	narrowed, err := propagate.AC3(ctx, m, colour["WA"].Is("red"), colour["QLD"].Is("green"))
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range narrowed.Inferences {
		if step.Constraint != nil { // else it is one of the two assumptions
			fmt.Println(step.Literal, "since", step.Because)
		}
	}
	if last := narrowed.Failure; last != nil {
		fmt.Println(last.Literal, "since", last.Because, "and that was its last colour")
	}
}
