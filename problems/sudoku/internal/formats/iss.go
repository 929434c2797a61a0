package formats

import (
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/iss"
)

// iss reads a run of lines in the notation of Interactive Sudoku Solver.
func (rd *reader) iss(line scan.Line) bool {
	if !iss.Starts(line.Text) {
		return false
	}
	var run iss.Run
	var lines []scan.Line
	deliverEach := func(lines []scan.Line) {
		for _, line := range lines {
			p, err := iss.Parse(line.Text)
			rd.deliver(line, p, err)
		}
	}
	for next, ok := line, true; ok; next, ok = rd.Next() {
		if rd.headsNotation(next) || !run.Add(next.Text) {
			rd.Unread(next)
			break
		}
		if run.IsList() { // the latest line waits, since the next may go on with it
			deliverEach(lines)
			lines = lines[:0]
		}
		lines = append(lines, next)
		if run.MayEnd() && rd.Paused() {
			break
		}
	}
	switch text, err := run.Joined(); {
	case err != nil:
		rd.deliver(lines[0], nil, err)
	case text == "":
		deliverEach(lines)
	default:
		if len(lines) > 1 {
			rd.Notef(line.Number, "read %d lines as one puzzle", len(lines))
		}
		p, err := iss.Parse(text)
		rd.deliver(line, p, err)
	}
	return true
}

// headsNotation reports whether the line just read is a title above more of the notation.
func (rd *reader) headsNotation(line scan.Line) bool {
	return strings.TrimSpace(line.Text) != "" && iss.IsTitle(line.Text) && !rd.Paused() && iss.Starts(rd.Below().Text)
}
