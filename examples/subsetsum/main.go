// Subsetsum lists every way to pick numbers that add up to a target.
package main

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func main() {
	const target = 9
	numbers := []int{3, 34, -4, 12, 5, 1}

	m := csp.NewModel()
	picked := m.BoolVars("picked", len(numbers))
	m.Add(csp.WeightedSum(numbers, picked).Eq(target))

	s, err := search.New(m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var subsets [][]int
	for solution := range s.Solutions(context.Background()) {
		var subset []int
		for i, p := range picked {
			if solution.Value(p) == 1 {
				subset = append(subset, numbers[i])
			}
		}
		subsets = append(subsets, subset)
	}
	if err := s.Err(); err != nil {
		log.Fatal(err)
	}
	slices.SortFunc(subsets, slices.Compare) // the default search promises no order
	fmt.Println(subsets)
}
