package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
)

func ExamplePuzzle_Hints() {
	const line = "9.....36..7.....5.2..1.........1.89..2.3.617.............8..93....43..8...57.2..."
	for p, err := range sudoku.Read(strings.NewReader(line), problems.ReadOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		for step, err := range p.Hints(context.Background(), deduce.Play{}) {
			if err != nil {
				log.Fatal(err)
			}
			if step.Technique != deduce.Single {
				fmt.Println(step.Text)
			}
		}
	}
	// Output:
	// Box 2 must have 4 in r2c5 or r2c6, and 4 in r2c1 or r2c3 would leave it no room. Remove 4 from r2c1 and r2c3.
	// Hidden pair: in box 7, 3 and 8 fit only in r9c1 and r9c2, which leaves no room there for other digits. Remove 4 and 6 from r9c1; 4, 6 and 9 from r9c2.
}

func ExampleGenerator() {
	g, err := sudoku.NewGenerator(sudoku.GeneratorOptions{Grade: deduce.Hard, Symmetry: sudoku.Rotate180, Seed: 7})
	if err != nil {
		log.Fatal(err)
	}
	p, grade, err := g.Generate(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Size, grade)
	// Output: 9 hard
}
