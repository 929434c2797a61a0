package sudoku

// A setter's file may have rules in words and loose drawings. Nothing tells whether those only
// describe the clues that were read, or add to them. This file decides when that cannot matter.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/whittle/whittle/problems/sudoku/internal/formats/fpuzzles"
	"github.com/whittle/whittle/search"
)

// Remarks are what a puzzle's file holds besides its givens and clues. JSON and links keep them.
type Remarks = struct {
	// Words are the setter's rules in words. A reader leaves them empty if it understood them all.
	Words string `json:"words,omitempty"`
	// Extras are the members of f-puzzles' JSON that state no known rule, such as loose drawings
	// and fog, as they were written.
	Extras map[string]json.RawMessage `json:"extras,omitempty"`
	// Solution, if set, has each cell's digit according to the file.
	Solution []int `json:"solution,omitempty"`
	// Decoration says that the words and the drawings add no rule to those that were read.
	Decoration bool `json:"decoration,omitempty"`
}

// Unread names the parts of the puzzle's file that may be rules, but that were not read as any,
// such as "the rules in words" and "2 drawn lines". It returns nil if they are marked as decoration.
func (p *Puzzle) Unread() []string {
	if p == nil || p.Remarks.Decoration {
		return nil
	}
	return fpuzzles.Unread(p.Remarks)
}

// An UnreadError says that there is no answer, because it might be another puzzle's.
type UnreadError struct {
	Unread []string // as [Puzzle.Unread] names them
	reason string
}

func (e *UnreadError) Error() string {
	return fmt.Sprintf("no verdict, since a rule may lie in what was not read (%s): %s",
		strings.Join(e.Unread, ", "), cmp.Or(e.reason, "without it, this may be another puzzle"))
}

// A Question is what is to be asked of a puzzle.
type Question int

// The questions.
const (
	AllSolutions Question = iota // how many there are, and which digits they have
	OneSolution                  // a solution, the steps to it, or their grade
)

// Settle returns the puzzle of which a question may be asked. That is p itself, unless it has
// [Puzzle.Unread] parts. Then it is a copy that takes them for decoration if they cannot change the
// answer, and otherwise the error is an [*UnreadError].
//
// A further rule can only take solutions away. So if the rules that were read leave exactly one,
// no other can be the setter's. But it may fall too, so for [AllSolutions] it must also be the file's
// own solution. If the file's solution breaks the rules that were read, nothing is answered.
func (p *Puzzle) Settle(ctx context.Context, q Question) (*Puzzle, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	unread := p.Unread()
	if unread == nil {
		return p, nil
	}
	if err := p.data().CheckSolution(); err != nil {
		return nil, &UnreadError{unread, err.Error()}
	}
	if q != OneSolution && len(p.Remarks.Solution) == 0 {
		return nil, &UnreadError{unread, "the file has no solution of its own to check against"}
	}
	settled := p.Clone()
	settled.Remarks.Decoration = true
	m, err := NewModel(settled)
	if err != nil {
		return nil, err
	}
	solver, err := search.NewContext(ctx, m.Model, search.Options{})
	if err != nil {
		return nil, err
	}
	switch result, err := solver.Check(ctx, m.Assumptions(settled)...); {
	case err != nil:
		return nil, err
	case result.Status == search.None:
		return nil, &UnreadError{unread, "nothing solves the rules that were read"}
	case result.Status != search.Unique:
		return nil, &UnreadError{unread, "the rules that were read leave several solutions"}
	}
	return settled, nil
}
