package queens

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

func ruleOrStars(word string) string {
	switch word {
	case "star", "stars", "twostars", "twostar", "queensper", "queensin":
		return scan.Stars
	}
	return ruleNamed(word)
}

// addRules adds those that the board lacks. An unknown name is kept, for [Board.Validate] to refuse.
func (b *Board) addRules(names ...string) {
	for _, name := range names {
		name = cmp.Or(ruleNamed(name), name)
		if !slices.Contains(b.Rules, name) && !scan.MeansNoRule(name) {
			b.Rules = append(b.Rules, name)
		}
	}
}

var (
	// starCount matches "2 stars", "2-star", "2★", "2 queens per row" and "stars: 2".
	starCount = scan.Pattern(`\b(\d\d?)[ -]?(?:stars?\b|★|queens (?:per|in each|in every)\b)|\bstars\W{1,3}(\d\d?)\b`)
	inDigits  = strings.NewReplacer("two", "2", "three", "3", "four", "4")
	// deniesTouching matches the usual rule.
	deniesTouching = scan.Pattern(`(?i)\b(no|not|non|never|without)\b[^.]{0,20}touching`)
)

// starsFlag ends the title of a board that the command has generated, before its number of stars.
const starsFlag = " --stars "

// applyRemarks follows the text near a board where it states a rule, and refuses the board where it may.
func (rd *reader) applyRemarks(b *Board) error {
	stated, unread, err := rd.Remarks(b.lacks, nil)
	for _, r := range stated {
		for _, rule := range r.Rules {
			switch stars := starsIn(r.Text); {
			case rule != scan.Stars:
				b.addRules(rule)
			case b.Stars != 0 && b.Stars != stars:
				return scan.At(r.Number, "%.60q does not fit a board with %s", r.Text, scan.Count(b.Stars, "star"))
			default:
				b.Stars = stars
			}
		}
	}
	b.Stars = cmp.Or(b.Stars, b.starsInName())
	return cmp.Or(err, rd.Refuse(unread, b.lacks))
}

// lacks reports whether a remark asks for a rule that the board has not got.
func (b *Board) lacks(r scan.Remark, rule string) bool {
	if rule != scan.Stars {
		return !b.Has(rule) && (rule != Touching || !deniesTouching().MatchString(r.Text))
	}
	stars := starsIn(r.Text)
	if r.Keyed {
		return stars > 0 && stars != b.Stars
	}
	// k stars that do not touch need 4k rows, so a larger number is a rating or a board's number.
	return b.Stars == 0 && stars > 1 && (4*stars <= b.Size || b.Has(Touching))
}

func (b *Board) starsInName() int {
	_, number, _ := strings.Cut(b.Name, starsFlag)
	stars, _ := strconv.Atoi(number) // 0 for any other name
	return stars
}

func starsIn(text string) int {
	count := starCount().FindStringSubmatch(inDigits.Replace(strings.ToLower(text)))
	if count == nil {
		return 0
	}
	stars, _ := strconv.Atoi(count[1] + count[2])
	return stars
}
