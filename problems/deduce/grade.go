package deduce

import (
	"fmt"
	"strings"
)

// A Grade says how hard the hardest technique that a puzzle needs is.
type Grade int

// The grades, from the easiest.
const (
	AnyGrade Grade = iota // asks a generator for whichever grade comes
	Easy                  // singles and arithmetic
	Medium                // locked candidates and totals
	Hard                  // subsets and fish
	Expert                // sums, combinations, wings and colouring
	Master                // chains and contradictions
	Extreme               // cases or trial
)

var gradeNames = [...]string{"any", "easy", "medium", "hard", "expert", "master", "extreme"}

// String returns the grade's name in lower case.
func (g Grade) String() string {
	if g < AnyGrade || g > Extreme {
		return fmt.Sprintf("Grade(%d)", int(g))
	}
	return gradeNames[g]
}

// MarshalText returns the grade's name, so that JSON shows it as a word.
func (g Grade) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText sets the grade from its name, in any letter case.
func (g *Grade) UnmarshalText(text []byte) error {
	for i, name := range gradeNames {
		if strings.EqualFold(strings.TrimSpace(string(text)), name) {
			*g = Grade(i)
			return nil
		}
	}
	return fmt.Errorf("unknown difficulty %q: choose from %s", text, strings.Join(gradeNames[:], ", "))
}

// A Rating sums up the path from the clues to the solution.
type Rating struct {
	Grade  Grade
	Counts map[Technique]int // the number of steps by each technique that was used
	Rules  map[string]int    // and the number that have each of [Step.Rules]; nil if none has any
}
