package deduce_test

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
)

// latinSquare describes a grid in which each row and column holds 1 to n.
func latinSquare(n int) deduce.Puzzle {
	p := deduce.Puzzle{Size: n, Model: csp.NewModel()}
	cells := p.Model.IntVars("cell", n*n, csp.Range(1, n))
	for cell, x := range cells {
		digits := deduce.Unit{Family: "cell", Need: 1}
		for digit := 1; digit <= n; digit++ {
			digits.Members = append(digits.Members, len(p.Candidates))
			p.Candidates = append(p.Candidates, deduce.Candidate{Cell: cell, Value: digit})
			p.Literals = append(p.Literals, x.Eq(digit))
		}
		p.Units = append(p.Units, digits)
	}
	line := func(family string, number, first, step int) {
		var vars []csp.Var
		for k := range n {
			vars = append(vars, cells[first+k*step])
			places := deduce.Unit{Name: fmt.Sprint(family, " ", number), Family: family, Need: 1}
			for i := range n {
				places.Members = append(places.Members, (first+i*step)*n+k)
			}
			p.Units = append(p.Units, places)
		}
		p.Model.Add(csp.AllDifferent(vars...))
	}
	for i := range n {
		line("row", i+1, i*n, 1)
		line("column", i+1, i, n)
	}
	return p
}

func Example() {
	tutor, err := deduce.NewTutor(latinSquare(2))
	if err != nil {
		log.Fatal(err)
	}
	clues := []deduce.Candidate{{Cell: 0, Value: 1}}
	play := deduce.Play{Placed: []deduce.Candidate{{Cell: 1, Value: 1}}}
	for step, err := range tutor.Hints(context.Background(), clues, play) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %s\n", step.Technique, step.Text)
	}
	// Output:
	// mistake: The 1 in row 1, column 2 is wrong: it clashes with 1 in r1c1 (row 1). Take it back.
	// single: Row 1, column 2 can only be 2: every other digit is ruled out.
	// single: Row 2, column 1 can only be 2: every other digit is ruled out.
	// single: Row 2, column 2 can only be 1: every other digit is ruled out.
}
