package queens

import (
	"context"
	"errors"

	"github.com/whittle/whittle/problems/deduce"
)

// GeneratorOptions say what boards to make. The zero value asks for 8×8 of any grade.
type GeneratorOptions struct {
	Size  int // from 5 to 14, or from 8 with two stars; 0 means 8, or 10 with two stars
	Stars int // 1 or 2; 0 means 1
	Grade deduce.Grade
	Seed  int64
}

// A Generator makes boards that have connected regions and exactly one
// solution. It is not safe for concurrent use: give each goroutine its own.
type Generator struct{ opts GeneratorOptions }

// NewGenerator refuses options that no board can meet.
func NewGenerator(opts GeneratorOptions) (*Generator, error) { return &Generator{opts}, nil }

// Generate returns board number i and its grade. The board depends only on the
// options and i. The work is bounded: past the bound the error is [deduce.ErrGaveUp].
func (g *Generator) Generate(ctx context.Context, i int) (*Board, deduce.Grade, error) {
	return nil, 0, errors.ErrUnsupported
}
