package queens

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

func ruleOrStars(word string) string {
	if word == "star" || word == "stars" || word == "twostars" || word == "twostar" {
		return "stars"
	}
	return ruleNamed(word)
}

// addRules adds those that the board lacks. An unknown name is kept, for [Board.Validate] to refuse.
func (b *Board) addRules(names ...string) {
	for _, name := range names {
		if name = cmp.Or(ruleNamed(name), name); !slices.Contains(b.Rules, name) && !scan.MeansNoRule(name) {
			b.Rules = append(b.Rules, name)
		}
	}
}

// starCount matches "2 stars", "2-star", "2★" and "stars: 2".
var starCount = scan.Pattern(`\b(\d\d?)[ -]?(?:stars?\b|★)|\bstars\W{1,3}(\d\d?)\b`)

// applyRemarks follows the text near a board where it plainly states a rule, and tells of the rest.
func (rd *reader) applyRemarks(b *Board) error {
	stated, unread, err := rd.Remarks(func(r scan.Remark, rule string) bool {
		if rule == "stars" { // "Star Battle 12" gives no count, and the command reads its own "--stars" in a title
			return starsIn(r.Text) > 0 && !strings.Contains(r.Text, " --stars ") && starsIn(r.Text) != b.Stars
		}
		return !b.Has(rule)
	}, nil)
	for _, r := range stated {
		for _, rule := range r.Rules {
			switch stars := starsIn(r.Text); {
			case rule != "stars":
				b.addRules(rule)
			case b.Stars != 0:
				return scan.At(r.Number, "%.60q does not fit a board with %s", r.Text, scan.Count(b.Stars, "star"))
			default:
				b.Stars = stars
			}
		}
	}
	return cmp.Or(err, rd.PassOver(unread))
}

func starsIn(text string) int {
	count := starCount().FindStringSubmatch(strings.Replace(strings.ToLower(text), "two", "2", 1))
	if count == nil {
		return 0
	}
	stars, _ := strconv.Atoi(count[1] + count[2])
	return stars
}
