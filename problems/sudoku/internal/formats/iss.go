package formats

import (
	"regexp"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/iss"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// issLine matches a line with an argument, or of names alone, which no row of letters and dots is.
var issLine = regexp.MustCompile(`^(\.[A-Z][A-Za-z]*)*\.([A-Z][A-Za-z]*)?~|^(\.[A-Z][a-z]{1,}[A-Z]?[a-z]{3,}[A-Za-z]*)+$`)

func isISS(text string) bool { return strings.HasPrefix(text, ".") && issLine.MatchString(text) }

// issText returns a line without the spaces and a spreadsheet's marks round it.
func issText(line scan.Line) string { return strings.Trim(line.Text, " \t\u00a0\",;") }

// iss reads one puzzle from a line, or from a run of lines that have one item each.
func (rd *reader) iss(line scan.Line) bool {
	text := issText(line)
	if !isISS(text) {
		return false
	}
	lines := []scan.Line{line}
	isOneItem := func(text string) bool { return strings.Count(text, ".") == 1 }
	for isOneItem(text) && len(lines) <= rules.MaxClues {
		next, ok := rd.Next()
		more := issText(next)
		// A line of givens after another starts the next puzzle of a list.
		if !ok || !isISS(more) || !isOneItem(more) || isWholeGivens(text) && isWholeGivens(more) {
			if ok {
				rd.Unread(next)
			}
			break
		}
		lines, text = append(lines, next), more
	}
	var whole strings.Builder
	for _, line := range lines {
		whole.WriteString(issText(line))
	}
	if len(lines) > 1 {
		rd.Notef(line.Number, "read %d lines, which have one item each, as one puzzle", len(lines))
	}
	p, err := iss.Parse(whole.String())
	rd.deliver(line, p, err)
	return true
}

func isWholeGivens(item string) bool {
	return strings.HasPrefix(item, ".~") && strings.Count(item, "~") > 1
}
