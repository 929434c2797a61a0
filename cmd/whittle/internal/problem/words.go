package problem

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
)

// Words names the parts of a model in the puzzle's own terms.
type Words struct {
	// Noun is what a variable chooses: "column", "digit", "cell" or "colour".
	Noun string
	// YesOrNo says that each variable only tells whether a cell is filled.
	YesOrNo bool
	// Verbatim says that the names are the user's own, so a value needs no noun
	// before it, and no name may be shortened or capitalised.
	Verbatim bool
	// Var names the variable behind x: "row 2", "region C".
	Var func(x csp.Var) string
	// Value names, briefly enough for a list, the value in a fact: "3", "r2c5".
	Value func(f Fact) string
	// Fact is a phrase such as "a queen at row 1, column 3".
	Fact func(f Fact) string
	// Rule, if set, says better than a constraint's name why f cannot go with any of
	// the others, which are what a second variable has left: "sharing a row".
	Rule func(f Fact, others []Fact) string
}

// FactOf tells what an = or ≠ literal means on the board.
func FactOf(m *Model, l csp.Literal) (Fact, bool) {
	if l.Op() != csp.Eq && l.Op() != csp.Ne {
		return Fact{}, false
	}
	f, ok := m.Locate(l.Var(), l.Value())
	f.Not = f.Not != (l.Op() == csp.Ne)
	return f, ok
}

// Say puts a literal in the puzzle's own terms.
func Say(m *Model, l csp.Literal) string {
	if f, ok := FactOf(m, l); ok {
		return m.Words.Fact(f)
	}
	return fmt.Sprintf("%s %s %d", m.Words.Var(l.Var()), l.Op(), l.Value())
}

// CellName returns a name such as "row 1, column 3".
func CellName(size, cell int) string {
	return fmt.Sprintf("row %d, column %d", cell/size+1, cell%size+1)
}

func sayQueen(size int, f Fact) string {
	if f.Not {
		return "no queen at " + CellName(size, f.Cell)
	}
	return "a queen at " + CellName(size, f.Cell)
}

func sayDigit(size int, f Fact) string {
	return denial(f) + fmt.Sprintf("%d at %s", f.Value, CellName(size, f.Cell))
}

func denial(f Fact) string {
	if f.Not {
		return "no "
	}
	return ""
}

func sayValue(f Fact) string { return strconv.Itoa(f.Value) }

// A field is one of the numbers in a move.
type field struct {
	name string
	max  int
}

// parseMove reads numbers from 1 with anything usual between them: "1,3,5",
// "1 3 5", "r1c3=5". A "!" anywhere, as in "1,3!=5", denies the move.
func parseMove(text string, fields ...field) (numbers []int, not bool, err error) {
	var form []string
	for _, f := range fields {
		form = append(form, strings.ToUpper(f.name))
	}
	words := regexp.MustCompile(`[\s,;:=!()rRcC]+`).Split(text, -1)
	for _, word := range words {
		if word == "" {
			continue
		}
		n, err := strconv.Atoi(word)
		if err != nil {
			numbers = nil
			break
		}
		numbers = append(numbers, n)
	}
	if len(numbers) != len(fields) {
		return nil, false, fmt.Errorf("the move %q is not of the form %s", text, strings.Join(form, ","))
	}
	for i, f := range fields {
		if numbers[i] < 1 || numbers[i] > f.max {
			return nil, false, fmt.Errorf("the move %q has %s %d, outside 1 to %d", text, f.name, numbers[i], f.max)
		}
	}
	return numbers, strings.Contains(text, "!"), nil
}

func parseQueen(text string, size int) (Fact, error) {
	n, not, err := parseMove(text, field{"row", size}, field{"column", size})
	if err != nil {
		return Fact{}, err
	}
	if size > math.MaxInt/size {
		return Fact{}, fmt.Errorf("a move on a board of size %d needs a 64-bit build", size)
	}
	return Fact{Cell: (n[0]-1)*size + n[1] - 1, Not: not}, nil
}
