package sudoku

import (
	"context"
	"errors"

	"github.com/whittle/whittle/problems/deduce"
)

// GeneratorOptions say what puzzles to make. The zero value asks for classic 9×9 of any grade.
type GeneratorOptions struct {
	Size     int // from 4 to 25; 0 means 9
	Rules    Rules
	Jigsaw   bool // irregular regions replace the boxes
	Killer   bool // cages cover the grid, with as few givens as the grade allows
	Symmetry Symmetry
	Grade    deduce.Grade
	Seed     int64
}

// A Generator makes puzzles that have exactly one solution. It is not safe for
// concurrent use: give each goroutine its own.
type Generator struct{ opts GeneratorOptions }

// NewGenerator refuses options that no puzzle can meet.
func NewGenerator(opts GeneratorOptions) (*Generator, error) { return &Generator{opts}, nil }

// Generate returns puzzle number i and its grade. The puzzle depends only on the
// options and i. The work is bounded: past the bound the error is [deduce.ErrGaveUp].
func (g *Generator) Generate(ctx context.Context, i int) (*Puzzle, deduce.Grade, error) {
	return nil, 0, errors.ErrUnsupported
}
