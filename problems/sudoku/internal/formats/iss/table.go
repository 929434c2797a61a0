package iss

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A form is one way to state a rule.
type form struct {
	name string // of the item, with its first argument if that chooses the rule
	rule string
	read func(p *rules.Puzzle, r *rules.Rule, args []string) ([]rules.Clue, error)
}

var forms = []form{
	{"Given", "pencil-marks", readGivens},
	{"Diagonal~-1", "falling-diagonal", readShape},
	{"Diagonal~1", "rising-diagonal", readShape},
	{"StrictKropki", "negative-white-dot", readShape},
	{"StrictKropki", "negative-black-dot", readShape},
	{"Indexing~C", "column-index", readShape},
	{"Indexing~R", "row-index", readShape},
	{"Windoku", "windoku", readShape},
	{"DisjointSets", "disjoint-groups", readDisjointSets},
	{"AntiKnight", "anti-knight", readShape},
	{"AntiKing", "anti-king", readShape},
	{"AntiConsecutive", "non-consecutive", readShape},
	{"StrictXV", "negative-xv", readShape},
	{"WhiteDot", "white-dot", readShape},
	{"BlackDot", "black-dot", readShape},
	{"X", "x", readShape},
	{"V", "v", readShape},
	{"GreaterThan", "greater-than", readShape},
	{"Cage", "cage", readShape},
	{"Sum", "sum", readShape},
	{"AllDifferent", "extra-region", readShape},
	{"Thermo", "thermometer", readShape},
	{"Arrow", "arrow", readShape},
	{"DoubleArrow", "double-arrow", readShape},
	{"Renban", "renban", readShape},
	{"Palindrome", "palindrome", readShape},
	{"Zipper", "zipper", readShape},
	{"RegionSumLine", "region-sum-line", readShape},
	{"Between", "between-line", readShape},
	{"Lockout", "lockout-line", readShape},
	{"Modular", "modular-line", readShape},
	{"Entropic", "entropic-line", readShape},
	{"XSum", "x-sum", readShape},
	{"Skyscraper", "skyscraper", readShape},
	{"NumberedRoom", "numbered-room", readShape},
	{"Quad", "quadruple", readQuad},
	{"PillArrow", "arrow", readPillArrow},
	{"Whisper", "whisper", readWhisper},
	{"LittleKiller", "little-killer", readLittleKiller},
	{"Sandwich", "sandwich", readSandwich},
}

// readItem adds the clues of every form that an item has.
func readItem(p *rules.Puzzle, words []string) error {
	outcome := rules.Unsupported(words[0])
	for _, f := range forms {
		name := strings.Split(f.name, "~")
		if name[0] != words[0] {
			continue
		}
		if len(words) < len(name) || !slices.Equal(words[:len(name)], name) {
			if outcome != nil {
				outcome = fmt.Errorf("%.40s: its first argument is not known", strings.Join(words, "~"))
			}
			continue
		}
		clues, err := f.read(p, rules.Find(f.rule), words[len(name):])
		if err != nil {
			return fmt.Errorf("%.40s: %w", strings.Join(words, "~"), err)
		}
		for _, c := range clues {
			c.Rule = cmp.Or(c.Rule, f.rule)
			p.Add(c)
		}
		outcome = nil
	}
	return outcome
}

// readGivens reads items such as R1C2_5 and R1C3_2_4_6. The first kind is a plain given.
func readGivens(p *rules.Puzzle, _ *rules.Rule, args []string) ([]rules.Clue, error) {
	var clues []rules.Clue
	for _, arg := range args {
		c, err := parseClue(p, strings.Split(arg, "_"))
		switch {
		case err != nil:
			return nil, err
		case len(c.Cells) != 1 || len(c.Values) == 0:
			return nil, fmt.Errorf("%.40q is not a cell and its digits, such as R1C2_5", arg)
		case len(c.Values) == 1 && c.Values[0] != 0 && p.Givens[c.Cells[0]] == 0:
			p.Givens[c.Cells[0]] = c.Values[0]
		default:
			clues = append(clues, c)
		}
	}
	return clues, nil
}

// readDisjointSets goes by the usual boxes, as the solver does, even where the grid has none.
func readDisjointSets(p *rules.Puzzle, r *rules.Rule, args []string) ([]rules.Clue, error) {
	if len(p.Regions) == 0 || len(args) > 0 {
		return readShape(p, r, args)
	}
	boxed := &rules.Puzzle{Size: p.Size, Clues: []rules.Clue{{Rule: r.Name}}}
	if rows, _ := boxed.Box(); rows == 0 {
		return nil, fmt.Errorf("a grid of size %d has no boxes", p.Size)
	}
	stated, err := boxed.State()
	var regions []rules.Clue
	for _, group := range stated[0].Parts {
		regions = append(regions, rules.Clue{Rule: "extra-region", Cells: group.Cells})
	}
	return regions, err
}

func readQuad(p *rules.Puzzle, _ *rules.Rule, args []string) ([]rules.Clue, error) {
	c, err := parseClue(p, args)
	if err != nil {
		return nil, err
	}
	if len(c.Cells) != 1 || max(c.Cells[0]/p.Size, c.Cells[0]%p.Size) == p.Size-1 {
		return nil, errors.New("it needs the top left cell of a square of four")
	}
	c.Cells = grid.Block(p.Size, c.Cells[0]/p.Size, c.Cells[0]%p.Size, 2, 2)
	return []rules.Clue{c}, nil
}

func readPillArrow(p *rules.Puzzle, r *rules.Rule, args []string) ([]rules.Clue, error) {
	clues, err := readShape(p, r, args)
	if err == nil && len(clues[0].Values) == 1 {
		slices.Sort(clues[0].Cells[:max(0, min(clues[0].Values[0], len(clues[0].Cells)))])
	}
	return clues, err
}

func readWhisper(p *rules.Puzzle, r *rules.Rule, args []string) ([]rules.Clue, error) {
	clues, err := readShape(p, r, args)
	if err == nil && clues[0].Values == nil {
		clues[0].Values = []int{5} // at every size
	}
	return clues, err
}

// readLittleKiller reads a sum and a first cell. The cell's edge says which way the diagonal runs.
func readLittleKiller(p *rules.Puzzle, _ *rules.Rule, args []string) ([]rules.Clue, error) {
	c, err := parseClue(p, args)
	if err != nil {
		return nil, err
	}
	if len(c.Cells) != 1 {
		return nil, errors.New("it needs a sum and one cell")
	}
	n := p.Size
	switch row, col := c.Cells[0]/n, c.Cells[0]%n; {
	case col == 0 && row < n-1:
		c.Cells = rules.Ray(n, row, col, 1, 1)
	case row == 0:
		c.Cells = rules.Ray(n, row, col, 1, -1)
	case col == n-1 && row < n-1:
		c.Cells = rules.Ray(n, row, col, -1, -1)
	case row == n-1 && col > 0 && col < n-1:
		c.Cells = rules.Ray(n, row, col, -1, 1)
	default:
		return nil, fmt.Errorf("no diagonal starts at %s", p.CellName(c.Cells[0]))
	}
	return []rules.Clue{c}, nil
}

func readSandwich(p *rules.Puzzle, r *rules.Rule, args []string) ([]rules.Clue, error) {
	if len(args) != 2 {
		return nil, errors.New("it needs a sum, and a row or column")
	}
	return readShape(p, r, []string{args[1], args[0]})
}
