package api

// What the Play view asks about a game: the verdict on its puzzle, its mistakes
// and the next hint.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

type game struct {
	Board  board
	Struck []candidate // what the pencil marks leave out
}

func (b *board) tutored(ctx context.Context) (problem.Tutored, error) {
	p, err := b.puzzle(ctx)
	if err != nil {
		return nil, err
	}
	tutored, ok := p.(problem.Tutored)
	if !ok {
		return nil, errors.New("only Queens and Sudoku can be played")
	}
	return tutored, nil
}

// split returns the bare puzzle and the moves made on it.
func (g game) split(ctx context.Context) (problem.Tutored, []problem.Fact, error) {
	b := g.Board
	if _, err := b.tutored(ctx); err != nil {
		return nil, nil, err
	}
	moves, err := b.facts(g.Struck)
	if err != nil {
		return nil, nil, err
	}
	for i := range moves {
		moves[i].Not = true
	}
	for cell, mark := range b.Marks {
		if mark != 0 {
			move := b.fact(b.candidate(problem.Fact{Cell: cell, Value: mark}))
			move.Not = mark == crossed
			moves = append(moves, move)
		}
	}
	b.Marks = nil
	p, err := b.tutored(ctx)
	return p, moves, err
}

// A referee has searched a game's bare puzzle for two solutions.
type referee struct {
	search.Result
	puzzle problem.Tutored
	moves  []problem.Fact
	model  *problem.Model
	solver *search.Solver
}

func newReferee(ctx context.Context, g game, q sudoku.Question) (r referee, err error) {
	r.puzzle, r.moves, err = g.split(ctx)
	if err != nil {
		return r, err
	}
	r.puzzle, err = problem.Settle(ctx, r.puzzle, q)
	if err != nil {
		return r, err
	}
	r.model, err = r.puzzle.Model(problem.Purpose{})
	if err != nil {
		return r, err
	}
	r.solver, err = search.NewContext(ctx, r.model.CSP, search.Options{})
	if err != nil {
		return r, err
	}
	r.Result, err = r.solver.Check(ctx, r.model.Assumptions(r.puzzle)...)
	return r, err
}

func (r referee) facts(s csp.Solution) []problem.Fact { return r.puzzle.Facts(r.model.Answer(s)) }

// clash returns the cells of some clues and moves that cannot all be right.
func (r referee) clash(ctx context.Context, moves []problem.Fact) (cells []int, err error) {
	assumed := r.model.Assumptions(r.puzzle)
	for _, move := range moves {
		assumed = append(assumed, r.model.Literal(move))
	}
	clashing, err := r.solver.ConflictingAssumptions(ctx, assumed...)
	for _, l := range clashing {
		if f, ok := problem.FactOf(r.model, l); ok {
			cells = append(cells, f.Cell)
		}
	}
	return cells, err
}

// extrasTime bounds the work on what a verdict can do without.
const extrasTime = 2 * time.Second

type verdict struct {
	Status string `json:"status"`
	Text   string `json:"text"`
	Cells  []int  `json:"cells,omitempty"` // where two solutions differ, or clues clash
	Stars  int    `json:"stars,omitempty"` // another number of them, with which it has one solution
}

// judge tells whether the puzzle, without the game so far, has one solution.
func judge(ctx context.Context, g game) (verdict, error) {
	r, err := newReferee(ctx, g, sudoku.AllSolutions)
	if err != nil {
		return verdict{}, err
	}
	v := verdict{Status: r.Status.String()}
	switch r.Status {
	case search.Unique:
		v.Text = "Exactly one solution."
		// The verdict must not wait for a slow grade.
		ctx, cancel := context.WithTimeout(ctx, extrasTime)
		defer cancel()
		if rating, err := r.puzzle.Rate(ctx); err == nil {
			v.Text += fmt.Sprintf(" Difficulty: %s.", rating.Grade)
		}
	case search.Multiple:
		v.Text = "More than one solution: two differ in the outlined cells."
		one, other := r.facts(r.Solution), r.facts(r.Other)
		for _, f := range slices.Concat(one, other) {
			if slices.Contains(one, f) != slices.Contains(other, f) {
				v.Cells = append(v.Cells, f.Cell)
			}
		}
	default:
		v.Text = "No solution."
		ctx, cancel := context.WithTimeout(ctx, extrasTime)
		defer cancel()
		if variant := problem.VariantOf(r.puzzle); variant != nil {
			v.blame(ctx, variant)
		} else if cells, err := r.clash(ctx, nil); err == nil && len(cells) > 0 {
			v.Text, v.Cells = "No solution: the hatched clues clash.", cells
		}
	}
	if r.Status != search.Unique && g.Board.Stars > 0 {
		v.Stars = starsThatSuit(ctx, g.Board)
	}
	return v, nil
}

// blame adds the givens, lines and dots that clash, if they are found in time.
func (v *verdict) blame(ctx context.Context, p problem.Variant) {
	const fewNames = 4
	clash, err := p.Clash(ctx, nil)
	if err != nil {
		return
	}
	v.Cells = clash.Cells
	for _, f := range clash.Facts {
		v.Cells = append(v.Cells, f.Cell)
	}
	switch names := clash.Names; {
	case len(names) == 1:
		v.Text = fmt.Sprintf("No solution: %s cannot hold.", names[0])
	case len(names) > 1 && len(names) <= fewNames:
		v.Text = fmt.Sprintf("No solution: %s clashes with %s.", names[0], strings.Join(names[1:], " and "))
	case len(v.Cells) > 0:
		v.Text = "No solution: the hatched clues clash."
	}
}

// starsThatSuit returns another number of stars with which a board has exactly one
// solution, or 0. Neither a screenshot nor a plain grid says how many are meant.
func starsThatSuit(ctx context.Context, b board) int {
	ctx, cancel := context.WithTimeout(ctx, extrasTime)
	defer cancel()
	for stars := 1; stars <= max(1, b.Size/4); stars++ {
		other := b
		other.Stars = stars
		if stars == b.Stars {
			continue
		}
		if r, err := newReferee(ctx, game{Board: other}, sudoku.AllSolutions); err == nil && r.Status == search.Unique {
			return stars
		}
	}
	return 0
}

// advice is a hint, or a review of the game.
type advice struct {
	Text   string `json:"text"`
	Tone   string `json:"tone,omitempty"`
	Solved bool   `json:"solved,omitempty"`
	Wrong  []int  `json:"wrong,omitempty"`

	Technique deduce.Technique `json:"technique,omitempty"`
	Place     []candidate      `json:"place,omitempty"`
	Remove    []candidate      `json:"remove,omitempty"`
	Because   []int            `json:"because,omitempty"`
	RuledOut  []int            `json:"ruledOut,omitempty"` // by the queens placed, which a hint takes as read
	Pencil    map[int][]int    `json:"pencil,omitempty"`   // by cell, the digits that the hint speaks of
}

var solved = advice{Text: "Solved. Well done!", Tone: "good", Solved: true}

// review finds the moves that are wrong.
func review(ctx context.Context, g game) (advice, error) {
	r, err := newReferee(ctx, g, sudoku.OneSolution)
	if err != nil {
		return advice{}, err
	}
	if r.Status == search.None {
		return advice{}, deduce.ErrNoSolution
	}
	solution := r.facts(r.Solution)
	if r.Status == search.Multiple {
		// No one move need be wrong, but some may be together.
		cells, err := r.clash(ctx, r.moves)
		if !errors.Is(err, search.ErrSolvable) {
			return advice{Text: "The hatched cells cannot all be right.", Tone: "bad", Wrong: cells}, err
		}
	} else if wrong := cellsAgainst(solution, r.moves); len(wrong) == 1 {
		return advice{Text: "The hatched cell is wrong.", Tone: "bad", Wrong: wrong}, nil
	} else if len(wrong) > 1 {
		return advice{Text: fmt.Sprintf("The %d hatched cells are wrong.", len(wrong)), Tone: "bad", Wrong: wrong}, nil
	}
	filled := map[int]bool{}
	for _, f := range slices.Concat(r.puzzle.Board().Clues, r.moves) {
		if !f.Not {
			filled[f.Cell] = true
		}
	}
	if left := len(solution) - len(filled); left > 0 {
		return advice{Text: fmt.Sprintf("No mistakes so far, and %d to go.", left), Tone: "good"}, nil
	}
	return solved, nil
}

// cellsAgainst returns the cells in which some move disagrees with the solution.
func cellsAgainst(solution, moves []problem.Fact) (cells []int) {
	for _, move := range moves {
		if slices.Contains(solution, problem.Fact{Cell: move.Cell, Value: move.Value}) == move.Not {
			cells = append(cells, move.Cell)
		}
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}

func hint(ctx context.Context, g game) (advice, error) {
	p, moves, err := g.split(ctx)
	if err != nil {
		return advice{}, err
	}
	b := &g.Board
	idsOf := func(list []deduce.Candidate) (ids []candidate) {
		for _, c := range list {
			ids = append(ids, b.candidate(problem.Fact{Cell: c.Cell, Value: c.Value}))
		}
		return ids
	}
	for step, err := range p.Hints(ctx, moves) {
		if errors.Is(err, deduce.ErrNoSolution) || errors.Is(err, deduce.ErrMultipleSolutions) {
			return advice{Text: fmt.Sprintf("There are no hints, because %v.", err), Tone: "warn"}, nil
		}
		a := advice{Text: step.Text, Technique: step.Technique, Place: idsOf(step.Place), Remove: idsOf(step.Remove), Because: step.Because}
		if b.kind().Digits && len(step.Remove) > 0 && step.Technique != deduce.Mistake {
			a.Pencil = b.pencilMarks(p.Units(), step)
		}
		if queens, ok := p.(problem.Crossed); ok && step.Technique != deduce.Mistake {
			a.RuledOut = queens.RuledOut(moves)
		}
		return a, err
	}
	return solved, nil
}

// pencilMarks lists, for each cell in a step, the digits that no peer holds yet. A
// player who has written no pencil marks could not follow the step otherwise.
func (b *board) pencilMarks(units []problems.Unit, step deduce.Step) map[int][]int {
	cells := slices.Clone(step.Because)
	for _, c := range step.Remove {
		cells = append(cells, c.Cell)
	}
	pencil := map[int][]int{}
	for _, cell := range cells {
		var digits []int
		for digit := 1; digit <= b.Size; digit++ {
			holds := func(peer int) bool { return b.Givens[peer] == digit || len(b.Marks) > 0 && b.Marks[peer] == digit }
			taken := func(u problems.Unit) bool {
				return slices.Contains(u.Cells, cell) && slices.ContainsFunc(u.Cells, holds)
			}
			if !slices.ContainsFunc(units, taken) {
				digits = append(digits, digit)
			}
		}
		pencil[cell] = digits
	}
	return pencil
}
