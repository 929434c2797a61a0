package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/whittle/whittle/problems/internal/scan"
)

// A Rule is a kind of [Clue]. Its functions may be called from several goroutines at once.
type Rule struct {
	Name  string
	Title string // what players call a clue, if not the words of Name

	Shape        Shape
	Values       ValueKind
	ValueName    string             // what a setter is asked for, such as "sum"
	Usual        func(size int) int // if set, the value of a clue that gives none
	NeedsRegions bool               // it speaks of boxes or jigsaw regions
	Check        func(s Site) error // if set, what else a clue must pass

	Sentence  func(s Site) string // a clause that states the rule for players
	Constrain func(s *Statement)
}

// builtIn is the table of rules. Packages drawing, fpuzzles and iss have one each, by these names.
var builtIn = []*Rule{
	&fallingDiagonal, &risingDiagonal, &bothDiagonals, &windoku, &disjointGroups, &antiKnight, &antiKing, &nonConsecutive,
	&odd, &even, &pencilMarks, &maximum, &minimum, &columnIndex, &rowIndex, &boxIndex,
	&whiteDot, &blackDot, &negativeWhiteDot, &negativeBlackDot, &xMark, &vMark, &negativeXV, &greaterThan,
	&cage, &sum, &extraRegion, &quadruple, &clone,
	&thermometer, &slowThermometer, &whisper, &renban, &nabner, &palindrome, &betweenLine, &lockoutLine, &modularLine, &entropicLine,
	&arrow, &doubleArrow, &zipper, &regionSumLine,
	&littleKiller, &sandwich, &xSum, &skyscraper, &numberedRoom,
}

// byName has the built-in rules and users' own, each by its name and by that [scan.Folded].
var byName = func() *sync.Map {
	rules := new(sync.Map)
	for _, r := range builtIn {
		rules.Store(r.Name, r)
		rules.Store(scan.Folded(r.Name), r)
	}
	return rules
}()

// Register adds a user's rule.
func Register(r *Rule) error {
	if _, taken := byName.LoadOrStore(scan.Folded(r.Name), r); taken {
		return fmt.Errorf("there is already a rule named %q", r.Name)
	}
	byName.Store(r.Name, r)
	return nil
}

// Find returns the rule of a name in any letter case and punctuation, or nil.
func Find(name string) *Rule {
	found, ok := byName.Load(name)
	if !ok {
		found, _ = byName.Load(scan.Folded(name))
	}
	r, _ := found.(*Rule)
	return r
}

// Names lists the rules that pass a test, in alphabetical order.
func Names(test func(*Rule) bool) []string {
	var names []string
	for _, found := range byName.Range {
		if r := found.(*Rule); test(r) {
			names = append(names, r.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Unknown is the error for a name that is no rule's.
func Unknown(name string) error {
	return fmt.Errorf("unknown rule %.40q: the rules are %s", name, strings.Join(Names(func(*Rule) bool { return true }), ", "))
}

// Unsupported is the error for a rule that another program's file names.
func Unsupported(name string) error {
	return fmt.Errorf("unknown rule %.40q: without it, this would be another puzzle", name)
}

func (r *Rule) noun() string { return cmp.Or(r.Title, strings.ReplaceAll(r.Name, "-", " ")) }

// says makes a sentence that is the same for every clue.
func says(sentence string) func(Site) string { return func(Site) string { return sentence } }
