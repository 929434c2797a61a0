package sudoku

import (
	"github.com/whittle/whittle/problems/sudoku/internal/drawing"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A Clue is one use of a variant's rule: a cage, a thermometer, a dot, a number beside the grid, or
// a rule of the whole grid. Rule is the name of a built-in rule or of one given to [Register], Cells
// are where it lies, and Values are its numbers. docs/variants.md lists what each rule takes.
type Clue = rules.Clue

// Cage returns the clue that the digits in some cells differ and add up to sum. With 0 they only differ.
func Cage(sum int, cells ...int) Clue { return rules.Cage(sum, cells) }

// GridRules returns the names of the built-in rules whose clues have no cells, in alphabetical order.
func GridRules() []string {
	return rules.Names(func(r *rules.Rule) bool { return r.Shape == rules.WholeGrid })
}

// A Rule is a variant's kind of [Clue].
// Its functions may be called from several goroutines at once.
type Rule struct {
	// Name is how a Clue and JSON refer to the rule, such as "little-killer".
	Name string
	// Sentence states the rule for players as a clause: "digits rise from a thermometer's bulb".
	Sentence func(s Site) string
	// Check, if set, refuses a malformed clue. The cells are known to be on the grid.
	// The other functions see only clues that pass.
	Check func(s Site) error
	// Constrain says what a clue demands of the digits.
	Constrain func(s *Statement)
	// Draw, if set, draws a clue. Otherwise its cells are shaded.
	Draw func(c *Canvas)
}

// A Site is a clue on its grid, as the functions of a [Rule] see it: the fields of the [Clue],
// and the grid's Size. They must not change it.
type Site = rules.Site

// A Statement is a [Site] that collects what its clue demands, through the methods Pair, Differ,
// Sum and Require. A demand speaks only of cells, and adds no variable.
type Statement = rules.Statement

// A Canvas is a [Site] that takes the drawing of its clue, through the methods Line, Shade and Add.
type Canvas = drawing.Canvas

// A Figure is one path or text of a puzzle's picture, in which a cell is one unit wide.
type Figure = drawing.Figure

// Register adds a rule of your own. From then on clues and JSON may name it, and models,
// hints, figures and the generator follow it. Names that differ only in letter case or
// punctuation count as the same.
func Register(r Rule) error {
	err := rules.Register(&rules.Rule{Name: r.Name, Sentence: r.Sentence, Check: r.Check, Constrain: r.Constrain})
	if err == nil && r.Draw != nil {
		drawing.Register(r.Name, r.Draw)
	}
	return err
}
