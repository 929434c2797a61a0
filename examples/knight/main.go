// Knight finds a closed knight's tour of a chessboard.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

const size = 8

// tour returns the move on which each square is visited, in reading order.
func tour() ([]int, error) {
	m := csp.NewModel()
	next := make([]csp.Var, size*size)
	for from := range next {
		var moves []int
		for to := range next {
			if down, over := to/size-from/size, to%size-from%size; down*down+over*over == 5 {
				moves = append(moves, to)
			}
		}
		next[from] = m.IntVar(fmt.Sprint("after ", from), csp.Values(moves...))
	}
	m.Add(csp.Circuit(next...))

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil || result.Status == search.None {
		return nil, err
	}
	visited := make([]int, len(next))
	for move, square := 1, 0; move <= len(next); move++ {
		visited[square], square = move, result.Solution.Value(next[square])
	}
	return visited, nil
}

func main() {
	visited, err := tour()
	if err != nil {
		log.Fatal(err)
	}
	for square, move := range visited {
		if fmt.Printf("%3d", move); square%size == size-1 {
			fmt.Println()
		}
	}
}
