package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// Saving a game. No Sudoku format that the command reads has a place for moves, so
// they follow the puzzle as comments, which only the page takes up again.

const (
	movesHeading  = "# moves:"
	pencilHeading = "# pencil marks:"
	rubbedHeading = "# rubbed out:"
)

type savedFile struct {
	Text string `json:"text"`
}

type saving struct {
	Board  board
	Format string // one of the command's for the bare puzzle, or "" for the game
}

// save answers with a picture, or with text that read, and the command, read back.
func save(ctx context.Context, q saving) (savedFile, error) {
	b := &q.Board
	p, err := b.tutored(ctx)
	if err != nil {
		return savedFile{}, err
	}
	var text strings.Builder
	switch linked, hasLink := p.(problem.Linked); {
	case q.Format == "line":
		return savedFile{p.Line()}, nil
	case q.Format == "json":
		object, err := p.MarshalJSON()
		return savedFile{string(object)}, err
	case q.Format == "link" && hasLink:
		link, err := linked.Link()
		return savedFile{link}, err
	case q.Format == "svg":
		var sheet draw.Sheet
		_, err = sheet.Write(draw.Picture(draw.Scene{Title: b.Name, Board: p.Board()}))
		err = errors.Join(err, sheet.Print(&text))
	case q.Format == "" || q.Format == "text":
		err = p.Write(&text)
	default:
		err = fmt.Errorf("this puzzle cannot be written as %.40q", q.Format)
	}
	if q.Format == "" && b.kind().Digits {
		b.writeDigits(&text, movesHeading, slices.Collect(slices.Chunk(b.Marks, 1)))
		b.writeDigits(&text, pencilHeading, b.Notes)
		b.writeDigits(&text, rubbedHeading, b.Rubbed)
	}
	return savedFile{text.String()}, err
}

// writeDigits writes each cell's digits as --place takes them, a line for each row that has any.
func (b *board) writeDigits(text *strings.Builder, heading string, byCell [][]int) {
	rows := make([][]string, len(byCell)/b.Size+1)
	for cell, digits := range byCell {
		for _, digit := range digits {
			if row := cell / b.Size; digit > 0 {
				rows[row] = append(rows[row], fmt.Sprintf("r%dc%d=%d", row+1, cell%b.Size+1, digit))
			}
		}
	}
	for _, moves := range rows {
		if len(moves) > 0 {
			fmt.Fprintln(text, heading, strings.Join(moves, " "))
		}
	}
}

// resume puts on a file's one Sudoku the game that save wrote under it.
func resume(ctx context.Context, boards []*board, file []byte) error {
	b := boards[0]
	if len(boards) > 1 || !b.kind().Digits {
		return nil
	}
	p, err := b.puzzle(ctx)
	if err != nil {
		return err
	}
	moves, notes := b.readDigits(p, file, movesHeading), b.readDigits(p, file, pencilHeading)
	if moves == nil && notes == nil {
		return nil
	}
	b.Marks, b.Notes, b.Rubbed = make([]int, b.cells()), notes, b.readDigits(p, file, rubbedHeading)
	for cell, digits := range moves {
		if len(digits) > 0 {
			b.Marks[cell] = digits[len(digits)-1]
		}
	}
	return nil
}

// readDigits is the inverse of writeDigits. It returns nil if there are none.
func (b *board) readDigits(p problem.Puzzle, file []byte, heading string) (byCell [][]int) {
	for line := range bytes.Lines(file) {
		moves, found := bytes.CutPrefix(line, []byte(heading))
		if !found {
			continue
		}
		for move := range bytes.FieldsSeq(moves) {
			f, err := p.ParsePlace(string(move))
			if err != nil || f.Not { // someone's own comment
				continue
			}
			if byCell == nil {
				byCell = make([][]int, b.cells())
			}
			if !slices.Contains(byCell[f.Cell], f.Value) {
				byCell[f.Cell] = append(byCell[f.Cell], f.Value)
			}
		}
	}
	return byCell
}
