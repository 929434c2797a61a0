package formats

import (
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// sadman passes over the sections that follow "[Puzzle]" in a game saved by SadMan Sudoku.
func (rd *reader) sadman(line scan.Line) bool {
	name := strings.Trim(line.Text, " \t,;\"")
	if !strings.HasPrefix(name, "[") {
		return false
	}
	switch strings.ToLower(name) {
	case "[puzzle]":
		rd.sectioned = true
	case "[state]", "[solution]", "[pencilmarks]", "[colours]", "[colors]":
		if rd.sectioned {
			rd.End()
			rd.Notef(line.Number, "skipped the section %s, of %s; only the puzzle is read", name, scan.Count(rd.skipSection(), "row"))
			return true
		}
	}
	return false
}

// skipSection reads up to the next section or comment, or to a blank line that leaves no grid unfinished.
func (rd *reader) skipSection() (rows int) {
	size := 0
	for line := range rd.Lines() {
		text := strings.Trim(line.Text, " \t\"")
		if strings.HasPrefix(text, "[") || strings.HasPrefix(text, "#") || text == "" && rows > 0 && rows >= size {
			rd.Unread(line)
			break
		}
		if text == "" || scan.IsFrame(text) {
			continue
		}
		if split := rd.Rows(line); rows == 0 && len(split) == 1 {
			size = len(split[0].Cells)
		}
		rows++
	}
	return rows
}
