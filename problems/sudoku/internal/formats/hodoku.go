package formats

import (
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

var (
	hodokuLine  = scan.Pattern(`^[\s"]*:\d{4}[-\w]*:[^:]*:([^:]*):`)
	placedDigit = scan.Pattern(`\+\d`)
)

// hodoku reads a line of HoDoKu's library format, ":technique:candidates:cells:" and
// then the steps of a solver. A digit after "+" was placed in play, and is not a given.
func (rd *reader) hodoku(line scan.Line) bool {
	if !strings.HasPrefix(strings.TrimLeft(line.Text, " \t\""), ":") {
		return false
	}
	parts := hodokuLine().FindStringSubmatch(line.Text)
	if parts == nil {
		return false
	}
	row := scan.Spell(line, placedDigit().ReplaceAllString(parts[1], "."))
	row.Title = rd.Take()
	rd.notePlayed(line, strings.Count(parts[1], "+"))
	rd.keepWords(line)
	rd.whole(row)
	return true
}
