package verb

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/draw/console"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/search"
)

// Hint gives the next deductions for each puzzle, after the game in gameInput if there is one.
func Hint(ctx context.Context, j *Job, gameInput string) error {
	if j.Kind.NewGenerator == nil && j.Kind.Name != "model" {
		return fmt.Errorf("hint works on sudoku, queens and model, not on %s", j.Kind.Name)
	}
	if j.Kind.NewGenerator == nil && gameInput != "" {
		return errors.New("--game takes a grid: give a model's values so far with --place")
	}
	game, err := j.readOne(ctx, "--game", gameInput)
	if err != nil {
		return err
	}
	return j.eachPuzzle(ctx, func(ctx context.Context, w *worker) {
		h := &hinter{worker: w}
		w.attempt(ctx, func(ctx context.Context) error { return h.walk(ctx, game) })
		h.end()
	})
}

// readOne returns the one puzzle that a flag names, or nil without that flag.
func (j *Job) readOne(ctx context.Context, flag, input string) (only problem.Puzzle, err error) {
	if input == "" {
		return nil, nil
	}
	for puzzle, err := range j.source.Read(ctx, input, func() {}, func(n problems.Note) { j.note("%v", n) }) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		if only != nil {
			return nil, fmt.Errorf("%s must be one grid, not several", flag)
		}
		only = puzzle
	}
	return only, nil
}

// A hinter gives the hints for one puzzle.
type hinter struct {
	*worker
	board *problem.Board
	facts []problem.Fact // on the board now, besides its clues
	steps int64
	open  []byte // the last step's JSON, until it is known whether the path ends there
}

func (h *hinter) walk(ctx context.Context, game problem.Puzzle) (err error) {
	o, began := &h.outcome, time.Now()
	h.board = o.puzzle.Board()
	h.facts, err = h.played(game)
	if err != nil {
		return err
	}
	for step, err := range o.puzzle.(problem.Hinted).Hints(ctx, slices.Clone(h.facts)) {
		o.work.Time = time.Since(began)
		if err != nil {
			o.status = search.Unknown
			return err
		}
		o.status = search.Solved
		h.steps++
		h.print(step)
		if h.steps == h.wanted() {
			return nil
		}
	}
	o.status, o.complete = search.Solved, true
	return nil
}

// played returns the entries of the game that are not clues, and then the moves.
func (h *hinter) played(soFar problem.Puzzle) ([]problem.Fact, error) {
	moves, err := parseMoves(h.outcome.puzzle, h.Places)
	if err != nil || soFar == nil {
		return moves, err
	}
	game := soFar.Board()
	if game.Size != h.board.Size {
		return nil, fmt.Errorf("the puzzle has %d rows, but --game has %d", h.board.Size, game.Size)
	}
	entries := slices.DeleteFunc(slices.Clone(game.Clues), func(f problem.Fact) bool { return slices.Contains(h.board.Clues, f) })
	return append(entries, moves...), nil
}

func candidateFacts(candidates []deduce.Candidate, not bool) []problem.Fact {
	facts := make([]problem.Fact, len(candidates))
	for i, c := range candidates {
		facts[i] = problem.Fact{Cell: c.Cell, Value: c.Value, Not: not}
	}
	return facts
}

// apply makes a step on the board, and returns the scene that shows it.
func (h *hinter) apply(step deduce.Step) draw.Scene {
	scene := draw.Scene{Title: fmt.Sprintf("%s: step %d, %s", h.outcome.name, h.steps, step.Technique), Board: h.board, Because: step.Because}
	for _, f := range slices.Concat(candidateFacts(step.Place, false), candidateFacts(step.Remove, true)) {
		isOpposite := func(old problem.Fact) bool { return old == problem.Fact{Cell: f.Cell, Value: f.Value, Not: !f.Not} }
		h.board.Clues = slices.DeleteFunc(h.board.Clues, isOpposite) // a wrong mark of the game so far
		h.facts = append(slices.DeleteFunc(h.facts, isOpposite), f)
		scene.Focus = append(scene.Focus, f.Cell)
	}
	scene.Facts = h.facts
	return scene
}

func (h *hinter) print(step deduce.Step) {
	o, scene := &h.outcome, h.apply(step)
	var text []byte
	switch h.Format {
	case "json":
		h.closeStep(&outcome{work: o.work})
		text = appendField(appendField(appendJSONHead(nil, o), "step", h.steps), "technique", step.Technique.String())
		text = appendField(appendField(text, "text", step.Text), "place", jsonFacts(h.board, candidateFacts(step.Place, false)))
		text = appendField(text, "remove", jsonFacts(h.board, candidateFacts(step.Remove, false)))
		text = appendField(text, "because", h.jsonCells(step.Because))
		if step.Cites != nil {
			text = appendField(text, "cites", step.Cites)
		}
		if step.Rules != nil {
			text = appendField(text, "rules", step.Rules)
		}
		h.open, o.notes = appendNotes(text, o), nil
		return
	case "svg":
		scene.Caption = step.Text
		text = draw.Picture(scene)
	case "line":
		text = fmt.Appendln(nil, draw.Plain(step.Text))
	default:
		if h.steps == 1 {
			text = appendHeading(nil, o.name)
		}
		if h.wanted() == 1 {
			text = fmt.Appendf(text, "%s\n\n%s", draw.Plain(step.Text), h.show(scene))
		} else {
			text = fmt.Appendf(text, "%d. %s\n", h.steps, draw.Plain(step.Text))
		}
	}
	h.write(text)
}

// jsonCells lists cells, or a model's variables, without values.
func (h *hinter) jsonCells(cells []int) []jsonFact {
	list := make([]jsonFact, len(cells))
	for i, cell := range cells {
		if h.board.Domains != nil {
			list[i].Variable = h.board.Names[cell]
		} else {
			list[i].Row, list[i].Column = cell/h.board.Size+1, cell%h.board.Size+1
		}
	}
	return list
}

// show returns the board, or the values that a model's variables have been given.
func (h *hinter) show(scene draw.Scene) string {
	if h.board.Domains == nil {
		return console.Grid(scene, h.colour)
	}
	var text strings.Builder
	for _, f := range slices.SortedFunc(slices.Values(scene.Facts), func(a, b problem.Fact) int { return a.Cell - b.Cell }) {
		if !f.Not {
			fmt.Fprintln(&text, draw.Plain(h.board.Names[f.Cell]+" = "+h.board.Label(f.Cell, f.Value)))
		}
	}
	return text.String()
}

// closeStep prints the step that is waiting, if any, with o's closing fields.
func (h *hinter) closeStep(o *outcome) {
	if h.open != nil {
		h.write(h.appendJSONTail(h.open, o))
		h.open = nil
	}
}

// end says why there is no hint, or no more, and shows where a path has led.
func (h *hinter) end() {
	o := &h.outcome
	ending := ""
	switch {
	case o.invalid != nil:
	case o.status != search.Solved:
		ending = h.verdict(o)
	case h.steps == 0:
		ending = "nothing is left to do"
	}
	h.closeStep(&outcome{work: o.work, complete: o.complete && o.status == search.Solved})
	if h.Stats && o.invalid == nil && h.Format != "json" {
		h.note("%s: %s", o.name, h.sayWork(o))
	}
	switch {
	case h.Format == "json" && o.invalid != nil:
		h.write(h.appendJSONTail(appendJSONHead(nil, o), o))
	case h.Format == "json" && ending != "":
		h.write(h.appendJSONTail(appendField(appendJSONHead(nil, o), "text", ending), o))
	case h.Format == "svg" && ending != "":
		h.write(draw.Picture(draw.Scene{Title: o.name + ": " + ending, Board: h.board, Facts: h.facts}))
	case h.Format == "line" && (ending != "" || o.invalid != nil):
		fmt.Fprintln(h.out, o.statusName())
	case h.Format != "text" || o.invalid != nil:
	case ending != "":
		fmt.Fprintf(h.out, "# %s: %s\n\n", draw.Plain(o.name), ending)
	case h.wanted() == 1:
		fmt.Fprintln(h.out)
	default:
		fmt.Fprintf(h.out, "\n%s\n", h.show(draw.Scene{Board: h.board, Facts: h.facts}))
	}
}
