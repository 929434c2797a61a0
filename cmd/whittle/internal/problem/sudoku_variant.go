package problem

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
)

// SplitRules returns the names in a list that has commas or spaces between them.
func SplitRules(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

// checkGridRules refuses a name that is none of Sudoku's rules of the whole grid.
func checkGridRules(names []string) error {
	for _, name := range names {
		p := sudoku.Puzzle{Size: 9, Givens: make([]int, 9*9), Clues: []sudoku.Clue{{Rule: name}}}
		if p.Validate() != nil {
			return fmt.Errorf("unknown rule %.40q: the rules are %s", name, strings.Join(sudoku.GridRules(), ", "))
		}
	}
	return nil
}

// RuleClues returns the settings' rules as a Sudoku holds them.
func (s Settings) RuleClues() (clues []sudoku.Clue) {
	for _, name := range s.Rules {
		clues = append(clues, sudoku.Clue{Rule: name})
	}
	return clues
}

// namedRules are those that checkpoints and the page's games hold by name. Their order is stored.
var namedRules = []string{"diagonal", "windoku", "anti-knight", "anti-king"}

// StoredClues divides a Sudoku's clues as checkpoints and the page's games hold them. Each cage has its sum.
func StoredClues(clues []sudoku.Clue) (named []string, cages, others []sudoku.Clue) {
	folded := strings.NewReplacer("-", "", "_", "").Replace
	has := make([]bool, len(namedRules))
	for _, c := range clues {
		switch i := slices.IndexFunc(namedRules, func(name string) bool { return strings.EqualFold(folded(name), folded(c.Rule)) }); {
		case i >= 0:
			has[i] = true
		case c.Rule == "cage" && len(c.Values) == 1:
			cages = append(cages, c)
		default:
			others = append(others, c)
		}
	}
	for i, name := range namedRules {
		if has[i] {
			named = append(named, name)
		}
	}
	return named, cages, others
}

func (p sudokuPuzzle) IsVariant() bool { return len(p.Clues) > 0 }

func (p sudokuPuzzle) Clash(ctx context.Context, moves []Fact) (Clash, error) {
	found, err := p.grid.Clash(ctx, playOf(moves))
	clash := Clash{Cells: found.Cells, Minimal: found.Minimal}
	for i, candidates := range [][]deduce.Candidate{found.Placed, found.Removed} {
		for _, c := range candidates {
			f := Fact{Cell: c.Cell, Value: c.Value, Not: i == 1}
			clash.Facts, clash.Names = append(clash.Facts, f), append(clash.Names, sayDigit(p.Size, f))
		}
	}
	clash.Names = append(clash.Names, found.Clues...)
	return clash, err
}

func playOf(moves []Fact) (play deduce.Play) {
	for _, f := range moves {
		if c := (deduce.Candidate{Cell: f.Cell, Value: f.Value}); f.Not {
			play.Removed = append(play.Removed, c)
		} else {
			play.Placed = append(play.Placed, c)
		}
	}
	return play
}

// Settle returns the puzzle to ask a question of, which is p unless its file has parts that were
// not read. If those could change the answer, the error is a [*sudoku.UnreadError]. Until it is
// settled, such a puzzle has no model.
func Settle[P Puzzle](ctx context.Context, p P, q sudoku.Question) (P, error) {
	s, ok := Puzzle(p).(sudokuPuzzle)
	if !ok || s.Unread() == nil {
		return p, nil
	}
	settled, err := s.Settle(ctx, q)
	if err != nil {
		return p, err
	}
	return Puzzle(sudokuPuzzle{settled}).(P), nil
}

// OwnSolution returns the solution that came in the puzzle's file, or nil.
func OwnSolution(p Puzzle) Answer {
	if s, ok := p.(sudokuPuzzle); ok {
		return s.Remarks.Solution
	}
	return nil
}
