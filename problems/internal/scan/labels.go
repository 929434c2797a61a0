package scan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/whittle/whittle/problems/internal/grid"
)

// Regions numbers the labels of a square grid in their natural order, A before
// B and 2 before 10. It fails unless there are as many labels as rows.
func Regions(rows []Row) (regionOf []int, labels []string, err error) {
	region := map[string]int{}
	for r, row := range rows {
		for c, label := range row.Cells {
			if strings.HasPrefix(label, "#") && colourCode().MatchString(label) {
				label = strings.ToUpper(label)
				row.Cells[c] = label
			}
			if label == "" || strings.ContainsRune(label, utf8.RuneError) {
				return nil, nil, At(row.Number, "%s has no label, or one that is not UTF-8", grid.SquareName(r, c))
			}
			region[label]++
		}
	}
	labels = slices.SortedFunc(maps.Keys(region), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	if len(labels) != len(rows) {
		line, suspect := rows[0].Number, ""
		lone := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return region[label] > 1 })
		for r, row := range rows {
			if len(lone) == 1 && len(labels) == len(rows)+1 && slices.Contains(row.Cells, lone[0]) {
				line, suspect = row.Number, fmt.Sprintf("; %.20q stands only at %s", lone[0], grid.SquareName(r, slices.Index(row.Cells, lone[0])))
			}
		}
		return nil, nil, At(line, "a board of size %d needs %s, but this has %d: %.200q%s",
			len(rows), Count(len(rows), "region"), len(labels), strings.Join(labels, " "), suspect)
	}
	for i, label := range labels {
		region[label] = i
	}
	regionOf = make([]int, 0, len(rows)*len(rows))
	for _, row := range rows {
		for _, label := range row.Cells {
			regionOf = append(regionOf, region[label])
		}
	}
	return regionOf, labels, nil
}

// Mark returns 'Q' for a way to write a queen, 'x' for a cross, '.' for an
// empty square, and 0 for anything else.
func Mark(cell string) byte {
	switch cell {
	case "Q", "q", "♛", "♕", "👑", "★", "⭐":
		return 'Q'
	case "x", "X", "×", "✗", "✕", "❌":
		return 'x'
	case ".", "", "_", "-", "·", "•", "□":
		return '.'
	}
	return 0
}

// QueensRule returns the name of the rule for queens that a word stands for, or "".
func QueensRule(word string) string {
	switch word {
	case "diagonals", "touching":
		return word
	case "antiknight":
		return "anti-knight"
	case "torus", "toroidal":
		return "torus"
	}
	return ""
}
