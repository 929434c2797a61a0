package verb

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/draw/console"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// Convert writes each puzzle, unsolved, in the job's format.
func Convert(ctx context.Context, j *Job) error {
	switch err := j.needTutored(); {
	case j.Format == "flatzinc" || err != nil && j.Format == "text": // the only text that there is for any problem
		return j.convertToFlatZinc(ctx)
	case err != nil:
		return fmt.Errorf("%w, unless the format is flatzinc", err)
	}
	return j.eachPuzzle(ctx, func(ctx context.Context, w *worker) {
		o := &w.outcome
		var text []byte
		w.attempt(ctx, func(ctx context.Context) (err error) {
			if j.Format == "pdf" {
				text, err = w.gradeForBooklet(ctx, o.puzzle.(problem.Tutored))
			} else {
				text, err = j.written(o.puzzle.(problem.Tutored))
			}
			return err
		})
		switch {
		case j.Format == "json" && o.invalid != nil:
			text = j.appendJSONTail(appendJSONHead(nil, o), o)
		case j.Format == "json":
			text = append(appendNotes(text[:len(text)-1], o), "}\n"...)
		case (j.Format == "line" || j.Format == "link") && o.invalid != nil:
			text = fmt.Appendln(nil, o.statusName())
		}
		w.write(text)
	})
}

// written returns a puzzle in the job's format. JSON has no line ending yet.
func (j *Job) written(puzzle problem.Tutored) ([]byte, error) {
	switch j.Format {
	case "line":
		return fmt.Appendln(nil, puzzle.Line()), nil
	case "svg":
		return appendPicture(nil, j.Format, draw.Scene{Title: puzzle.Name(), Board: puzzle.Board()})
	case "json":
		return puzzle.MarshalJSON()
	case "link":
		linked, ok := puzzle.(problem.Linked)
		if !ok {
			return nil, errors.New("only a Sudoku has a link")
		}
		link, err := linked.Link()
		if err != nil {
			return nil, err
		}
		return fmt.Appendln(nil, link), nil
	}
	if j.colour {
		board := puzzle.Board()
		if _, cages, others := problem.StoredClues(board.Variant); len(cages)+len(others)+len(board.Unread) == 0 { // a terminal has no room for those
			return fmt.Appendln(appendHeading(nil, puzzle.Name()), console.Grid(draw.Scene{Board: board}, true)), nil
		}
	}
	var text bytes.Buffer
	err := puzzle.Write(&text)
	return text.Bytes(), err
}
