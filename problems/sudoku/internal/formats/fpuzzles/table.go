package fpuzzles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A form says how f-puzzles stores a rule.
type form struct {
	rule   string
	key    string // "negative xv" stands for "xv" in the list "negative"
	value  string // if set, what tells the rule's entries from others under that key
	inCell bool   // the key is a cell's, and holds the values
	// addOn is the rule's name in the script that adds it to f-puzzles. The site alone and
	// SudokuPad do not draw such a rule, so it is written with a decoration.
	addOn string
	// ornament, if set, adds to that decoration.
	ornament func(e entry, colour string) []shape
	when     func(*rules.Puzzle, rules.Site) bool // if set, whether the key means this rule here

	// If set, these replace what is usual for the rule's shape.
	read    func(p *rules.Puzzle, e entry) ([]rules.Clue, error)
	write   func(rules.Site) entry
	restate func(rules.Site) []rules.Clue // in other rules, to be written in its place
}

// forms has the rules that f-puzzles can state. Of those with one key, a flag means the first that
// applies. Of those for one rule, the first is written.
var forms = []form{
	{rule: "falling-diagonal", key: "diagonal-"},
	{rule: "rising-diagonal", key: "diagonal+"},
	{rule: "diagonal", restate: func(rules.Site) []rules.Clue {
		return []rules.Clue{{Rule: "falling-diagonal"}, {Rule: "rising-diagonal"}}
	}},
	{rule: "windoku", restate: windowsAsRegions},
	{rule: "disjoint-groups", key: "disjointgroups"},
	{rule: "anti-knight", key: "antiknight"},
	{rule: "anti-king", key: "antiking"},
	// In f-puzzles a dot is an exception to this rule.
	{rule: "non-consecutive", key: "nonconsecutive", when: func(p *rules.Puzzle, _ rules.Site) bool { return !p.Has("white-dot", "black-dot") }},
	{rule: "negative-white-dot", key: "nonconsecutive"},
	{rule: "negative-black-dot", key: "negative ratio"},
	{rule: "negative-xv", key: "negative xv"},

	{rule: "odd", key: "odd"},
	{rule: "even", key: "even"},
	{rule: "pencil-marks", key: "givenPencilMarks", inCell: true},
	{rule: "maximum", key: "maximum"},
	{rule: "minimum", key: "minimum"},
	{rule: "column-index", key: "columnindexer", addOn: "Column Indexer", write: writeIndexer},
	{rule: "row-index", key: "rowindexer", addOn: "Row Indexer", write: writeIndexer},
	{rule: "box-index", key: "boxindexer", addOn: "Box Indexer", write: writeIndexer},

	{rule: "white-dot", key: "difference"},
	{rule: "black-dot", key: "ratio"},
	{rule: "x", key: "xv", value: "X"},
	{rule: "v", key: "xv", value: "V"},

	{rule: "cage", key: "killercage"},
	{rule: "extra-region", key: "extraregion"},
	{rule: "quadruple", key: "quadruple"},
	{rule: "clone", key: "clone", read: readClone, write: writeClone},

	{rule: "thermometer", key: "thermometer"},
	{rule: "slow-thermometer", key: "slowthermometer", addOn: "Slow Thermometer", ornament: bulb},
	{rule: "arrow", key: "arrow", read: readArrows, write: writeArrow, when: func(_ *rules.Puzzle, s rules.Site) bool { return s.Values[0] == 1 || s.Size <= 9 }},
	{rule: "double-arrow", key: "doublearrow", addOn: "Double Arrow", ornament: circledEnds},
	{rule: "whisper", key: "whispers", addOn: "German Whispers"},
	{rule: "whisper", key: "germanwhispers", addOn: "German Whispers"},
	{rule: "whisper", key: "dutchwhispers", addOn: "Dutch Whispers", read: readDutchWhispers},
	{rule: "renban", key: "renban", addOn: "Renban"},
	{rule: "nabner", key: "nabner", addOn: "Nabner"},
	{rule: "palindrome", key: "palindrome"},
	{rule: "zipper", key: "zipperline", addOn: "Zipper Line"},
	{rule: "region-sum-line", key: "regionsumline", addOn: "Region Sum Line"},
	{rule: "between-line", key: "betweenline"},
	{rule: "lockout-line", key: "lockout", addOn: "Lockout", ornament: diamondEnds, when: hasUsualValue},
	{rule: "modular-line", key: "modularline", addOn: "Modular Line", when: hasUsualValue},
	{rule: "entropic-line", key: "entropicline", addOn: "Entropic Line"},

	{rule: "little-killer", key: "littlekillersum"},
	{rule: "sandwich", key: "sandwichsum"},
	{rule: "x-sum", key: "xsum", addOn: "X Sum", ornament: framed("◯")},
	{rule: "skyscraper", key: "skyscraper", addOn: "Skyscraper", ornament: framed("▯")},
}

func formsWhere(test func(form) bool) []form {
	return slices.DeleteFunc(slices.Clone(forms), func(f form) bool { return !test(f) })
}

func (f form) applies(p *rules.Puzzle, s rules.Site) bool { return f.when == nil || f.when(p, s) }

// formOf returns the form that a rule is written in, which has no key if f-puzzles lacks the rule.
func formOf(rule string) form {
	if i := slices.IndexFunc(forms, func(f form) bool { return f.rule == rule }); i >= 0 {
		return forms[i]
	}
	return form{}
}

func hasUsualValue(_ *rules.Puzzle, s rules.Site) bool {
	_, stated := rules.StatedValue(s)
	return !stated
}

func readDutchWhispers(p *rules.Puzzle, e entry) ([]rules.Clue, error) {
	whisper := rules.Find("whisper")
	e.Values = []int{whisper.Usual(p.Size) - 1}
	return readShape(p, whisper, e)
}

func windowsAsRegions(s rules.Site) (regions []rules.Clue) {
	for _, cells := range rules.Windows(s.Size) {
		regions = append(regions, rules.Clue{Rule: "extra-region", Cells: cells})
	}
	return regions
}

func writeIndexer(s rules.Site) entry { return entry{Cells: cellNames(s, s.Cells)} }

func readClone(p *rules.Puzzle, e entry) ([]rules.Clue, error) {
	if len(e.Cells) != len(e.CloneCells) {
		return nil, errors.New("its two shapes must have equally many cells")
	}
	cells, err := parseCells(p, slices.Concat(e.Cells, e.CloneCells))
	return []rules.Clue{{Cells: cells}}, err
}

func writeClone(s rules.Site) entry {
	names := cellNames(s, s.Cells)
	return entry{Cells: names[:len(names)/2], CloneCells: names[len(names)/2:]}
}

func writeArrow(s rules.Site) entry {
	shaft := append([]int{rules.ArrowStart(s)}, s.Cells[s.Values[0]:]...)
	return entry{Cells: cellNames(s, s.Cells[:s.Values[0]]), Lines: [][]string{cellNames(s, shaft)}}
}

// readArrows reads a circle or pill and its shafts, each of which starts inside it.
func readArrows(p *rules.Puzzle, e entry) ([]rules.Clue, error) {
	pill, err := parseCells(p, e.Cells)
	if err != nil {
		return nil, err
	}
	if len(pill) > 1 && p.Size > 9 {
		return nil, errors.New("pills are read only on grids up to 9×9, where every cell is one decimal place")
	}
	slices.Sort(pill)
	var clues []rules.Clue
	for _, line := range e.Lines {
		shaft, err := parseCells(p, line)
		switch {
		case err != nil:
			return nil, err
		case len(shaft) < 2:
		case !slices.Contains(pill, shaft[0]):
			return nil, fmt.Errorf("the shaft from %s does not start in its circle", line[0])
		default:
			clues = append(clues, rules.Clue{Cells: slices.Concat(pill, shaft[1:]), Values: []int{len(pill)}})
		}
	}
	return clues, nil
}
