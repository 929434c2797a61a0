package formats

// Rules that are named in the text near a puzzle.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/keys"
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
	everydayWords = strings.Fields("x v sum index odd even between clone skyscraper quadruple pencil-marks pencilmarks")
)

func ruleNamed(word string) string {
	if r := rules.Find(word); r != nil && !slices.Contains(everydayWords, word) {
		return r.Name
	}
	return otherNames[word]
}

func lacks(p *rules.Puzzle, rule string) bool {
	return !p.Has(rule) && (rule != jigsaw || len(p.Regions) == 0)
}

func isOfWholeGrid(rule string) bool {
	return rule != jigsaw && rules.Find(rule).Shape == rules.WholeGrid
}

// keepNamedRules takes for rules in words the members of JSON that name a rule which the puzzle lacks, as "type": "killer" may.
func keepNamedRules(p *rules.Puzzle, members []scan.Member) {
	for _, member := range members {
		text := member.Text()
		if member.IsEmpty() || member.IsNested() || !scan.MayBeProse(member.Key) || strings.Contains(p.Remarks.Words, text) {
			continue
		}
		words := member.Key + ": " + text
		if slices.ContainsFunc(scan.RulesIn(words, ruleNamed), func(rule string) bool { return lacks(p, rule) }) {
			keys.AddWords(p, words)
		}
	}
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

// applyRemarks adds the rules of the whole grid that a line such as "rules: diagonal" states.
// Other text that names a rule joins the rules in words, which hold back a verdict that they could change.
func (rd *reader) applyRemarks(p *rules.Puzzle) error {
	stated, unread, err := rd.Remarks(
		func(r scan.Remark, rule string) bool {
			return lacks(p, rule) && (p != rd.complete || !r.Titles(rd.start))
		},
		isOfWholeGrid,
	)
	for _, r := range stated {
		for _, rule := range r.Rules {
			p.Add(rules.Clue{Rule: rule})
		}
	}
	for _, r := range unread {
		i := slices.IndexFunc(r.Rules, func(rule string) bool { return lacks(p, rule) })
		switch {
		case r.Keyed:
		case i < 0: // a line has stated the rule
			continue
		case isOfWholeGrid(r.Rules[i]):
			rd.Notef(r.Number, "%.60q may name a rule: if so, add a line %s", r.Text, scan.Stating(r.Rules[i]))
		}
		keys.AddWords(p, r.Text)
	}
	return err
}
