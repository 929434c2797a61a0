package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
)

// A Clue is a sudoku.Clue, where it is described. The type has no name, so that both packages can spell it out.
type Clue = struct {
	Rule   string `json:"rule"`
	Cells  []int  `json:"cells,omitempty"`
	Values []int  `json:"values,omitempty"`
}

// Same reports whether two clues are written alike.
func Same(c, other Clue) bool {
	return c.Rule == other.Rule && slices.Equal(c.Cells, other.Cells) && slices.Equal(c.Values, other.Values)
}

// The limits on a puzzle's clues.
const (
	MaxClues        = 10_000
	maxCluesPerCell = 10
	maxTotalCells   = 30_000
	MaxClueCells    = 1_000
	maxClueValue    = 1_000_000
)

// A Site is a clue on its grid, as the functions of a [Rule] see it. They must not change it.
type Site struct {
	Clue
	Size int // of the grid

	rule   *Rule
	puzzle *Puzzle
	byRule map[string][]Site // all the puzzle's, once it is valid
}

// Cage returns the clue that some cells differ and add up to sum, or with 0 only differ.
func Cage(sum int, cells []int) Clue { return Clue{Rule: cage.Name, Cells: cells, Values: []int{sum}} }

// Site puts a clue on the grid, with its rule's own name, and with the usual value if it gives none.
func (p *Puzzle) Site(c Clue) Site {
	s := Site{Clue: c, Size: p.Size, rule: Find(c.Rule), puzzle: p}
	if s.rule == nil {
		return s
	}
	s.Rule = s.rule.Name
	if len(c.Values) == 0 && s.rule.Usual != nil {
		s.Values = []int{s.rule.Usual(p.Size)}
	}
	return s
}

// Add gives the puzzle clues, each as its [Puzzle.Site] has it.
func (p *Puzzle) Add(clues ...Clue) {
	for _, c := range clues {
		p.Clues = append(p.Clues, p.Site(c).Clue)
	}
}

// Has reports whether the puzzle has a clue of one of the rules.
func (p *Puzzle) Has(rules ...string) bool {
	return slices.ContainsFunc(p.Clues, func(c Clue) bool { return slices.Contains(rules, p.Site(c).Rule) })
}

// Sites lists all that a valid puzzle asks beyond rows, columns and regions. The rules of the
// whole grid come first, without repeats. Cages are next, since the rule of 45 should take those first.
func (p *Puzzle) Sites() []Site {
	var whole, cages, others []Site
	byRule := map[string][]Site{}
	for _, c := range p.Clues {
		s := p.Site(c)
		s.byRule, byRule[s.Rule] = byRule, append(byRule[s.Rule], s)
		switch {
		case s.rule.Shape == WholeGrid && slices.ContainsFunc(whole, s.repeats):
		case s.rule.Shape == WholeGrid:
			whole = append(whole, s)
		case s.rule == &cage:
			cages = append(cages, s)
		case s.rule.Shape == EachCell:
			for i := range c.Cells {
				s.Cells = c.Cells[i : i+1]
				others = append(others, s)
			}
		default:
			others = append(others, s)
		}
	}
	return slices.Concat(whole, cages, others)
}

func (s Site) repeats(other Site) bool {
	return s.rule == other.rule && slices.Equal(s.Values, other.Values)
}

// StatedValue returns a clue's one value, unless it has none or just the usual one.
func StatedValue(s Site) (value int, ok bool) {
	if s.rule.Values != OneValue {
		return 0, false
	}
	return s.Values[0], s.rule.Usual == nil || s.Values[0] != s.rule.Usual(s.Size)
}

// cluesOf returns the puzzle's clues of the given rules.
func (s Site) cluesOf(rules ...string) []Site {
	var found []Site
	for _, rule := range rules {
		found = append(found, s.byRule[rule]...)
	}
	return found
}

func (p *Puzzle) validateClues() error {
	if limit := min(MaxClues, maxCluesPerCell*len(p.Givens)); len(p.Clues) > limit {
		return fmt.Errorf("%d clues are more than the limit of %d for this grid", len(p.Clues), limit)
	}
	cells := 0
	for i, c := range p.Clues {
		cells += len(c.Cells)
		if cells > maxTotalCells {
			return fmt.Errorf("the clues have more than the limit of %d cells in all", maxTotalCells)
		}
		s := p.Site(c)
		if s.rule == nil {
			return Unknown(c.Rule)
		}
		if err := s.validate(); err != nil {
			if len(c.Cells) > 0 && grid.CellName(p.Size, c.Cells[0]) != "" {
				return fmt.Errorf("the %s at %s: %w", s.rule.noun(), s.cellName(c.Cells[0]), err)
			}
			return fmt.Errorf("clue %d, %s: %w", i+1, s.Rule, err)
		}
	}
	return nil
}

func (s Site) validate() error {
	switch {
	case len(s.Cells) > MaxClueCells || len(s.Values) > MaxClueCells:
		return fmt.Errorf("it is past the limit of %d cells or values", MaxClueCells)
	case slices.ContainsFunc(s.Cells, func(cell int) bool { return cell < 0 || cell >= s.Size*s.Size }):
		return errors.New("it has a cell outside the grid")
	case s.rule.NeedsRegions && slices.Equal(s.puzzle.Regions, s.puzzle.RowRegions()):
		return errors.New("it needs boxes or regions that cover the grid")
	}
	if err := cmp.Or(s.rule.Shape.check(s), s.rule.Values.check(s)); err != nil || s.rule.Check == nil {
		return err
	}
	return s.rule.Check(s)
}

func (s Site) cellName(cell int) string { return grid.VarName(s.Size, cell) }

// Label tells a player which clue is meant: "the arrow from r1c1 to r3c3".
func Label(s Site) string {
	if len(s.Cells) == 0 {
		return "the " + s.Rule + " rule"
	}
	name := "the " + s.rule.noun()
	if s.rule.Values == OneValue && s.rule.Usual == nil {
		name += fmt.Sprint(" of ", s.Values[0])
	}
	first, last := s.Cells[0], s.Cells[len(s.Cells)-1]
	switch shape := s.rule.Shape; {
	case shape == Domino:
		if value, ok := StatedValue(s); ok {
			name += fmt.Sprint(" numbered ", value)
		}
		return fmt.Sprintf("%s between %s and %s", name, s.cellName(first), s.cellName(last))
	case shape == RowOrColumn:
		return name + " " + s.edge()
	case (shape == Path || shape == Slant) && first != last:
		return fmt.Sprintf("%s from %s to %s", name, s.cellName(first), s.cellName(last))
	}
	return name + " at " + s.cellName(slices.Min(s.Cells))
}

// edge says where a clue stands beside its row or column.
func (s Site) edge() string {
	row, col := s.Cells[0]/s.Size+1, s.Cells[0]%s.Size+1
	switch s.Cells[1] - s.Cells[0] {
	case 1:
		return fmt.Sprint("left of row ", row)
	case -1:
		return fmt.Sprint("right of row ", row)
	case s.Size:
		return fmt.Sprint("above column ", col)
	}
	return fmt.Sprint("below column ", col)
}

// Sentences states the puzzle's rules for players, beyond those of every Sudoku, each once.
// It returns nil if [Puzzle.Validate] fails.
func (p *Puzzle) Sentences() []string {
	if p.Validate() != nil {
		return nil
	}
	var sentences []string
	for _, s := range p.Sites() {
		letters := []rune(s.rule.Sentence(s) + ".")
		if text := strings.ToUpper(string(letters[:1])) + string(letters[1:]); !slices.Contains(sentences, text) {
			sentences = append(sentences, text)
		}
	}
	return sentences
}
