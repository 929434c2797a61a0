package formats

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

var sumoCueCell = scan.Pattern(`([=+])(\d{1,2})(?:J(\d))?`)

// sumoCue reads "SumoCueV1", then "D" if the diagonals count, and then an entry for each cell.
// "=SUM" starts a cage, "+CELL" joins the cage of an earlier cell, and "JREGION" may follow either.
// A given is a cage of one cell, and a sum of 0 is no cage.
func sumoCue(text string) (*rules.Puzzle, error) {
	body, ok := strings.CutPrefix(strings.Trim(text, " \t,;\""), "SumoCueV1")
	if !ok {
		return nil, nil
	}
	body = strings.Join(strings.Fields(scan.Clean(body)), "")
	const size = 9
	p := &rules.Puzzle{Size: size, Givens: make([]int, size*size)}
	body, diagonal := strings.CutPrefix(body, "D")
	if diagonal {
		p.Add(rules.Clue{Rule: "diagonal"})
	}
	if rest := sumoCueCell().ReplaceAllString(body, ""); rest != "" {
		return nil, fmt.Errorf("the SumoCue line has %.20q, which is not part of a cell", rest)
	}
	entries := sumoCueCell().FindAllStringSubmatch(body, -1)
	if len(entries) != len(p.Givens) {
		return nil, fmt.Errorf("the SumoCue line has %s, not %d", scan.Count(len(entries), "cell"), len(p.Givens))
	}
	var cages []rules.Clue
	cageOf := make([]int, len(entries))
	for cell, entry := range entries {
		number, _ := strconv.Atoi(entry[2])
		switch {
		case entry[1] == "=":
			cageOf[cell], cages = len(cages), append(cages, rules.Cage(number, nil))
		case number < cell:
			cageOf[cell] = cageOf[number]
		default:
			return nil, fmt.Errorf("%s joins the cage of cell %d, which does not come before it", p.CellName(cell), number)
		}
		cages[cageOf[cell]].Cells = append(cages[cageOf[cell]].Cells, cell)
		if region, err := strconv.Atoi(entry[3]); err == nil {
			p.Regions = append(p.Regions, region)
		}
	}
	for _, cage := range cages {
		if len(cage.Cells) == 1 {
			p.Givens[cage.Cells[0]] = cage.Values[0]
		} else if cage.Values[0] > 0 {
			p.Add(cage)
		}
	}
	return p, nil
}
