// Package deduce solves puzzles as a person would, to give hints and grades.
//
// Sudoku, Queens and Star Battle are all units that need an exact number of
// marks: a row needs one 5, a cell needs one digit, a region needs two stars.
// So each [Technique] is written once, over units, and serves every variant.
// The easiest technique that makes progress is always taken, and the hardest
// one needed is the puzzle's [Grade].
//
// Packages sudoku and queens have Hints and Rate methods that use this one. For
// a puzzle of your own, describe it as a [Puzzle] and make a [Tutor]. This
// package only explains: that a puzzle has one solution, and what it is, come
// from package search.
package deduce

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
)

// A Puzzle is a board's rules, without its clues.
type Puzzle struct {
	Size       int    // the number of columns
	Mark       string // what a candidate with no Value is called, such as "queen"
	Candidates []Candidate
	Units      []Unit // singles are looked for in this order
	Rules      []Rule

	// Model states all the rules for package search. Literals has, for each
	// candidate, the literal that is true when it is. [Tutor.Grade] needs neither.
	Model    *csp.Model
	Literals []csp.Literal
}

// A Unit is a set of candidates of which Need are true.
type Unit struct {
	// Name is what a hint calls the unit, such as "row 3"; its digit is added.
	// The unit that gives a cell one of its digits has no name.
	Name string
	// Family, if not empty, joins the unit to others that share no candidate
	// with it, such as all the rows. Subsets set one family against another.
	Family string
	Need   int
	// AtMost lets fewer than Need be true, as among cells that touch.
	AtMost bool
	// Members are positions in [Puzzle.Candidates].
	Members []int
}

// A layout is a Puzzle with the indexes that the techniques need. It never changes.
type layout struct {
	size       int
	mark       string
	candidates []Candidate
	units      []Unit

	inCell    [][]int   // by cell: its candidates
	unitsOf   [][]int32 // by candidate
	exact     []bool    // by unit
	isCell    []bool    // by unit
	plural    []int32   // the units that need several marks
	crossings []crossing
}

// maxSide bounds a board's rows and columns.
const maxSide = 1000

func newLayout(p *Puzzle) (*layout, error) {
	l := &layout{size: p.Size, mark: p.Mark, candidates: p.Candidates, units: p.Units}
	if l.mark == "" {
		l.mark = "mark"
	}
	if err := l.indexCells(); err != nil {
		return nil, err
	}
	if err := l.indexUnits(); err != nil {
		return nil, err
	}
	return l, l.indexFamilies()
}

func (l *layout) indexCells() error {
	if l.size < 1 || l.size > maxSide {
		return fmt.Errorf("the size %d is outside the limits, 1 to %d", l.size, maxSide)
	}
	for i, c := range l.candidates {
		if c.Cell < 0 || c.Cell >= l.size*maxSide {
			return fmt.Errorf("candidate %d is off the board", i)
		}
		if l.find(c) != none {
			return fmt.Errorf("%s is a candidate twice", l.name(i))
		}
		for len(l.inCell) <= c.Cell {
			l.inCell = append(l.inCell, nil)
		}
		l.inCell[c.Cell] = append(l.inCell[c.Cell], i)
	}
	return nil
}

func (l *layout) indexUnits() error {
	degree, total := make([]int, len(l.candidates)), 0
	for u, unit := range l.units {
		if unit.Need < 1 || len(unit.Members) == 0 || unit.Need > len(l.candidates) {
			return fmt.Errorf("unit %d needs %d of %d candidates", u, unit.Need, len(unit.Members))
		}
		for _, c := range unit.Members {
			if c < 0 || c >= len(degree) {
				return fmt.Errorf("unit %d has the unknown candidate %d", u, c)
			}
			degree[c]++
		}
		total += len(unit.Members)
	}
	arena := make([]int32, total)
	l.unitsOf = make([][]int32, len(degree))
	for c, d := range degree {
		l.unitsOf[c], arena = arena[:0:d], arena[d:]
	}
	for i, unit := range l.units {
		u := int32(i)
		for _, c := range unit.Members {
			if slices.Contains(l.unitsOf[c], u) {
				return fmt.Errorf("unit %d lists %s twice", u, l.name(c))
			}
			l.unitsOf[c] = append(l.unitsOf[c], u)
		}
		l.exact = append(l.exact, !unit.AtMost)
		l.isCell = append(l.isCell, unit.Name == "")
		if !unit.AtMost && unit.Need > 1 {
			l.plural = append(l.plural, u)
		}
	}
	for _, units := range l.unitsOf {
		if !slices.ContainsFunc(units, func(u int32) bool { return l.exact[u] }) {
			return errors.New("every candidate must be in a unit that needs an exact number")
		}
	}
	return nil
}

func (l *layout) indexFamilies() error {
	var names []string
	var families, familyUnit [][]int32
	for u, unit := range l.units {
		if unit.Family == "" {
			continue
		}
		f := slices.Index(names, unit.Family)
		if f < 0 {
			f, names, families = len(names), append(names, unit.Family), append(families, nil)
			familyUnit = append(familyUnit, slices.Repeat([]int32{none}, len(l.candidates)))
		}
		families[f] = append(families[f], int32(u))
		for _, c := range unit.Members {
			if familyUnit[f][c] != none {
				return fmt.Errorf("two units of the family %q share %s", unit.Family, l.name(c))
			}
			familyUnit[f][c] = int32(u)
		}
	}
	l.findCrossings(families, familyUnit)
	return nil
}

// find returns the position of a candidate, or none.
func (l *layout) find(c Candidate) int {
	if c.Cell >= 0 && c.Cell < len(l.inCell) {
		for _, i := range l.inCell[c.Cell] {
			if l.candidates[i].Value == c.Value {
				return i
			}
		}
	}
	return none
}

func (l *layout) findAll(list []Candidate) ([]int, error) {
	if l == nil {
		return nil, errors.New("a Tutor must come from NewTutor")
	}
	found := make([]int, len(list))
	for i, c := range list {
		if found[i] = l.find(c); found[i] == none {
			return nil, fmt.Errorf("the puzzle has no candidate with cell %d and value %d", c.Cell, c.Value)
		}
	}
	return found, nil
}

// digit returns the value that unit u finds a place for, or 0.
func (l *layout) digit(u int32) int {
	members := l.units[u].Members
	value := l.candidates[members[0]].Value
	if l.isCell[u] || slices.ContainsFunc(members, func(c int) bool { return l.candidates[c].Value != value }) {
		return 0
	}
	return value
}
