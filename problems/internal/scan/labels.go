package scan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/whittle/whittle/problems/internal/grid"
)

// Regions is [Labels] for a grid that must have as many labels as rows.
func Regions(rows []Row) (regionOf []int, labels []string, err error) {
	regionOf, labels, err = Labels(rows, func(string) bool { return false })
	if err != nil || len(labels) == len(rows) {
		return regionOf, labels, err
	}
	line, suspect := rows[0].Number, ""
	sizes := make([]int, len(labels))
	for _, region := range regionOf {
		sizes[region]++
	}
	if lone := slices.Index(sizes, 1); len(labels) == len(rows)+1 && CountFunc(sizes, func(size int) bool { return size == 1 }) == 1 {
		cell := slices.Index(regionOf, lone)
		line, suspect = rows[cell/len(rows)].Number, fmt.Sprintf("; %.20q stands only at %s", labels[lone], grid.CellName(len(rows), cell))
	}
	return nil, nil, At(line, "a board of size %d needs %s, but this has %d: %.200q%s",
		len(rows), Count(len(rows), "region"), len(labels), strings.Join(labels, " "), suspect)
}

// Labels numbers the labels of a square grid in their natural order, A before B and 2 before 10.
// A cell that isGap accepts has no label, and the number -1.
func Labels(rows []Row, isGap func(cell string) bool) (regionOf []int, labels []string, err error) {
	met := map[string]int{} // the cells, numbered as they are met
	var names []string
	regionOf = make([]int, 0, len(rows)*len(rows))
	for r, row := range rows {
		for c, cell := range row.Cells {
			i, known := met[cell]
			if !known {
				if cell == "" && !isGap(cell) || strings.ContainsRune(cell, utf8.RuneError) {
					return nil, nil, At(row.Number, "%s has no label, or one that is not UTF-8", grid.SquareName(r, c))
				}
				i, met[cell], names = len(names), len(names), append(names, labelOf(cell))
			}
			regionOf = append(regionOf, i)
		}
	}
	naturally := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	labels = slices.Clone(names)
	slices.SortFunc(labels, naturally)
	labels = slices.DeleteFunc(slices.Compact(labels), isGap)
	regions := make([]int, len(names))
	for i, name := range names {
		region, found := slices.BinarySearchFunc(labels, name, naturally)
		if !found {
			region = -1
		}
		regions[i] = region
	}
	for cell, i := range regionOf {
		regionOf[cell] = regions[i]
	}
	return regionOf, labels, nil
}

// labelOf gives colour codes one letter case.
func labelOf(cell string) string {
	if strings.HasPrefix(cell, "#") && colourCode().MatchString(cell) {
		return strings.ToUpper(cell)
	}
	return cell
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
