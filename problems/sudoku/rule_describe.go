package sudoku

// What an editor needs to know of a rule, to let a setter draw its clues.

import "github.com/whittle/whittle/problems/sudoku/internal/rules"

// A Shape is how the cells of a rule's clues lie.
type Shape uint8

// The shapes.
const (
	AnyShape    = Shape(rules.AnyShape)    // any cells, which an editor takes in order
	WholeGrid   = Shape(rules.WholeGrid)   // no cells
	EachCell    = Shape(rules.EachCell)    // the rule's functions see one cell at a time
	Domino      = Shape(rules.Domino)      // two cells that share a side
	Group       = Shape(rules.Group)       // different cells, in any order
	Path        = Shape(rules.Path)        // cells in order, which may come again
	RowOrColumn = Shape(rules.RowOrColumn) // all of one, from the side where the clue stands
	Slant       = Shape(rules.Slant)       // a diagonal from edge to edge, likewise
	Corner      = Shape(rules.Corner)      // up to four different cells, which an editor puts round a corner
	Twins       = Shape(rules.Twins)       // the cells of one shape, and then their counterparts in the same order
)

// A ValueKind is the numbers that a rule's clues have.
type ValueKind uint8

// The kinds of value.
const (
	NoValue    = ValueKind(rules.NoValue)    // but with AnyShape, any numbers
	OneValue   = ValueKind(rules.OneValue)   // from 0 to a million
	SomeDigits = ValueKind(rules.SomeDigits) // one or more of the grid's digits
)

// A Description tells a setter of a rule. Its first fields are those of a [Rule].
type Description struct {
	Name      string
	Shape     Shape
	Values    ValueKind
	ValueName string
	Usual     []int  // the values of a clue that gives none, if it may
	Sentence  string // for a small clue, or "" if none is known to suit the rule
}

// Describe lists every rule as it is on a grid of a size, the built-in ones first.
// It returns nil if the size is outside the limits.
func Describe(size int) (all []Description) {
	if size < MinSize || size > MaxSize {
		return nil
	}
	for _, r := range rules.All() {
		d := Description{Name: r.Name, Shape: Shape(r.Shape), Values: ValueKind(r.Values), ValueName: r.ValueName}
		if r.Usual != nil {
			d.Usual = []int{r.Usual(size)}
		}
		if example, found := rules.Example(r, size); found {
			d.Sentence = r.Sentence(example)
		}
		all = append(all, d)
	}
	return all
}

// Labels names each of the puzzle's clues for a player: "the arrow from r1c1 to r3c3".
// It returns nil if [Puzzle.Validate] fails.
func (p *Puzzle) Labels() (labels []string) {
	if p.Validate() != nil {
		return nil
	}
	for _, c := range p.Clues {
		labels = append(labels, rules.Label(p.data().Site(c)))
	}
	return labels
}
