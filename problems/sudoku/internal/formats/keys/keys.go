// Package keys judges which keys of JSON may be passed over, and reads those that hold remarks.
// To skip a rule would give the verdict of another puzzle.
package keys

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// NamesRule reports whether an object has a key that names its rule.
func NamesRule(v scan.JSON) bool {
	for key := range v.Members() {
		if key == "rule" || key == "type" {
			return true
		}
	}
	return false
}

var (
	mentionsCell = scan.Pattern(`(?i)r\d+c\d`)
	ruleKeys     = strings.Fields("variant rule rules constraint constraints")
)

// isPlainKind reports whether text names a kind of Sudoku whose rules show in the rest of the file.
func isPlainKind(text string) bool {
	return scan.MeansNoRule(text) || slices.Contains([]string{"sudoku", "killer", "jigsaw"}, scan.Folded(text))
}

// MayBeRule is [scan.JSON.MayBeRule] that also knows Sudoku's rules and cells by name.
func MayBeRule(key string, v scan.JSON) bool {
	text := v.Text()
	namesRule := rules.Find(key) != nil || rules.Find(text) != nil && len(text) > 4 || slices.Contains(ruleKeys, key) && !isPlainKind(text)
	return v.MayBeRule() || !v.IsEmpty() && (namesRule || mentionsCell().MatchString(text))
}

// CheckNoStrayRule refuses a rule in an object that wraps puzzles or holds remarks. Such
// objects have all sorts of keys, so only a plain statement of a rule counts.
func CheckNoStrayRule(v scan.JSON) error {
	isRule := func(item scan.JSON) bool { return rules.Find(item.Text()) != nil || NamesRule(item) }
	for key, member := range v.Members() {
		r := rules.Find(key)
		isFlag := r != nil && r.Shape == rules.WholeGrid && member.Text() == "true"
		isList := slices.Contains(ruleKeys, key) && (isRule(member) || slices.ContainsFunc(member.Items(rules.MaxClues), isRule))
		if isFlag || isList {
			return errStrayRule(key, member)
		}
	}
	return nil
}

func errStrayRule(key string, v scan.JSON) error {
	return scan.At(v.Line, `the key %.40q states a rule outside the puzzle: put it beside "grid", in the list "rules" or as the text "ruleset"`, key)
}

var mentionsRuleKey = scan.Pattern(`(?i)"(rule|constraint)\w*"\s*:`)

// SpeaksOfRules reports whether a list or object has, at any depth, a cell or a key for rules.
func SpeaksOfRules(v scan.JSON) bool {
	return v.IsNested() && (mentionsCell().MatchString(v.Text()) || mentionsRuleKey().MatchString(v.Text()))
}
