// Nqueens models N-Queens from scratch and prints every 6×6 board.
package main

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func main() {
	const n = 6
	m := csp.NewModel()
	q := m.IntVars("q", n, csp.Range(1, n)) // the column of each row's queen

	// Two queens share a diagonal when column+row or column-row is the same.
	up, down := make([]csp.Var, n), make([]csp.Var, n)
	for row, x := range q {
		up[row], down[row] = x.Plus(row), x.Plus(-row) // views: no new variables
	}
	m.Add(csp.AllDifferent(q...), csp.AllDifferent(up...), csp.AllDifferent(down...))

	s, err := search.New(m, search.Options{Algorithm: search.ForwardChecking})
	if err != nil {
		log.Fatal(err)
	}
	for solution := range s.Solutions(context.Background()) {
		var rows []string
		for _, column := range solution.Values(q) {
			rows = append(rows, strings.Repeat(".", column-1)+"Q"+strings.Repeat(".", n-column))
		}
		fmt.Println(strings.Join(rows, " "))
	}
	if err := s.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Stats().Solutions, "solutions in", s.Stats().Nodes, "nodes")
}
