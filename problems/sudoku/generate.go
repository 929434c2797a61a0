package sudoku

// A puzzle is made by filling a grid at random, drawing any regions, cages, lines
// and dots round its digits, and then rubbing out givens in random order. One stays if
// the puzzle would gain a solution without it, or become too hard. A puzzle that
// ends up too easy is thrown away.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/setter"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

const (
	maxGeneratedSize = 25
	maxVariantSize   = 16 // of a jigsaw, a killer or a puzzle with lines and dots
	// Up to this size search is a cheaper test of a puzzle than deduction is.
	maxSearchedSize = 9
)

// GeneratorOptions say what puzzles to make. The zero value asks for classic 9×9 of any grade.
type GeneratorOptions struct {
	_ [0]func() // so that fields of any type can be added

	Size   int      // from 4 to 25, or to 16 with Jigsaw, Killer or Clues; 0 means 9
	Rules  []string // of the whole grid: see [GridRules]
	Jigsaw bool     // irregular regions replace the boxes
	Killer bool     // cages cover the grid, with as few givens as the grade allows
	// Clues names rules whose lines or dots are placed on the grid, some of each: see [PlaceableRules].
	// A rule of your own is taken for a line of three or more cells.
	Clues []string
	// Layout, if set, is a puzzle to complete: its size, regions, clues and givens are kept,
	// and givens are added until it has one solution.
	Layout   *Puzzle
	Symmetry Symmetry
	Grade    deduce.Grade
	Seed     uint64
}

// varies reports whether puzzles differ in more than their givens.
func (o *GeneratorOptions) varies() bool { return o.Jigsaw || o.Killer || len(o.Clues) > 0 }

// A Generator makes puzzles that have exactly one solution. It is not safe for
// concurrent use: give each goroutine its own.
type Generator struct {
	opts    GeneratorOptions
	start   *Puzzle // what every draft begins as
	placing []*rules.Rule
	orbits  [][]int
	layout  *tutor // of the last draft, which the next may share
	prover  setter.Prover
}

// NewGenerator refuses options that no puzzle can meet.
func NewGenerator(opts GeneratorOptions) (*Generator, error) {
	if opts.Layout != nil {
		if err := opts.Layout.Validate(); err != nil {
			return nil, err
		}
		opts.Size = cmp.Or(opts.Size, opts.Layout.Size)
	}
	opts.Size, opts.Rules = cmp.Or(opts.Size, 9), slices.Clone(opts.Rules)
	placing, err := findPlaceable(opts.Clues)
	switch {
	case err != nil:
		return nil, err
	case opts.Size < MinSize || opts.Size > maxGeneratedSize:
		return nil, fmt.Errorf("puzzles are generated in sizes %d to %d, not %d", MinSize, maxGeneratedSize, opts.Size)
	case opts.varies() && opts.Size > maxVariantSize:
		return nil, fmt.Errorf("jigsaws, killers, lines and dots are generated up to size %d, not %d", maxVariantSize, opts.Size)
	case opts.Symmetry < NoSymmetry || opts.Symmetry > Transpose:
		return nil, fmt.Errorf("unknown symmetry %d", opts.Symmetry)
	case opts.Size == 4 && opts.Grade > deduce.Easy && len(opts.Rules) == 0 && !opts.varies() && opts.Layout == nil:
		return nil, fmt.Errorf("no 4×4 Sudoku is %v: singles solve them all", opts.Grade)
	}
	g := &Generator{opts: opts, placing: placing, orbits: opts.Symmetry.orbits(opts.Size)}
	if err := cmp.Or(setter.CheckGrade(opts.Grade), g.chooseStart()); err != nil {
		return nil, err
	}
	kept := g.start.Givens
	g.orbits = slices.DeleteFunc(g.orbits, func(orbit []int) bool {
		return slices.ContainsFunc(orbit, func(cell int) bool { return kept[cell] != 0 })
	})
	return g, nil
}

// Generate returns puzzle number i and its grade. The puzzle depends only on the
// options and i. The work is bounded: past the bound the error is [deduce.ErrGaveUp].
func (g *Generator) Generate(ctx context.Context, i int) (*Puzzle, deduce.Grade, error) {
	if g.opts.Size == 0 {
		return nil, 0, setter.ErrZeroGenerator
	}
	n := g.opts.Size
	rng := setter.Random(g.opts.Seed, i)
	attempts, unfilled := g.attempts(), 0
	for attempt := range attempts {
		d := draft{Generator: g, Puzzle: g.start.Clone(), rng: rng}
		err := d.fill(ctx)
		if err == nil {
			err = d.placeClues(ctx)
		}
		if errors.Is(err, setter.ErrDiscard) {
			unfilled++
			if unfilled > attempt && unfilled == maxUnfilled {
				if noRoom, ok := errors.AsType[noRoomError](err); ok {
					return nil, 0, fmt.Errorf("%w: %s", deduce.ErrGaveUp, noRoom.Error())
				}
				return nil, 0, fmt.Errorf("%w: found no full %d×%[2]d grid that keeps these rules", deduce.ErrGaveUp, n)
			}
			continue
		}
		if err != nil {
			return nil, 0, err
		}
		// Most players want a killer with no givens at all, so that is tried first. A layout may need none either.
		grade, err := d.carve(ctx, g.opts.Killer && n <= maxSearchedSize && attempt < bareAttempts || g.opts.Layout != nil && attempt == 0)
		switch {
		case errors.Is(err, setter.ErrDiscard):
		case err != nil:
			return nil, 0, err
		case g.opts.Grade == deduce.AnyGrade || grade == g.opts.Grade:
			return d.Puzzle, grade, nil
		}
	}
	return nil, 0, fmt.Errorf("%w after %d attempts at a %d×%[3]d puzzle of grade %v", deduce.ErrGaveUp, attempts, n, g.opts.Grade)
}

// attempts allows more to a small grid, which is cheap and seldom hard.
func (g *Generator) attempts() int {
	n := g.opts.Size
	attempts := 1_000_000_000 / (n * n * n * n * n * n)
	if n < 6 {
		attempts = 5000
	}
	if g.opts.Grade == deduce.Extreme {
		attempts = max(attempts, min(10*attempts, 20_000)) // about one plain 9×9 in a thousand is
	}
	if g.opts.varies() {
		attempts /= 5 // each needs a model of its own
	}
	if g.opts.Layout != nil {
		attempts = min(attempts, layoutAttempts)
	}
	return maxUnfilled + attempts
}

const (
	maxUnfilled    = 10 // failures to fill a grid, with no success, after which its rules are taken to be too tight
	bareAttempts   = 40
	layoutAttempts = 100
)
