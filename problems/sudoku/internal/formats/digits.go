package formats

import (
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// An alphabet says what a grid's single characters stand for.
type alphabet struct {
	zero    int // the value of 0, which is also added to the other digits; 0 makes it a blank
	a       int // the value of A, or 0 if letters are not digits
	xIsUsed bool
}

// alphabetOf chooses among 1–9, 1–9 then A–Z, 0–9 then A–Z, and A–Z.
func (rd *reader) alphabetOf(rows []scan.Row) (alphabet, error) {
	size := len(rows)
	if size <= 9 {
		return alphabet{}, nil
	}
	zeros, digits, blanks, lastLetter := 0, 0, 0, -1
	for _, cell := range scan.CellsOf(rows) {
		switch {
		case cell == "0":
			zeros++
		case isBlankCell(cell):
			blanks++
		case len(cell) > 1:
			if _, err := strconv.Atoi(cell); err == nil {
				return alphabet{}, nil
			}
		case isDigit(rune(cell[0])):
			digits++
		case isLetter(rune(cell[0])):
			lastLetter = max(lastLetter, letterIndex(rune(cell[0])))
		}
	}
	fromZero, fromOne := alphabet{zero: 1, a: 11, xIsUsed: size >= 34}, alphabet{a: 10, xIsUsed: size >= 33}
	needsOne := lastLetter+fromZero.a > size
	line := rows[0].Number
	switch {
	case lastLetter < 0 && (zeros == 0 || blanks == 0):
		return alphabet{}, nil
	case digits == 0 && lastLetter >= 0 && (needsOne || size != 16):
		if !needsOne {
			rd.Notef(line, "read A as 1, since the grid has no digits")
		}
		return alphabet{a: 1, xIsUsed: size >= 24}, nil
	case zeros > 0 && blanks > 0 && needsOne:
		return alphabet{}, scan.At(line, "the grid has both 0 and %c beside its blanks, which is one digit too many", 'A'+lastLetter)
	case zeros > 0 && blanks > 0 && lastLetter < 0:
		rd.Notef(line, "read 0 as the first digit, since other marks are the blanks")
		return fromZero, nil
	case needsOne || zeros > size && blanks == 0:
		return fromOne, nil
	case zeros > 0 && blanks == 0 && zeros < size:
		rd.Notef(line, "read 0 as a blank and A as 10")
		return fromOne, nil
	case zeros > 0:
		return fromZero, nil
	case size == 16:
		rd.Notef(line, "the grid has neither 0 nor G; read 0 to F as 1 to 16")
		return fromZero, nil
	}
	return fromOne, nil
}

// value returns the digit that a cell stands for, or 0 for a blank.
func (a alphabet) value(cell string) (int, bool) {
	if len(cell) == 1 {
		switch r := rune(cell[0]); {
		case isDigit(r):
			return int(r-'0') + a.zero, true
		case isLetter(r) && a.a > 0 && (a.xIsUsed || !isBlank(r)):
			return letterIndex(r) + a.a, true
		}
	}
	if isBlankCell(cell) {
		return 0, true
	}
	n, err := strconv.ParseUint(strings.TrimSuffix(cell, ".0"), 10, 16)
	return int(n), err == nil
}

// digits returns the givens of a square grid.
func (rd *reader) digits(rows []scan.Row) ([]int, error) {
	size := len(rows)
	if err := grid.CheckSize(size, rules.MinSize, rules.MaxSize); err != nil {
		return nil, err
	}
	alphabet, err := rd.alphabetOf(rows)
	if err != nil {
		return nil, err
	}
	givens := make([]int, 0, size*size)
	for r, row := range rows {
		for c, cell := range row.Cells {
			digit, ok := alphabet.value(cell)
			if !ok || digit > size {
				return nil, scan.At(row.Number, "%s holds %.20q, which is neither a blank nor a digit from 1 to %d", grid.SquareName(r, c), cell, size)
			}
			givens = append(givens, digit)
		}
	}
	return givens, nil
}
