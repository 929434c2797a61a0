package rules

// The rules of numbers outside the grid.

import (
	"fmt"
)

var littleKiller = Rule{
	Name: "little-killer", Shape: Slant, Values: OneValue, ValueName: "sum",
	Sentence:  says("a number with an arrow outside the grid is the sum of that diagonal, where digits may repeat"),
	Constrain: func(s *Statement) { s.Sum(s.Cells, s.Values[0]) },
}

var sandwich = Rule{
	Name: "sandwich", Shape: RowOrColumn, Values: OneValue, ValueName: "sum",
	Sentence: func(s Site) string {
		return fmt.Sprint("a plain number beside a row or column is the sum of the digits between its 1 and its ", s.Size)
	},
	Check:     fitsAutomaton,
	Constrain: constrainSandwich,
}

func constrainSandwich(s *Statement) {
	type state struct {
		crust   int // the 1 or the highest digit, once one has been read
		filling partialSum
		closed  bool
	}
	reads(s, s.Cells, state{}, func(at state, digit int) (state, bool) {
		switch isCrust := digit == 1 || digit == s.Size; {
		case at.closed:
			return at, !isCrust
		case at.crust == 0 && isCrust:
			return state{crust: digit}, true
		case at.crust == 0:
			return at, true
		case isCrust:
			return state{closed: true}, digit != at.crust && at.filling.sum == s.Values[0]
		}
		filling, fresh := at.filling.plus(digit, s.Size)
		return state{crust: at.crust, filling: filling}, fresh && filling.sum <= min(s.Values[0], s.Size*s.Size)
	}, func(at state) bool { return at.closed })
}

var xSum = Rule{
	Name: "x-sum", Title: "X-sum", Shape: RowOrColumn, Values: OneValue, ValueName: "sum",
	Sentence:  says("a circled number beside the grid is the sum of the nearest X digits, where X is the nearest one"),
	Check:     fitsAutomaton,
	Constrain: constrainXSum,
}

func constrainXSum(s *Statement) {
	type state struct {
		left int // cells still to add
		partialSum
		done bool
	}
	reads(s, s.Cells, state{}, func(at state, digit int) (state, bool) {
		if at.done {
			return at, true
		}
		if at.left == 0 {
			at.left = digit
		}
		sum, fresh := at.plus(digit, s.Size)
		left, short := at.left-1, s.Values[0]-sum.sum
		if left == 0 {
			return state{done: true}, fresh && short == 0
		}
		return state{left: left, partialSum: sum}, fresh && short >= left && short <= left*s.Size
	}, func(at state) bool { return at.done })
}

var skyscraper = Rule{
	Name: "skyscraper", Title: "skyscraper clue", Shape: RowOrColumn, Values: OneValue, ValueName: "count",
	Sentence: says("a boxed number beside the grid counts the digits, seen from there, that are greater than all before them"),
	Check:    fitsAutomaton,
	Constrain: func(s *Statement) {
		type view struct{ passed, tallest, seen int }
		reads(s, s.Cells, view{}, func(v view, digit int) (view, bool) {
			v.passed++
			if digit > v.tallest {
				return view{v.passed, digit, v.seen + 1}, v.seen < s.Values[0]
			}
			// Digits differ, so only so many can hide behind the tallest.
			return v, digit < v.tallest && v.passed <= v.tallest
		}, func(v view) bool { return v.tallest == s.Size && v.seen == s.Values[0] })
	},
}

var numberedRoom = Rule{
	Name: "numbered-room", Shape: RowOrColumn, Values: OneValue, ValueName: "digit",
	Sentence:  says("a digit in a diamond beside the grid stands in the Xth cell from there, where X is the nearest digit"),
	Constrain: func(s *Statement) { s.points(s.Cells[0], s.Cells, s.Values[0]) },
	Check:     SomeDigits.check,
}
