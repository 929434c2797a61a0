package queens

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/whittle/whittle/problems/internal/chess"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
)

// The built-in rules, for [Board.Rules].
const (
	Diagonals    = chess.Diagonals    // queens attack along whole diagonals, as in chess
	AntiKnight   = chess.AntiKnight   // no two are a knight's move apart
	Torus        = chess.Torus        // touching, diagonals and knight's moves wrap round the edges
	Touching     = chess.Touching     // queens may touch
	SpareRegions = chess.SpareRegions // a region may hold fewer queens than a row, so there may be any number of regions
)

// A Rule is a variant of the puzzle.
type Rule struct {
	// Name is how a board, JSON and a line "rules: ..." refer to it.
	Name string
	// Sentence states it for players as a clause: "no two may share a diagonal".
	Sentence string
	// Groups says what it demands. It must not depend on the board's Regions or Marks, which the
	// generator changes, and may be called from several goroutines at once.
	Groups func(b *Board) []Group
}

// A Group is a set of cells that hold a number of queens.
type Group struct {
	Name   string // what a hint calls it, such as "the long diagonal"
	Cells  []int
	Queens int  // at least 1
	AtMost bool // there may be fewer
}

var registry = struct {
	sync.RWMutex
	rules []Rule
}{rules: []Rule{
	{Diagonals, "no two may share a diagonal", nil},
	{AntiKnight, chess.KnightSentence, nil},
	{Torus, chess.TorusSentence, nil},
	{Touching, "they may touch", nil},
	{SpareRegions, "a region may stay empty", nil},
}}

// Register adds a rule of your own. From then on boards and files may name it, and models, hints
// and the generator follow it. Names that differ only in letter case or punctuation are the same.
func Register(r Rule) error {
	if scan.Folded(r.Name) == "" || r.Sentence == "" || r.Groups == nil {
		return errors.New("a rule needs a Name, a Sentence and a Groups function")
	}
	registry.Lock()
	defer registry.Unlock()
	if slices.ContainsFunc(registry.rules, func(known Rule) bool { return known.isCalled(r.Name) }) {
		return fmt.Errorf("there is already a rule named %q", r.Name)
	}
	registry.rules = append(registry.rules, r)
	return nil
}

func (r Rule) isCalled(name string) bool {
	return r.Name == chess.Named(name) || scan.Folded(r.Name) == scan.Folded(name)
}

func allRules() []Rule {
	registry.RLock()
	defer registry.RUnlock()
	return slices.Clone(registry.rules)
}

func namesOf(rules []Rule) (names []string) {
	for _, r := range rules {
		names = append(names, r.Name)
	}
	return names
}

// RuleNames lists the rules, the built-in ones first.
func RuleNames() []string { return namesOf(allRules()) }

// ruleNamed returns a rule's own spelling of its name, or "".
func ruleNamed(name string) string {
	if builtIn := chess.Named(name); builtIn != "" {
		return builtIn
	}
	registry.RLock()
	defer registry.RUnlock()
	for _, r := range registry.rules {
		if r.Groups != nil && r.isCalled(name) {
			return r.Name
		}
	}
	return ""
}

// Has reports whether the board has a rule.
func (b *Board) Has(rule string) bool { return slices.ContainsFunc(b.Rules, Rule{Name: rule}.isCalled) }

// rules returns the board's rules once each, in a fixed order.
func (b *Board) rules() []Rule {
	if len(b.Rules) == 0 {
		return nil
	}
	return slices.DeleteFunc(allRules(), func(r Rule) bool { return !b.Has(r.Name) })
}

// Sentences states all the board's rules for players.
func (b *Board) Sentences() []string {
	what := "one queen"
	if b.PerUnit() > 1 {
		what = scan.Count(b.PerUnit(), b.mark())
	}
	sentences := []string{"Put " + what + " in each row, column and region."}
	if b.Has(SpareRegions) {
		sentences[0] = "Put " + what + " in each row and column, and no more than that in any region."
	}
	if _, queens, ok := b.blanks(); ok && queens == 0 {
		sentences = append(sentences, "Cells with no colour are in no region, and so stay empty.")
	} else if ok {
		sentences = append(sentences, "Cells with no colour are in no region, and so hold "+scan.Count(queens, b.mark())+" in all.")
	} else if slices.Contains(b.Regions, NoRegion) {
		sentences = append(sentences, "Cells with no colour are in no region.")
	}
	if !b.Has(Touching) {
		sentences = append(sentences, "No two may touch, even at a corner.")
	}
	for _, r := range b.rules() {
		sentences = append(sentences, chess.Sentence(r.Sentence))
	}
	return sentences
}

// A ruledGroup is a group and the rule that makes it.
type ruledGroup struct {
	Group
	rule Rule
}

// groups returns what the board's rules add to its units and to the 2×2 blocks inside its edges.
func (b *Board) groups() (all []ruledGroup, err error) {
	for _, r := range b.rules() {
		groups := b.attacks(r.Name)
		if r.Groups != nil {
			groups = r.Groups(b)
		}
		for _, g := range groups {
			g.Cells = slices.Compact(slices.Sorted(slices.Values(g.Cells)))
			if g.Name == "" || g.Queens < 1 || len(g.Cells) == 0 || g.Cells[0] < 0 || g.Cells[len(g.Cells)-1] >= b.Size*b.Size {
				return nil, fmt.Errorf("a group of the rule %q needs a name, cells on the board, and at least 1 queen", r.Name)
			}
			all = append(all, ruledGroup{g, r})
		}
	}
	return all, nil
}

// attacks returns the groups in which a built-in rule allows one queen.
func (b *Board) attacks(rule string) (groups []Group) {
	n, wraps := b.Size, b.Has(Torus)
	// add takes the cells that lie at the given steps from a square.
	add := func(name string, row, col int, steps ...[2]int) {
		var cells []int
		for _, step := range steps {
			if r, c := row+step[0], col+step[1]; wraps || r < n && c >= 0 && c < n {
				cells = append(cells, r%n*n+(c+2*n)%n)
			}
		}
		if len(cells) > 1 {
			groups = append(groups, Group{name, cells, 1, true})
		}
	}
	var falling, rising [][2]int
	for i := range n {
		falling, rising = append(falling, [2]int{i, i}), append(rising, [2]int{i, -i})
	}
	for cell := range n * n {
		switch row, col := cell/n, cell%n; rule {
		case Diagonals:
			if row == 0 || col == 0 && !wraps {
				add("they share a diagonal", row, col, falling...)
			}
			if row == 0 || col == n-1 && !wraps {
				add("they share a diagonal", row, col, rising...)
			}
		case AntiKnight:
			for _, move := range chess.KnightMoves {
				add("they are a knight's move apart", row, col, [2]int{}, move)
			}
		case Torus:
			if max(row, col) == n-1 && !b.Has(Touching) {
				add("they touch across the edge", row, col, [2]int{}, [2]int{0, 1}, [2]int{1, 0}, [2]int{1, 1})
			}
		}
	}
	return groups
}

// blocks returns the 2×2 blocks that hold at most one queen. Cells touch just when one holds both.
func (b *Board) blocks() [][]int {
	if b.Has(Touching) {
		return nil
	}
	blocks := make([][]int, 0, b.Size*b.Size)
	for row := range b.Size - 1 {
		for col := range b.Size - 1 {
			blocks = append(blocks, grid.Block(b.Size, row, col, 2, 2))
		}
	}
	return blocks
}
