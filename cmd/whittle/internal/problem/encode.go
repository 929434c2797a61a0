package problem

import (
	"slices"
	"strconv"
)

// Answers are encoded by hand, into the caller's buffer, because a batch prints
// one every few microseconds.

func appendInt(dst []byte, n int) []byte {
	if uint(n) < 10 {
		return append(dst, byte('0'+n))
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

func appendInts(dst []byte, numbers []int, separator byte) []byte {
	for i, n := range numbers {
		if i > 0 {
			dst = append(dst, separator)
		}
		dst = appendInt(dst, n)
	}
	return dst
}

func appendJSONInts(dst []byte, numbers []int) []byte {
	return append(appendInts(append(dst, '['), numbers, ','), ']')
}

// A rowForm is what stands before, between and after rows of "Q" and ".".
type rowForm struct{ before, between, after string }

var (
	textRows = rowForm{"", "\n", "\n"}
	lineRows = rowForm{"", ",", ""}
	jsonRows = rowForm{`["`, `","`, `"]`}
)

// appendQueens draws a board with a queen on each of the cells.
func (form rowForm) appendQueens(dst []byte, size int, cells []int) []byte {
	stride := size + len(form.between)
	dst = append(slices.Grow(dst, size*stride), form.before...)
	start := len(dst)
	for row := range size {
		if row > 0 {
			dst = append(dst, form.between...)
		}
		for range size {
			dst = append(dst, '.')
		}
	}
	for _, cell := range cells {
		dst[start+cell/size*stride+cell%size] = 'Q'
	}
	return append(dst, form.after...)
}

func queenFacts(cells []int) []Fact {
	facts := make([]Fact, len(cells))
	for i, cell := range cells {
		facts[i].Cell = cell
	}
	return facts
}
