package problem

import (
	"slices"
	"strconv"
)

// Answers are encoded by hand, into the caller's buffer, because a batch prints
// one every few microseconds.

// A Form is a way to write an answer.
type Form int

// The forms.
const (
	Text Form = iota // rows that each end in a newline
	Line             // one line without its end
	JSON             // one member of "solutions"
)

func appendInt(dst []byte, n int) []byte {
	if uint(n) < 10 {
		return append(dst, byte('0'+n))
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

var listEnds = [...]string{Text: "\n", Line: "", JSON: "]"}

func (f Form) appendInts(dst []byte, numbers []int) []byte {
	separator := byte(' ')
	if f == JSON {
		dst, separator = append(dst, '['), ','
	}
	for i, n := range numbers {
		if i > 0 {
			dst = append(dst, separator)
		}
		dst = appendInt(dst, n)
	}
	return append(dst, listEnds[f]...)
}

// queenRows is what stands before, between and after rows of "Q" and ".".
var queenRows = [...]struct{ before, between, after string }{
	Text: {"", "\n", "\n"},
	Line: {"", ",", ""},
	JSON: {`["`, `","`, `"]`},
}

// appendQueens draws a board with a queen on each of the cells.
func (f Form) appendQueens(dst []byte, size int, cells []int) []byte {
	form := queenRows[f]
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
