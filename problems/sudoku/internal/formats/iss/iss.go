// Package iss reads the notation of Interactive Sudoku Solver: items that each start with a dot,
// and hold a name and arguments with tildes between, as in .Thermo~R1C1~R1C2.~R5C5_7. Givens have no name.
package iss

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Parse reads one puzzle, which may not be valid.
func Parse(text string) (*rules.Puzzle, error) {
	text = compact(text)
	if !strings.HasPrefix(text, ".") {
		return nil, errors.New("it is not in Interactive Sudoku Solver's notation, which starts with a dot")
	}
	if strings.Count(text, ".") > rules.MaxClues {
		return nil, fmt.Errorf("there are more than the limit of %d clues", rules.MaxClues)
	}
	var layout, clues [][]string
	for _, item := range strings.Split(text, ".")[1:] {
		words := strings.Split(item, "~")
		words[0] = cmp.Or(words[0], "Given")
		if slices.Contains([]string{"Shape", "NoBoxes", "Jigsaw"}, words[0]) {
			layout = append(layout, words)
		} else {
			clues = append(clues, words)
		}
	}
	p, err := emptyGrid(layout)
	if err != nil {
		return nil, err
	}
	for _, words := range clues {
		if err := readItem(p, words); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// emptyGrid makes the empty grid that the items Shape, NoBoxes and Jigsaw describe.
func emptyGrid(items [][]string) (*rules.Puzzle, error) {
	size, boxes := 0, true
	var maps []string
	for _, words := range items {
		switch last := words[len(words)-1]; words[0] {
		case "NoBoxes":
			boxes = false
		case "Jigsaw":
			maps = append(maps, last)
		default:
			shape := strings.Join(words[1:], "~")
			rows, _, _ := strings.Cut(shape, "x")
			n, _ := strconv.Atoi(rows)
			plain := rows + "x" + rows
			if !slices.Contains([]string{plain, plain + "~" + rows, plain + "~1-" + rows}, shape) || n < rules.MinSize || n > maxSize {
				return nil, fmt.Errorf("the shape %.40q is not a square of size %d to %d with digits from 1", shape, rules.MinSize, maxSize)
			}
			if size != 0 && size != n {
				return nil, errors.New("there are two shapes")
			}
			size = n
		}
	}
	p := rules.Blank(cmp.Or(size, defaultSize))
	if rows, _ := p.Box(); rows == 0 || !boxes {
		p.Regions, boxes = p.RowRegions(), false
	}
	for i, labels := range maps {
		if len(labels) != len(p.Givens) {
			return nil, fmt.Errorf("the jigsaw has %d cells, not %d", len(labels), len(p.Givens))
		}
		pieces, rest := rules.Pieces(p.Size, []byte(labels))
		if len(rest) > 1 { // one label may stand for the cells that are in no piece
			return nil, fmt.Errorf("the jigsaw's pieces must have %d cells each", p.Size)
		}
		p.AddPieces(pieces, !boxes && i == 0)
	}
	return p, nil
}

const defaultSize = 9

// maxSize is the last row that one digit or letter can name.
const maxSize = 35

// parseClue sorts arguments into cells and numbers.
func parseClue(p *rules.Puzzle, args []string) (rules.Clue, error) {
	var c rules.Clue
	for _, arg := range args {
		if number, err := strconv.Atoi(arg); err == nil {
			c.Values = append(c.Values, number)
			continue
		}
		name := strings.ToUpper(arg)
		if len(name) != 4 || name[0] != 'R' || name[2] != 'C' || index(p, name[1:2]) < 0 || index(p, name[3:]) < 0 {
			return c, fmt.Errorf("%.40q is neither a number nor a cell of the grid", arg)
		}
		c.Cells = append(c.Cells, index(p, name[1:2])*p.Size+index(p, name[3:]))
	}
	return c, nil
}

// index reads a row or column, which past 9 is a letter. It returns -1 for any other text.
func index(p *rules.Puzzle, text string) int {
	number, err := strconv.ParseInt(text, maxSize+1, 8)
	if err != nil || number < 1 || int(number) > p.Size {
		return -1
	}
	return int(number) - 1
}

// readShape reads the arguments that are usual for a rule's shape.
func readShape(p *rules.Puzzle, r *rules.Rule, args []string) ([]rules.Clue, error) {
	if r.Shape == rules.RowOrColumn {
		return readOutside(p, args)
	}
	c, err := parseClue(p, args)
	if err != nil || r.Shape != rules.Domino {
		return []rules.Clue{c}, err
	}
	if len(c.Cells) > rules.MaxClueCells {
		return nil, fmt.Errorf("it is past the limit of %d cells", rules.MaxClueCells)
	}
	// The item stands for every two of its cells that share a side, the earlier first.
	var clues []rules.Clue
	for i, a := range c.Cells {
		for j, b := range c.Cells[i+1:] {
			isNew := slices.Index(c.Cells, a) == i && slices.Index(c.Cells, b) == i+1+j
			if rules.Adjacent(p.Size, a, b) && isNew {
				clues = append(clues, rules.Clue{Cells: []int{a, b}, Values: c.Values})
			}
		}
	}
	if clues == nil {
		return nil, errors.New("no two of its cells share a side")
	}
	return clues, nil
}

// readOutside reads a row or column, such as R3, and the numbers before and after it.
func readOutside(p *rules.Puzzle, args []string) ([]rules.Clue, error) {
	if len(args) < 2 || len(args) > 3 || len(args[0]) != 2 || strings.IndexAny(args[0], "RrCc") != 0 || index(p, args[0][1:]) < 0 {
		return nil, errors.New("it needs a row or column of the grid, and a number")
	}
	var clues []rules.Clue
	for end, arg := range args[1:] {
		if arg == "" {
			continue
		}
		value, err := strconv.Atoi(arg)
		if err != nil {
			return nil, fmt.Errorf("%.40q is not a number", arg)
		}
		cells := rules.Ray(p.Size, 0, index(p, args[0][1:]), 1, 0)
		if strings.EqualFold(args[0][:1], "R") {
			cells = rules.Ray(p.Size, index(p, args[0][1:]), 0, 0, 1)
		}
		if end == 1 {
			slices.Reverse(cells)
		}
		clues = append(clues, rules.Clue{Cells: cells, Values: []int{value}})
	}
	return clues, nil
}
