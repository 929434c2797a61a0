package formats

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

var killerHeader = scan.Pattern(`(?i)(?:^|[\s,;"])(\d)x(\d):(\w*):(\w*):([^\s,;"]*)`)

// killer reads "3x3::k:" and then sum × 256 + cage for each cell, with ":" after
// each. "3x3:d:k:" adds the diagonals.
func killer(text string) (*rules.Puzzle, error) {
	if strings.Count(text, ":") < 3 {
		return nil, nil
	}
	parts := killerHeader().FindStringSubmatch(scan.Clean(text))
	if parts == nil {
		return nil, nil
	}
	boxA, boxB, rule, kind, body := parts[1], parts[2], strings.ToLower(parts[3]), strings.ToLower(parts[4]), parts[5]
	if knownRule := rule == "" || rule == "d"; kind != "k" || !knownRule {
		return nil, errors.New(`a killer line must start "3x3::k:", or "3x3:d:k:" with diagonals`)
	}
	if boxA != boxB {
		return nil, fmt.Errorf("%sx%s does not say which way the boxes lie; use JSON", boxA, boxB)
	}
	side := int(boxA[0] - '0')
	p := &rules.Puzzle{Size: side * side}
	if err := grid.CheckSize(p.Size, rules.MinSize, 16); err != nil { // a byte names the cage
		return nil, err
	}
	if rule == "d" {
		p.Add(rules.Clue{Rule: "diagonal"})
	}
	codes := strings.Split(strings.TrimSuffix(body, ":"), ":")
	p.Givens = make([]int, p.Size*p.Size)
	if len(codes) != len(p.Givens) {
		return nil, fmt.Errorf("the killer line has %s, not %d", scan.Count(len(codes), "cell"), len(p.Givens))
	}
	cageOf := map[uint64]int{}
	for cell, text := range codes {
		code, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return nil, fmt.Errorf("%s holds %.20q, which is not sum × 256 + cage", p.CellName(cell), text)
		}
		id, sum := code%256, int(code/256)
		if sum == 0 {
			continue
		}
		if _, known := cageOf[id]; !known {
			cageOf[id] = len(p.Clues)
			p.Add(rules.Cage(sum, nil))
		}
		cage := &p.Clues[cageOf[id]]
		if cage.Values[0] != sum {
			return nil, fmt.Errorf("%s gives its cage the sum %d, but an earlier cell gave %d", p.CellName(cell), sum, cage.Values[0])
		}
		cage.Cells = append(cage.Cells, cell)
	}
	return p, nil
}
