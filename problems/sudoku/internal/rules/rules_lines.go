package rules

// The rules of lines that compare digits.

import (
	"errors"
	"fmt"
)

var thermometer = Rule{
	Name: "thermometer", Shape: Path,
	Sentence: says("digits rise along a grey thermometer from its bulb"),
	Constrain: func(s *Statement) {
		for i, cell := range s.Cells[1:] {
			s.less(s.Cells[i], cell)
		}
	},
}

var slowThermometer = Rule{
	Name: "slow-thermometer", Shape: Path,
	Sentence:  says("digits rise or stay the same along a blue thermometer from its bulb"),
	Constrain: func(s *Statement) { s.neighbours(func(x, y int) bool { return x <= y }) },
}

var whisper = Rule{
	Name: "whisper", Shape: Path, Values: OneValue, ValueName: "least difference", Usual: halfTheDigits,
	Sentence: func(s Site) string {
		if s.Values[0] == halfTheDigits(s.Size) {
			return fmt.Sprint("neighbours on a green line differ by at least ", s.Values[0])
		}
		return "neighbours on a numbered green line differ by at least its number"
	},
	Constrain: func(s *Statement) { s.neighbours(func(x, y int) bool { return gap(x, y) >= s.Values[0] }) },
}

func halfTheDigits(size int) int { return (size + 1) / 2 }

var renban = Rule{
	Name: "renban", Shape: Path,
	Sentence: says("a purple line holds a run of consecutive digits, in any order"),
	Check:    fitsDigits,
	Constrain: func(s *Statement) {
		cells := Distinct(s.Cells)
		s.Differ(cells...)
		s.allPairs(cells, func(x, y int) bool { return x != y && gap(x, y) < len(cells) })
	},
}

var nabner = Rule{
	Name: "nabner", Shape: Path,
	Sentence:  says("no two digits anywhere on a yellow line are the same or consecutive"),
	Check:     fitsDigits,
	Constrain: func(s *Statement) { s.allPairs(Distinct(s.Cells), func(x, y int) bool { return gap(x, y) > 1 }) },
}

var palindrome = Rule{
	Name: "palindrome", Shape: Path,
	Sentence: says("a plain grey line reads the same from both ends"),
	Constrain: func(s *Statement) {
		for i := range len(s.Cells) / 2 {
			s.same(s.Cells[i], s.Cells[len(s.Cells)-1-i])
		}
	},
}

var betweenLine = Rule{
	Name: "between-line", Shape: Path,
	Sentence: says("the digits on a grey line with two circles lie strictly between those in the circles"),
	Check:    hasEnds,
	Constrain: func(s *Statement) {
		if len(s.Cells) > 2 {
			s.againstEnds(0, func(low, digit, high int) bool { return low < digit && digit < high })
		}
	},
}

var lockoutLine = Rule{
	Name: "lockout-line", Shape: Path, Values: OneValue, ValueName: "least difference", Usual: func(size int) int { return size / 2 },
	Sentence: func(s Site) string {
		return fmt.Sprintf("two joined diamonds differ by at least %d, and the digits on their line lie outside that range", s.Values[0])
	},
	Check: hasEnds,
	Constrain: func(s *Statement) {
		s.againstEnds(s.Values[0], func(low, digit, high int) bool { return digit < low || digit > high })
	},
}

func hasEnds(s Site) error {
	if len(s.Cells) < 2 {
		return errors.New("it needs two ends")
	}
	return fitsAutomaton(s)
}

// againstEnds demands that a line's ends are some way apart, and that each digit
// between them passes a test against the lower and the higher.
func (s *Statement) againstEnds(apart int, fits func(low, digit, high int) bool) {
	type ends struct{ low, high int }
	last := len(s.Cells) - 1
	reads(s, append([]int{s.Cells[last]}, s.Cells[:last]...), ends{}, func(e ends, digit int) (ends, bool) {
		switch {
		case e.low == 0:
			return ends{low: digit}, true
		case e.high == 0:
			return ends{min(e.low, digit), max(e.low, digit)}, gap(e.low, digit) >= apart
		}
		return e, fits(e.low, digit, e.high)
	}, func(ends) bool { return true })
}

var modularLine = Rule{
	Name: "modular-line", Shape: Path, Values: OneValue, ValueName: "modulus", Usual: func(int) int { return 3 },
	Sentence: func(s Site) string {
		return fmt.Sprintf("any %d successive digits on a teal line leave different remainders when divided by %[1]d", s.Values[0])
	},
	Check: func(s Site) error {
		return demand(s.Values[0] >= 1 && s.Values[0] <= s.Size, "its modulus must be from 1 to %d", s.Size)
	},
	Constrain: func(s *Statement) { s.cycles(s.Values[0], func(digit int) int { return digit % s.Values[0] }) },
}

var entropicLine = Rule{
	Name: "entropic-line", Shape: Path,
	Sentence: func(s Site) string {
		low := lowDigits(s.Size)
		return fmt.Sprintf("any three successive digits on a peach line are a low one (up to %d), a high one (from %d) and a middle one", low, s.Size+1-low)
	},
	Constrain: func(s *Statement) {
		low := lowDigits(s.Size)
		s.cycles(3, func(digit int) int {
			switch {
			case digit <= low:
				return 0
			case digit <= s.Size-low:
				return 1
			}
			return 2
		})
	},
}

// lowDigits returns how many digits are low. As many are high.
func lowDigits(size int) int { return (size + 1) / 3 }

// cycles demands that successive digits go round some classes, always in the same order.
func (s *Statement) cycles(classes int, class func(digit int) int) {
	for i, a := range s.Cells {
		for j, b := range s.Cells[i+1 : min(len(s.Cells), i+1+classes)] {
			s.Pair(a, b, func(x, y int) bool { return (class(x) == class(y)) == (j+1 == classes) })
		}
	}
}
