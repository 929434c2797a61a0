package deduce

import (
	"errors"
	"fmt"
	"strings"
)

// Only a puzzle with exactly one solution has hints and a grade.
var (
	// ErrNoSolution reports a puzzle whose clues cannot all hold.
	ErrNoSolution = errors.New("the puzzle has no solution")
	// ErrMultipleSolutions reports a puzzle that logic alone cannot finish.
	ErrMultipleSolutions = errors.New("the puzzle has more than one solution")
)

// ErrGaveUp reports that a generator used up its attempts without finding a
// puzzle of the kind asked for. Such a puzzle may still exist.
var ErrGaveUp = errors.New("gave up")

// A Candidate is a mark that a cell might hold.
type Candidate struct {
	Cell  int // row*Size + column, counted from 0
	Value int // a digit, or 0 for the puzzle's only kind of mark, such as a queen
}

// Play is what a player has done so far, right or wrong. The zero Play is a
// fresh board.
type Play struct {
	Placed  []Candidate // digits written, queens set down
	Removed []Candidate // pencil marks struck out, cells crossed
}

// A Step is one deduction. Place and Remove always agree with the solution.
// What a placed mark rules out directly, such as the rest of its row, goes
// without saying and is not listed.
type Step struct {
	Technique Technique
	Text      string      // the argument in plain words
	Place     []Candidate // what must be so
	Remove    []Candidate // what cannot be so
	Because   []int       // the cells that the argument rests on
	Rules     []string    // the Kind of each [Rule] and [Unit] that it rests on
	// Cites names the clues and units from which the step follows, given the pencil marks.
	// It is empty if the step needs none, or rests on the whole puzzle.
	Cites []string
}

// A Technique is a kind of deduction.
type Technique int

// The techniques, in the order in which they are tried.
const (
	// Mistake corrects a wrong entry or a wrong cross.
	Mistake Technique = iota + 1
	// Single fills a unit that has just as many places as it needs marks.
	Single
	// Arithmetic applies one further rule on its own, such as a cage's sum.
	Arithmetic
	// Locked removes candidates that would leave a unit with no room.
	Locked
	// Total applies a rule worked out from others, such as killer's "rule of 45".
	Total
	// Subset finds k units confined to k others: pairs, triples and so on.
	Subset
	// Fish is a subset on a single digit: X-wing, swordfish and so on.
	Fish
	// Sums applies a total over several rows, columns, boxes and clues.
	Sums
	// Combination removes a candidate that would leave a clue nearby no combination.
	Combination
	// Wing is an alternating chain of at most three strong links: XY-wing, skyscraper and so on.
	Wing
	// Colouring is a chain on one digit, through units that have just two places for it.
	Colouring
	// Chain is any longer alternating inference chain.
	Chain
	// Contradiction removes a candidate after which singles and clues fail.
	Contradiction
	// Bounds applies a sum of clues and units that the pencil marks can only just make.
	Bounds
	// Cases removes a candidate that a few clues and units rule out in every case.
	Cases
	// Trial is a step that cites more than eight clues and units, or rests on the whole puzzle.
	Trial
)

var techniques = [...]struct {
	name  string
	grade Grade
}{
	Mistake:       {"mistake", Easy},
	Single:        {"single", Easy},
	Arithmetic:    {"arithmetic", Easy},
	Locked:        {"locked", Medium},
	Total:         {"total", Medium},
	Subset:        {"subset", Hard},
	Fish:          {"fish", Hard},
	Sums:          {"sums", Expert},
	Combination:   {"combination", Expert},
	Wing:          {"wing", Expert},
	Colouring:     {"colouring", Expert},
	Chain:         {"chain", Master},
	Contradiction: {"contradiction", Master},
	Bounds:        {"bounds", Master},
	Cases:         {"cases", Extreme},
	Trial:         {"trial", Extreme},
}

// String returns the technique's name as one word in lower case.
func (t Technique) String() string {
	if t < Mistake || t > Trial {
		return fmt.Sprintf("Technique(%d)", int(t))
	}
	return techniques[t].name
}

// MarshalText returns the technique's name, so that JSON shows it as a word.
func (t Technique) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText sets the technique from its name, in any letter case.
func (t *Technique) UnmarshalText(text []byte) error {
	for known := Mistake; known <= Trial; known++ {
		if strings.EqualFold(strings.TrimSpace(string(text)), known.String()) {
			*t = known
			return nil
		}
	}
	return fmt.Errorf("unknown technique %.40q", text)
}
