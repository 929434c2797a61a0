// Maze finds the shortest path through a maze. Each cell names the next one on the
// path, or itself if it is not on it, and the exit leads back to the start, which
// makes the path a circuit.
package main

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

const maze = `
#############
#S  #       #
# # # # ### #
# #   #   # #
# ##### # # #
#   #   #E  #
#############
`

func main() {
	width := strings.Index(maze[1:], "\n") + 1
	start, exit := strings.Index(maze, "S"), strings.Index(maze, "E")
	open := func(cell int) bool { return strings.ContainsRune(" SE", rune(maze[cell])) }

	m := csp.NewModel()
	var next, onPath []csp.Var
	for cell := range len(maze) {
		options := []int{cell}
		for _, step := range []int{-width, -1, 1, width} {
			if open(cell) && open(cell+step) {
				options = append(options, cell+step)
			}
		}
		if cell == exit {
			options = []int{start}
		}
		x := m.IntVar(fmt.Sprint("after ", cell), csp.Values(options...))
		next, onPath = append(next, x), append(onPath, m.Reify(fmt.Sprint("on ", cell), x.Ne(cell)))
	}
	length := m.Define("length", csp.Sum(onPath...))
	m.Add(csp.Subcircuit(next...))
	m.Minimize(length)

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil || result.Status == search.None {
		log.Fatal("no path: ", err)
	}
	drawn := []byte(maze)
	for cell, on := range result.Solution.Values(onPath) {
		if on == 1 && maze[cell] == ' ' {
			drawn[cell] = '.'
		}
	}
	fmt.Printf("%v: %d steps%s", result.Status, result.Solution.Value(length)-1, drawn)
}
