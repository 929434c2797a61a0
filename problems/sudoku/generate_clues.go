package sudoku

// This file lays lines and dots on a full grid. It knows no rule but by its shape: it tries cells
// of that shape at random, and keeps those where the grid meets what the rule demands.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/internal/setter"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

const (
	cluedPercent   = 60 // of the cells, shared equally among the rules
	shortestLine   = 3
	longestLine    = 6
	triesPerLength = 1000
)

// PlaceableRules returns the names that [GeneratorOptions.Clues] takes, in alphabetical order.
func PlaceableRules() []string { return rules.Names(isPlaceable) }

func isPlaceable(r *rules.Rule) bool {
	return r.Shape == rules.Domino || r.Shape == rules.AnyShape || r.Shape == rules.Path
}

// findPlaceable takes names in the plural too, and "dots" for both colours.
func findPlaceable(names []string) (found []*rules.Rule, err error) {
	for _, name := range names {
		singular := strings.TrimSuffix(scan.Folded(name), "s")
		meant := []*rules.Rule{rules.Find(name)}
		switch {
		case meant[0] != nil:
		case singular == "dot":
			meant = []*rules.Rule{rules.Find("white-dot"), rules.Find("black-dot")}
		default:
			meant[0] = rules.Find(singular)
		}
		for _, r := range meant {
			if r == nil || !isPlaceable(r) {
				return nil, fmt.Errorf("cannot place %.40q: the clues that can be placed are %s", name, strings.Join(PlaceableRules(), ", "))
			}
			if !slices.Contains(found, r) {
				found = append(found, r)
			}
		}
	}
	return found, nil
}

// A noRoomError ends an attempt whose grid has no place for a clue of a rule.
type noRoomError struct{ rule string }

func (e noRoomError) Error() string { return "found no place for a clue of the rule " + e.rule }

func (e noRoomError) Unwrap() error { return setter.ErrDiscard }

// A spot is the middle of a cell, a side or a corner: a row and a column, in half cells.
type spot [2]int

// spots lists where a line or a dot is drawn. Two that share no spot neither cross nor hide each other.
func (d *draft) spots(c Clue) (spots []spot) {
	between := func(a, b int) spot { return spot{a/d.Size + b/d.Size, a%d.Size + b%d.Size} }
	shape := rules.Find(c.Rule).Shape
	if shape != rules.Domino && shape != rules.Path && shape != rules.AnyShape {
		return nil
	}
	for i, cell := range c.Cells {
		if shape != rules.Domino {
			spots = append(spots, between(cell, cell))
		}
		if i > 0 {
			spots = append(spots, between(c.Cells[i-1], cell))
		}
	}
	return spots
}

// placeClues adds at least one clue of each rule that was asked for.
func (d *draft) placeClues(ctx context.Context) error {
	if len(d.placing) == 0 {
		return nil
	}
	var taken []spot
	for _, c := range d.Clues {
		taken = append(taken, d.spots(c)...)
	}
	for _, r := range d.placing {
		share := max(1, len(d.solution)*cluedPercent/100/len(d.placing))
		for covered := 0; covered < share; {
			c, found := d.findClue(ctx, r, taken)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if !found && covered == 0 {
				return noRoomError{r.Name}
			}
			if !found {
				break
			}
			d.data().Add(c)
			taken, covered = append(taken, d.spots(c)...), covered+len(c.Cells)
		}
	}
	return nil
}

// findClue looks for a line of a random length, and failing that for shorter ones.
func (d *draft) findClue(ctx context.Context, r *rules.Rule, taken []spot) (c Clue, found bool) {
	shortest, longest := shortestLine, max(shortestLine, min(longestLine, d.Size*2/3))
	if r.Shape == rules.Domino {
		shortest, longest = 2, 2
	}
	for length := shortest + d.rng.IntN(longest-shortest+1); length >= shortest; length-- {
		for try := 0; try < triesPerLength && ctx.Err() == nil; try++ {
			c = Clue{Rule: r.Name, Cells: d.walk(length)}
			isClear := !slices.ContainsFunc(d.spots(c), func(s spot) bool { return slices.Contains(taken, s) })
			if len(c.Cells) == length && isClear && d.isTrue(c) {
				return c, true
			}
		}
	}
	return Clue{}, false
}

// walk takes a king's steps at random, and stops short at an edge or at its own trail. It turns
// by a right angle at most, so that the eye can follow it.
func (d *draft) walk(length int) []int {
	headings := [...][2]int{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}
	n, heading := d.Size, d.rng.IntN(len(headings))
	row, col := d.rng.IntN(n), d.rng.IntN(n)
	var cells []int
	for len(cells) < length && min(row, col) >= 0 && max(row, col) < n && !slices.Contains(cells, row*n+col) {
		cells = append(cells, row*n+col)
		heading = (heading + len(headings) - 2 + d.rng.IntN(5)) % len(headings)
		row, col = row+headings[heading][0], col+headings[heading][1]
	}
	return cells
}

// isTrue reports whether a clue is well formed, demands something, and holds of the solution.
func (d *draft) isTrue(c Clue) bool {
	alone := *d.Puzzle
	alone.Clues, alone.Remarks = []Clue{c}, Remarks{}
	stated, err := alone.state()
	if err != nil || len(stated[0].Parts) == 0 {
		return false
	}
	m := d.layout.model
	solution := csp.NewSolution(m.Model, d.solution)
	return !slices.ContainsFunc(stated[0].Parts, func(pt rules.Part) bool { return !solution.Satisfies(pt.Over(m.Var)) })
}
