package deduce

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
)

// A layout is a Puzzle with the indexes that the techniques need. It never changes.
type layout struct {
	size       int
	mark       string
	candidates []Candidate
	units      []Unit
	vars       []csp.Var // by cell, if the puzzle is just a model

	inCell    [][]int       // by cell: its candidates
	unitsOf   [][]int32     // by candidate
	exact     bitset.BitSet // the units that are not AtMost
	cellUnits bitset.BitSet // those that give a cell its digit
	crossings []crossing
	isVariant bool // some unit has a Kind
	isPlural  bool // some unit takes several marks
}

// maxSide bounds a board's rows and columns.
const maxSide = 1000

func newLayout(p *Puzzle) (*layout, error) {
	l := &layout{size: p.Size, mark: p.Mark, candidates: p.Candidates, units: p.Units, vars: p.vars}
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
		if unit.Need < 0 || unit.Need == 0 && !unit.AtMost || len(unit.Members) == 0 || unit.Need > len(l.candidates) {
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
		l.exact.SetTo(uint(u), !unit.AtMost)
		l.cellUnits.SetTo(uint(u), unit.Name == "")
		l.isVariant = l.isVariant || unit.Kind != ""
		l.isPlural = l.isPlural || unit.Need > 1
	}
	for _, units := range l.unitsOf {
		if !slices.ContainsFunc(units, l.isExact) {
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

func (l *layout) isExact(u int32) bool { return l.exact.Test(uint(u)) }

func (l *layout) isCell(u int32) bool { return l.cellUnits.Test(uint(u)) }

// members lists a set in ascending order.
func members(set *bitset.BitSet) []int {
	list := make([]int, 0, set.Count())
	for member := range set.EachSet() {
		list = append(list, int(member))
	}
	return list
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
		found[i] = l.find(c)
		if found[i] == none {
			return nil, fmt.Errorf("the puzzle has no candidate with cell %d and value %d", c.Cell, c.Value)
		}
	}
	return found, nil
}

// digit returns the value that unit u finds a place for, or 0.
func (l *layout) digit(u int32) int {
	members := l.units[u].Members
	value := l.candidates[members[0]].Value
	if l.isCell(u) || slices.ContainsFunc(members, func(c int) bool { return l.candidates[c].Value != value }) {
		return 0
	}
	return value
}
