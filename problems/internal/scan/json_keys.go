package scan

import (
	"slices"
	"strings"
)

var (
	// harmless keys say nothing of the rules, so they are passed over without a note.
	harmless = strings.Fields("id author date source url comment difficulty grade level rating seed clues " +
		"techniques solution solutions status complete stats")
	// descriptive keys tell of a puzzle or of a game, and say nothing of its rules either.
	descriptive = strings.Fields("notes tags meta metadata info description solved unique valid symmetric completed " +
		"answer answers hints moves history state current candidates score time timer error conflict " +
		"symmetry minimal solvable daily favorite favourite new published created createdat updated updatedat palette")
)

// IsDescriptive reports whether a key says nothing of any problem's rules. It takes "is_unique" and "isUnique" for "unique".
func IsDescriptive(key string) bool {
	word := strings.TrimPrefix(Folded(key), "is")
	return slices.Contains(harmless, word) || slices.Contains(descriptive, word)
}

// IsProse reports whether a descriptive key holds free text, in which a setter may have put rules.
func IsProse(key string) bool {
	return slices.Contains([]string{"description", "notes", "comment", "info"}, key)
}

// MayBeProse reports whether a key is that or unknown.
func MayBeProse(key string) bool { return IsProse(key) || !IsDescriptive(key) }

var countsPieces = Pattern(`^(n|num|numberof|max)?_?(queens|stars?(_?count|_?per|$))|per_?(row|col|region)`)

// MayBeRule tells what could change any puzzle, a switch that is on or a list of cells, from a mere number or remark.
func (v JSON) MayBeRule() bool { return !v.IsEmpty() && (v.IsNested() || v.Text() == "true") }

// changesChessboard is [JSON.MayBeRule] that also knows a number of queens.
func changesChessboard(key string, v JSON) bool {
	return !IsDescriptive(key) && (v.MayBeRule() || !v.IsEmpty() && countsPieces().MatchString(key))
}
