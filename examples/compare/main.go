// Compare counts the 8-queens boards with each textbook algorithm, and prints the work it took.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/search"
)

func main() {
	m, err := nqueens.NewModel(&nqueens.Board{Size: 8})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("algorithm          solutions  nodes")
	for _, entry := range []struct {
		name      string
		algorithm search.Algorithm
	}{
		{"generate and test", search.Brute},
		{"backtracking", search.Backtracking},
		{"backjumping", search.Backjumping},
		{"forward checking", search.ForwardChecking},
		{"MAC", search.MAC},
	} {
		s, err := search.New(m.Model, search.Options{Algorithm: entry.algorithm})
		if err != nil {
			log.Fatal(err)
		}
		count, err := s.Count(context.Background(), 0)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%-18s %9d %6d\n", entry.name, count, s.Stats().Nodes)
	}
}
