package rules

import (
	"errors"
	"fmt"
	"slices"
)

// A Shape is how the cells of a rule's clues lie. It decides how they are checked, named
// and drawn by a setter, and how other programs' files list them.
type Shape uint8

// The shapes.
const (
	AnyShape    Shape = iota // of a user's rule
	WholeGrid                // no cells
	EachCell                 // every cell is a clue of its own
	Domino                   // two cells that share a side
	Group                    // different cells, in any order
	Path                     // cells in order, which may come again
	RowOrColumn              // all of one, from the side where the clue stands
	Slant                    // a diagonal from edge to edge, likewise
	Corner                   // up to four different cells, which a setter puts round a corner
	Twins                    // the cells of one shape, and then their counterparts in the same order
)

func (k Shape) check(s Site) error {
	cells := s.Cells
	switch {
	case k == AnyShape:
	case k == WholeGrid:
		return demand(len(cells) == 0, "it is a rule of the whole grid, and takes no cells")
	case len(cells) == 0:
		return errors.New("it has no cells")
	case k == Domino:
		return demand(len(cells) == 2 && Adjacent(s.Size, cells[0], cells[1]), "it must have two cells that share a side")
	case k == Corner && len(cells) > 4:
		return errors.New("it has more than four cells")
	case k == Group || k == Corner:
		return demand(len(Distinct(cells)) == len(cells), "it lists a cell twice")
	case k == Twins:
		return demand(len(cells)%2 == 0, "its two shapes must have equally many cells")
	case k == RowOrColumn:
		return demand(len(cells) > 1 && Adjacent(s.Size, cells[0], cells[1]) && crosses(s.Size, cells), "its cells must be a whole row or column, in order")
	case k == Slant:
		down, over := Heading(s.Size, cells)
		return demand(down*down == 1 && over*over == 1 && crosses(s.Size, cells), "its cells must be a whole diagonal, in order")
	}
	return nil
}

// A ValueKind is the numbers that a rule's clues have.
type ValueKind uint8

// The kinds of value.
const (
	NoValue ValueKind = iota
	OneValue
	SomeDigits
)

func (k ValueKind) check(s Site) error {
	outside := func(least, most int) bool {
		return slices.ContainsFunc(s.Values, func(v int) bool { return v < least || v > most })
	}
	switch {
	case k == NoValue && s.rule.Shape == AnyShape:
		return nil
	case k == NoValue:
		return demand(len(s.Values) == 0, "it takes no value")
	case k == OneValue:
		return demand(len(s.Values) == 1 && !outside(0, maxClueValue), "it needs one value, from 0 to %d", maxClueValue)
	}
	return demand(len(s.Values) > 0 && !outside(1, s.Size), "its values must be digits from 1 to %d", s.Size)
}

func demand(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, args...)
}

// Distinct returns the numbers in ascending order, each once.
func Distinct(numbers []int) []int { return slices.Compact(slices.Sorted(slices.Values(numbers))) }

func gap(a, b int) int { return max(a-b, b-a) }

// Adjacent reports whether two cells share a side.
func Adjacent(size, a, b int) bool { return gap(a/size, b/size)+gap(a%size, b%size) == 1 }

// Ray lists the cells from a square onwards, until the edge.
func Ray(size, row, col, down, over int) []int {
	var cells []int
	for ; min(row, col) >= 0 && max(row, col) < size && len(cells) < size; row, col = row+down, col+over {
		cells = append(cells, row*size+col)
	}
	return cells
}

// Heading returns the step from the first cell to the second. A lone cell is taken to be a
// diagonal that cuts off a corner.
func Heading(size int, cells []int) (down, over int) {
	row, col := cells[0]/size, cells[0]%size
	switch {
	case len(cells) > 1:
		return cells[1]/size - row, cells[1]%size - col
	case row == col:
		return 1, -1
	}
	return 1, 1
}

// crosses reports whether the cells run straight from one edge to another.
func crosses(size int, cells []int) bool {
	row, col := cells[0]/size, cells[0]%size
	down, over := Heading(size, cells)
	return len(Ray(size, row, col, -down, -over)) == 1 && slices.Equal(cells, Ray(size, row, col, down, over))
}

// fitsDigits is the Check of a rule whose cells all differ.
func fitsDigits(s Site) error {
	return demand(len(Distinct(s.Cells)) <= s.Size, "it has more cells than there are digits")
}
