package queens

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

func ruleNamed(word string) string {
	if word == "star" || word == "stars" || word == "twostars" || word == "twostar" {
		return "stars"
	}
	return scan.QueensRule(word)
}

// starCount matches "2 stars", "2-star", "2★", "two stars", "stars: 2" and "--stars 2".
var starCount = scan.Pattern(`(?i)\b(\d\d?|two)[ -]?(?:stars?\b|★)|\bstars\W{1,3}(\d\d?)\b`)

// applyRemarks follows the text near a board where it plainly states a rule, and tells of the rest.
func (rd *reader) applyRemarks(b *Board) error {
	for _, r := range rd.Remarks() {
		count := starCount().FindStringSubmatch(r.Text)
		onlyStars := len(r.Rules) == 1 && r.Rules[0] == "stars"
		switch {
		case onlyStars && count == nil: // as in "Star Battle 12"
		case !r.Plain && !strings.Contains(r.Text, "--stars "):
			rd.NoteUnread(r)
		case r.Ambiguous:
			return r.ErrAmbiguous()
		case !onlyStars:
			return scan.At(r.Number, "%.60q names a rule that Queens does not have", r.Text)
		default:
			stars, _ := strconv.Atoi(strings.Replace(strings.ToLower(count[1]+count[2]), "two", "2", 1))
			if stars == 0 || cmp.Or(b.Stars, stars) != stars {
				return scan.At(r.Number, "%.60q does not fit a board with %s", r.Text, scan.Count(b.PerUnit(), "star"))
			}
			if b.Stars == 0 && r.Plain {
				rd.NoteApplied(r)
			}
			b.Stars = stars
		}
	}
	return b.Validate()
}
