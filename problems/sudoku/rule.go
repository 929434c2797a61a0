package sudoku

import (
	"errors"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/drawing"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A Clue is one use of a variant's rule: a cage, a thermometer, a dot, a number beside the grid, or
// a rule of the whole grid. docs/variants.md lists the rules, with the cells and values that each takes.
type Clue = struct {
	Rule   string `json:"rule"`            // the name of a built-in rule, or of one given to [Register]
	Cells  []int  `json:"cells,omitempty"` // each row × size + column, from 0; none for a rule of the whole grid
	Values []int  `json:"values,omitempty"`
}

// Cage returns the clue that the digits in some cells differ and add up to sum. With 0 they only differ.
func Cage(sum int, cells ...int) Clue { return rules.Cage(sum, cells) }

// GridRules returns the names of the rules whose clues have no cells and no numbers, in alphabetical order.
func GridRules() []string {
	return rules.Names(func(r *rules.Rule) bool { return r.Shape == rules.WholeGrid && r.Values == rules.NoValue })
}

// A Rule is a variant's kind of [Clue].
// Its functions may be called from several goroutines at once.
type Rule struct {
	// Name is how a Clue and JSON refer to the rule, such as "little-killer".
	Name string
	// Shape is how the cells of a clue lie, and Values the numbers that it has. Clues that do not fit
	// are refused, and the page's editor draws by them. With neither, a clue has any cells and numbers.
	Shape  Shape
	Values ValueKind
	// ValueName, if set, is what a setter is asked for, such as "sum".
	ValueName string
	// Sentence states the rule for players as a clause: "digits rise from a thermometer's bulb".
	Sentence func(s Site) string
	// Check, if set, refuses a malformed clue. The cells are known to be on the grid.
	// The other functions see only clues that pass.
	Check func(s Site) error
	// Constrain says what a clue demands of the digits.
	Constrain func(s *Statement)
	// Draw, if set, draws a clue. Otherwise it gets a plain line, mark or shading, to suit its Shape.
	Draw func(c *Canvas)
}

// A Site is a clue on its grid, as the functions of a [Rule] see it. They must not change it.
type Site struct {
	Clue
	Size int // of the grid
}

func siteOf(s rules.Site) Site { return Site{s.Clue, s.Size} }

// A Statement collects what one clue demands. Models and hints are both made from it, so a
// demand speaks only of cells, and adds no variable.
type Statement struct {
	Site
	demands *rules.Statement
}

// Pair demands that the digits x in cell a and y in cell b pass a test.
func (s *Statement) Pair(a, b int, holds func(x, y int) bool) { s.demands.Pair(a, b, holds) }

// Differ demands that no digit is in two of the cells.
func (s *Statement) Differ(cells ...int) { s.demands.Differ(cells...) }

// Sum demands that the digits in the cells add up to total. They may repeat.
func (s *Statement) Sum(cells []int, total int) { s.demands.Sum(cells, total) }

// Require demands any constraint. The function may be called more than once, each time with
// a variable for the digit in each of the cells.
func (s *Statement) Require(cells []int, constraint func(digits []csp.Var) csp.Constraint) {
	s.demands.Require(cells, constraint)
}

// Register adds a rule of your own. From then on clues and JSON may name it, and models,
// hints, figures, the generator and the editor follow it. Names that differ only in letter case or
// punctuation count as the same.
func Register(r Rule) error {
	if scan.Folded(r.Name) == "" || r.Sentence == nil || r.Constrain == nil {
		return errors.New("a rule needs a Name, a Sentence and a Constrain function")
	}
	if r.Shape > Twins || r.Values > SomeDigits {
		return errors.New("a rule's Shape and Values must be among the constants")
	}
	own := &rules.Rule{
		Name: r.Name, Shape: rules.Shape(r.Shape), Values: rules.ValueKind(r.Values), ValueName: r.ValueName,
		Sentence:  func(s rules.Site) string { return r.Sentence(siteOf(s)) },
		Constrain: func(s *rules.Statement) { r.Constrain(&Statement{siteOf(s.Site), s}) },
	}
	if r.Check != nil {
		own.Check = func(s rules.Site) error { return r.Check(siteOf(s)) }
	}
	err := rules.Register(own)
	if err == nil && r.Draw != nil {
		drawing.Register(r.Name, func(c *drawing.Canvas) { r.Draw(&Canvas{siteOf(c.Site), c}) })
	}
	return err
}
