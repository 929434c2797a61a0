package formats

// Rules that are named in the text near a puzzle.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

const jigsaw = "jigsaw"

var (
	otherNames = map[string]string{
		"xsudoku": "diagonal", "sudokux": "diagonal", "diagonals": "diagonal", "hyper": "windoku", "hypersudoku": "windoku",
		"knight": "anti-knight", "knights": "anti-knight", "knightsmove": "anti-knight", "kingsmove": "anti-king",
		"disjoint": "disjoint-groups", "killer": "cage", "cages": "cage", "thermo": "thermometer", "kropki": "white-dot",
		jigsaw: jigsaw, "irregular": jigsaw,
	}
	// everydayWords name rules, but also techniques and much else.
	everydayWords = strings.Fields("x v sum index odd even between clone skyscraper quadruple")
)

func ruleNamed(word string) string {
	if r := rules.Find(word); r != nil && !slices.Contains(everydayWords, word) {
		return r.Name
	}
	return otherNames[word]
}

// keepWords takes the words that stand beside a puzzle on its line as a remark.
func (rd *reader) keepWords(line scan.Line) {
	if !scan.HasWord(line.Text) {
		return
	}
	isCode := func(word string) bool {
		return strings.ContainsFunc(strings.Trim(word, "#.!"), func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("-_:=", r) })
	}
	words := strings.FieldsFunc(line.Text, func(r rune) bool { return r != '/' && scan.IsSeparator(r) })
	rd.Beside(scan.Line{Number: line.Number, Text: strings.Join(slices.DeleteFunc(words, isCode), " ")})
}

// applyRemarks adds the rules of the whole grid that the text near a puzzle plainly states, and tells of the rest.
func (rd *reader) applyRemarks(p *rules.Puzzle) error {
	for _, r := range rd.Remarks() {
		missing := slices.DeleteFunc(slices.Clone(r.Rules), func(name string) bool { return p.Has(name) || name == jigsaw && len(p.Regions) > 0 })
		needsClues := func(name string) bool { return name == jigsaw || rules.Find(name).Shape != rules.WholeGrid }
		switch {
		case len(missing) == 0 && len(r.Rules) > 0:
		case !r.Plain || slices.ContainsFunc(missing, needsClues):
			rd.NoteUnread(r)
		case r.Ambiguous:
			return r.ErrAmbiguous()
		default:
			for _, name := range missing {
				p.Add(rules.Clue{Rule: name})
			}
			rd.NoteApplied(r)
		}
	}
	return nil
}
