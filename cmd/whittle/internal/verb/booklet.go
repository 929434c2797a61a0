package verb

import (
	"context"
	"errors"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/draw/booklet"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

var errBinaryOnTerminal = errors.New("a PDF is not for a terminal: send it to a file, as with > puzzles.pdf")

// gradeForBooklet grades and solves a puzzle, and draws it. One that has no single solution is drawn without.
func (w *worker) gradeForBooklet(ctx context.Context, puzzle problem.Tutored) ([]byte, error) {
	if !draw.Fits(puzzle.Board()) {
		return nil, errTooLargeToDraw
	}
	o := &w.outcome
	settled, err := problem.Settle(ctx, puzzle, sudoku.OneSolution)
	if err == nil {
		o.rating, err = settled.Rate(ctx)
	}
	if err == nil {
		err = w.searcher.solve(ctx, settled, o)
		w.compareWithFile(o)
	}
	o.fail(err)
	if len(o.answers) == 0 {
		w.note("%s: printed without a solution: %s", o.name, bookletGrade(o))
	}
	return bookletPicture(o)
}

// bookletPicture draws an outcome's puzzle, with its grade and any answer.
func bookletPicture(o *outcome) ([]byte, error) {
	scene := draw.Scene{Title: problem.Title(o.puzzle), Board: o.puzzle.Board()}
	if len(o.answers) > 0 {
		scene.Facts = o.puzzle.Facts(o.answers[0])
	}
	return booklet.Picture(scene, bookletGrade(o))
}

func bookletGrade(o *outcome) string {
	switch {
	case len(o.answers) > 0:
		return o.rating.Grade.String()
	case o.status == search.None:
		return "no solution"
	case o.status == search.Multiple:
		return "several solutions"
	case o.stopped != "":
		return o.stopped
	}
	return "not checked"
}

// printSheet writes the pictures of a batch as one document.
func (j *Job) printSheet(sheet *draw.Sheet) error {
	if j.Format != "pdf" {
		return sheet.Print(j.Stdout)
	}
	lacking, err := booklet.Print(j.Stdout, sheet.Pictures(), j.Paper)
	if len(lacking) > 0 {
		j.note("the booklet's font has Latin, Greek and Cyrillic letters, but not %.20s: each is printed as �", string(lacking))
	}
	return err
}
