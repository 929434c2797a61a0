// Package fpuzzles reads and writes the JSON of f-puzzles: a grid of objects, and a key for each
// rule that holds true or a list of entries. Rows and columns count from 1, and R0C3 is the place
// above column 3.
package fpuzzles

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// An entry is one clue or decoration.
type entry struct {
	Cell       string     `json:"cell,omitempty"`
	Cells      []string   `json:"cells,omitempty"`
	CloneCells []string   `json:"cloneCells,omitempty"`
	Lines      [][]string `json:"lines,omitempty"`
	Direction  string     `json:"direction,omitempty"`
	Value      looseText  `json:"value,omitempty"`
	Values     []int      `json:"values,omitempty"`

	// Of a decoration:
	FromConstraint  string  `json:"fromConstraint,omitempty"`
	IsNewConstraint bool    `json:"isNewConstraint,omitempty"`
	IsLockout       bool    `json:"isLLConstraint,omitempty"`
	OutlineColour   string  `json:"outlineC,omitempty"`
	BaseColour      string  `json:"baseC,omitempty"`
	FontColour      string  `json:"fontC,omitempty"`
	Width           float64 `json:"width,omitempty"`
	Height          float64 `json:"height,omitempty"`
	Size            float64 `json:"size,omitempty"`
	Angle           float64 `json:"angle,omitempty"`
}

// looseText is a string that may have been written as a number.
type looseText string

func (t *looseText) UnmarshalJSON(data []byte) error {
	text := string(data)
	if data[0] == '"' || data[0] == 'n' {
		text = ""
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
	}
	*t = looseText(strings.TrimSpace(text))
	return nil
}

var directions = map[string][2]int{"UL": {-1, -1}, "UR": {-1, 1}, "DL": {1, -1}, "DR": {1, 1}}

var squarePattern = scan.Pattern(`^[Rr](\d{1,2})[Cc](\d{1,2})$`)

// ParseSquare reads a name such as R1C2 or R0C2, and counts from 0.
func ParseSquare(name string) (row, col int, err error) {
	numbers := squarePattern().FindStringSubmatch(strings.TrimSpace(name))
	if numbers == nil {
		return 0, 0, fmt.Errorf("%.40q is not a cell such as R1C2", name)
	}
	row, _ = strconv.Atoi(numbers[1])
	col, _ = strconv.Atoi(numbers[2])
	return row - 1, col - 1, nil
}

func parseCells(p *rules.Puzzle, names []string) ([]int, error) {
	var cells []int
	for _, name := range names {
		row, col, err := ParseSquare(name)
		if err != nil {
			return nil, err
		}
		if min(row, col) < 0 || max(row, col) >= p.Size {
			return nil, fmt.Errorf("%s is outside the grid", name)
		}
		cells = append(cells, row*p.Size+col)
	}
	return cells, nil
}

func squareName(row, col int) string { return fmt.Sprintf("R%dC%d", row+1, col+1) }

func cellNames(s rules.Site, cells []int) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = squareName(cell/s.Size, cell%s.Size)
	}
	return names
}
