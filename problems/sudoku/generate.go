package sudoku

// A puzzle is made by filling a grid at random, drawing any regions and cages
// round its digits, and then rubbing out givens in random order. One stays if
// the puzzle would gain a solution without it, or become too hard. A puzzle that
// ends up too easy is thrown away.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/setter"
	"github.com/whittle/whittle/search"
)

const (
	maxGeneratedSize = 25
	maxVariantSize   = 16 // of a jigsaw or a killer
	// Up to this size search is a cheaper test of a puzzle than deduction is.
	maxSearchedSize = 9
)

// GeneratorOptions say what puzzles to make. The zero value asks for classic 9×9 of any grade.
type GeneratorOptions struct {
	Size     int // from 4 to 25, or to 16 for a jigsaw or a killer; 0 means 9
	Rules    Rules
	Jigsaw   bool // irregular regions replace the boxes
	Killer   bool // cages cover the grid, with as few givens as the grade allows
	Symmetry Symmetry
	Grade    deduce.Grade
	Seed     int64
}

// A Generator makes puzzles that have exactly one solution. It is not safe for
// concurrent use: give each goroutine its own.
type Generator struct {
	opts   GeneratorOptions
	orbits [][]int
	layout *tutor // of the last draft, which the next may share
	prover setter.Prover
}

// NewGenerator refuses options that no puzzle can meet.
func NewGenerator(opts GeneratorOptions) (*Generator, error) {
	opts.Size = cmp.Or(opts.Size, 9)
	switch {
	case opts.Size < MinSize || opts.Size > maxGeneratedSize:
		return nil, fmt.Errorf("puzzles are generated in sizes %d to %d, not %d", MinSize, maxGeneratedSize, opts.Size)
	case (opts.Jigsaw || opts.Killer) && opts.Size > maxVariantSize:
		return nil, fmt.Errorf("jigsaws and killers are generated up to size %d, not %d", maxVariantSize, opts.Size)
	case opts.Symmetry < NoSymmetry || opts.Symmetry > Transpose:
		return nil, fmt.Errorf("unknown symmetry %d", opts.Symmetry)
	case opts.Size == 4 && opts.Grade > deduce.Easy && opts.Rules == 0 && !opts.Jigsaw && !opts.Killer:
		return nil, fmt.Errorf("no 4×4 Sudoku is %v: singles solve them all", opts.Grade)
	}
	g := &Generator{opts: opts, orbits: opts.Symmetry.orbits(opts.Size)}
	if err := cmp.Or(setter.CheckGrade(opts.Grade), g.blank().Validate()); err != nil {
		return nil, err
	}
	return g, nil
}

// blank returns the empty grid that is filled first. A jigsaw of a size that has
// no boxes starts with its rows for regions.
func (g *Generator) blank() *Puzzle {
	n := g.opts.Size
	p := &Puzzle{Size: n, Rules: g.opts.Rules, Givens: make([]int, n*n)}
	if rows, _ := p.Box(); rows == 0 && g.opts.Jigsaw {
		p.Regions = p.regionsOf(p.Units()[:n])
	}
	return p
}

// Generate returns puzzle number i and its grade. The puzzle depends only on the
// options and i. The work is bounded: past the bound the error is [deduce.ErrGaveUp].
func (g *Generator) Generate(ctx context.Context, i int) (*Puzzle, deduce.Grade, error) {
	n := g.opts.Size
	rng := setter.Random(g.opts.Seed, i)
	// An attempt costs about n⁴, and a small grid is seldom hard.
	attempts, unfilled := min(3000, 10+3_000_000/(n*n*n*n)), 0
	for attempt := range attempts {
		d := draft{Generator: g, Puzzle: g.blank(), rng: rng}
		err := d.fill(ctx)
		if errors.Is(err, setter.ErrDiscard) {
			if unfilled++; unfilled > attempt && unfilled == maxUnfilled {
				return nil, 0, fmt.Errorf("%w: found no full %d×%[2]d grid that keeps these rules", deduce.ErrGaveUp, n)
			}
			continue
		}
		if err != nil {
			return nil, 0, err
		}
		// Most players want a killer with no givens at all, so that is tried first.
		grade, err := d.carve(ctx, g.opts.Killer && n <= maxSearchedSize && attempt < bareAttempts)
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

const (
	maxUnfilled  = 10 // failures to fill a grid, with no success, after which its rules are taken to be too tight
	bareAttempts = 40
)

// A draft is a puzzle in the making.
type draft struct {
	*Generator
	*Puzzle
	rng      *rand.Rand
	solution []int
}

// fill chooses the solution, and any regions and cages.
func (d *draft) fill(ctx context.Context) error {
	if d.opts.Jigsaw {
		d.loosenRegions()
	}
	if err := d.useLayout(); err != nil {
		return err
	}
	// No rule tells one digit from another, so any first row is as good as any other.
	var firstRow []csp.Literal
	for cell, digit := range d.rng.Perm(d.Size) {
		firstRow = append(firstRow, d.layout.model.Literal(cell, digit+1))
	}
	solution, err := setter.RandomSolution(ctx, d.layout.model.Model, d.rng, search.MRV, firstRow)
	switch {
	case errors.Is(err, deduce.ErrNoSolution) && d.opts.Jigsaw:
		return setter.ErrDiscard
	case errors.Is(err, deduce.ErrNoSolution):
		return fmt.Errorf("no %d×%[1]d Sudoku keeps the rules %v", d.Size, d.Rules)
	case err != nil:
		return err
	}
	d.solution = d.layout.model.Answer(solution)
	d.Givens = slices.Clone(d.solution)
	if d.opts.Jigsaw {
		d.tradeCells(func(a, b int) bool { return d.solution[a] == d.solution[b] })
		grid.Renumber(d.Regions)
	}
	if d.opts.Killer {
		d.drawCages()
	}
	return nil
}

func (d *draft) useLayout() (err error) {
	if d.layout != nil && d.layout.model.Fits(d.Puzzle) {
		return nil
	}
	if d.layout, err = newTutor(d.Puzzle); err == nil {
		d.prover = setter.Prover{Model: d.layout.model.Model}
	}
	return err
}

// carve rubs out the givens that are not needed, and returns the grade. If bare,
// it must be all of them.
func (d *draft) carve(ctx context.Context, bare bool) (deduce.Grade, error) {
	if err := d.useLayout(); err != nil {
		return 0, err
	}
	want := d.opts.Grade
	bySearch := want == deduce.Expert || want == deduce.AnyGrade && d.Size <= maxSearchedSize
	orbits := setter.Shuffled(d.rng, slices.Clone(d.orbits))
	if bare {
		clear(d.Givens)
		orbits = nil
	}
	if !bySearch || d.Size > maxSearchedSize {
		if err := d.rubOut(ctx, orbits, d.deducible); err != nil {
			return 0, err
		}
	}
	if bySearch && !bare {
		if err := d.rubOut(ctx, orbits, d.forced); err != nil {
			return 0, err
		}
	}
	grade, err := d.layout.Grade(ctx, clues(nil, d.Givens), deduce.Hard)
	if err != nil || want != deduce.AnyGrade && grade != want {
		return 0, cmp.Or(err, setter.ErrDiscard)
	}
	return grade, d.prover.ProveUnique(ctx, d.layout.model.Assumptions(d.Puzzle)...)
}

// rubOut empties each orbit of cells that sound accepts the loss of.
func (d *draft) rubOut(ctx context.Context, orbits [][]int, sound func(ctx context.Context, gone []int) (bool, error)) error {
	for _, orbit := range orbits {
		if d.Givens[orbit[0]] == 0 {
			continue
		}
		for _, cell := range orbit {
			d.Givens[cell] = 0
		}
		if !slices.ContainsFunc(orbit, d.isOpen) {
			continue
		}
		ok, err := sound(ctx, orbit)
		if err != nil {
			return err
		}
		if !ok {
			for _, cell := range orbit {
				d.Givens[cell] = d.solution[cell]
			}
		}
	}
	return nil
}

// isOpen reports whether the givens in a blank's row and column leave it a choice.
// If not it is a single, which spares the early tests.
func (d *draft) isOpen(cell int) bool {
	n, seen := d.Size, uint64(1)<<d.solution[cell]|1
	for i := range n {
		seen |= 1<<d.Givens[cell/n*n+i] | 1<<d.Givens[i*n+cell%n]
	}
	return seen != 1<<(n+1)-1
}

func (d *draft) deducible(ctx context.Context, _ []int) (bool, error) {
	limit := min(cmp.Or(d.opts.Grade, deduce.Medium), deduce.Hard)
	grade, err := d.layout.Grade(ctx, clues(nil, d.Givens), limit)
	return grade <= limit, err
}

// forced reports whether no solution has another digit in a cell just emptied.
func (d *draft) forced(ctx context.Context, gone []int) (bool, error) {
	m := d.layout.model
	givens := m.Assumptions(d.Puzzle)
	for _, cell := range gone {
		if ok, err := d.prover.Refutes(ctx, append(givens, m.Literal(cell, d.solution[cell]).Not())...); !ok {
			return false, err
		}
	}
	return true, nil
}
