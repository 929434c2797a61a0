package verb

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
)

// Candidates lists, for each puzzle, the values that occur in some solution.
func Candidates(ctx context.Context, j *Job) error {
	return j.answerEach(ctx, func(ctx context.Context, w *worker, puzzle problem.Puzzle) error {
		o, s, began := &w.outcome, w.searcher, time.Now()
		defer func() { o.work.Time = time.Since(began) }()
		if err := s.loadAll(ctx, puzzle, o); err != nil {
			o.status = search.Unknown
			return err
		}
		choices, status, err := problem.Candidates(ctx, s.model, s.solver, s.assume)
		o.status, o.complete = status, err == nil
		o.candidates = &candidates{puzzle.Board(), choices, s.model.Words}
		return err
	})
}

// candidates are what is possible on a board.
type candidates struct {
	board   *problem.Board
	choices []problem.Choice
	words   problem.Words
}

func (c *candidates) names(choice problem.Choice) []string {
	names := make([]string, len(choice.Facts))
	for i, f := range choice.Facts {
		names[i] = c.words.Value(f)
	}
	return names
}

// cell writes a cell's digits, or whether a queen can stand there.
func (c *candidates) cell(values []int) string {
	switch {
	case len(values) == 0:
		return "."
	case c.board.Digits == 0:
		return "Q"
	case c.board.Digits > 9:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ",")
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", "")
}

// lines returns a grid's rows, aligned if asked, or else a line for each variable.
func (c *candidates) lines(aligned bool) []string {
	var lines []string
	n := c.board.Size
	if n == 0 {
		for _, choice := range c.choices {
			lines = append(lines, draw.Plain(c.words.Var(choice.Var)+": "+strings.Join(c.names(choice), " ")))
		}
		return lines
	}
	cells, widths := make([]string, n*n), make([]int, n)
	for cell, values := range problem.ByCell(c.choices, n*n) {
		cells[cell] = c.cell(values)
		if aligned {
			widths[cell%n] = max(widths[cell%n], len(cells[cell]))
		}
	}
	for row := range slices.Chunk(cells, n) {
		for column, text := range row[:n-1] {
			row[column] += strings.Repeat(" ", max(0, widths[column]-len(text)))
		}
		lines = append(lines, strings.Join(row, " "))
	}
	return lines
}

func (c *candidates) line() string {
	if c.board.Size == 0 {
		return strings.Join(c.lines(false), "; ")
	}
	return strings.Join(c.lines(false), " ")
}

// appendJSON adds a Sudoku's rows, the squares where a queen can stand, or each variable's values.
func (c *candidates) appendJSON(dst []byte) []byte {
	const key = "candidates"
	switch n := c.board.Size; {
	case c.board.Digits > 0:
		return appendField(dst, key, slices.Collect(slices.Chunk(problem.ByCell(c.choices, n*n), n)))
	case n > 0:
		return appendField(dst, key, jsonFacts(c.board, c.facts()))
	}
	type variable struct {
		Name   string   `json:"name"`
		Values []string `json:"values"`
	}
	list := make([]variable, len(c.choices))
	for i, choice := range c.choices {
		list[i] = variable{c.words.Var(choice.Var), c.names(choice)}
	}
	return appendField(dst, key, list)
}

func (c *candidates) facts() (facts []problem.Fact) {
	for _, choice := range c.choices {
		facts = append(facts, choice.Facts...)
	}
	return facts
}

// show puts the candidates on a scene of a grid. For queens it crosses out the other squares.
func (c *candidates) show(scene *draw.Scene) {
	n := c.board.Size
	for cell, values := range problem.ByCell(c.choices, n*n) {
		switch {
		case c.board.Digits == 0 && len(values) == 0:
			scene.Facts = append(scene.Facts, problem.Fact{Cell: cell, Not: true})
		case c.board.Digits > 0 && len(values) == 1:
			scene.Facts = append(scene.Facts, problem.Fact{Cell: cell, Value: values[0]})
		}
	}
	if c.board.Digits > 0 {
		scene.Candidates = problem.ByCell(c.choices, n*n)
	}
}

// hasCandidates reports whether there are some to print.
func (o *outcome) hasCandidates() bool {
	return o.candidates != nil && o.invalid == nil && o.status != search.None
}
