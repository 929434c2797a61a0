package sudoku

// This file makes one attempt at a puzzle.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/setter"
	"github.com/whittle/whittle/search"
)

// A draft is a puzzle in the making.
type draft struct {
	*Generator
	*Puzzle
	rng      *rand.Rand
	solution []int
	literals []csp.Literal // by cell: that it has the solution's digit
	assumed  []csp.Literal
}

// fill chooses the solution, and any regions and cages.
func (d *draft) fill(ctx context.Context) error {
	if d.opts.Layout != nil {
		return d.fillLayout(ctx)
	}
	if d.opts.Jigsaw {
		d.loosenRegions()
	}
	if err := d.useLayout(); err != nil {
		return err
	}
	solution, err := d.randomSolution(ctx)
	switch {
	case errors.Is(err, deduce.ErrNoSolution) && d.opts.Jigsaw:
		return setter.ErrDiscard
	case errors.Is(err, deduce.ErrNoSolution):
		return fmt.Errorf("no %d×%[1]d Sudoku keeps the rules %s", d.Size, strings.Join(d.opts.Rules, ","))
	case err != nil:
		return err
	}
	d.solution = d.layout.model.Answer(solution)
	// Renaming the digits hides search's liking for small ones.
	rename := d.rng.Perm(d.Size)
	for cell, digit := range d.solution {
		d.solution[cell] = rename[digit-1] + 1
	}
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

func (d *draft) randomSolution(ctx context.Context) (csp.Solution, error) {
	m := d.layout.model
	// A few digits that do not clash can nearly always be completed, and that
	// needs no new solver with a new seed.
	if len(d.Regions) == 0 && len(d.opts.Rules) == 0 && d.Size <= maxSearchedSize {
		for range 5 {
			if solution, err := d.prover.Complete(ctx, d.scatter()...); !errors.Is(err, setter.ErrDiscard) {
				return solution, err
			}
		}
	}
	// No rule tells one digit from another, so any first row is as good as any other.
	var firstRow []csp.Literal
	for cell := range d.Size {
		firstRow = append(firstRow, m.Literal(cell, cell+1))
	}
	return setter.RandomSolution(ctx, m.Model, d.rng, search.MRV, firstRow)
}

// scatter puts random digits in up to a quarter of the cells, no two alike in a row, column or box.
func (d *draft) scatter() (digits []csp.Literal) {
	n := d.Size
	boxRows, boxCols := d.Box()
	var used bitset.BitSet // by row, column or box, and then by digit
	for _, cell := range d.rng.Perm(n * n)[:n*n/4] {
		digit, row, col := 1+d.rng.IntN(n), cell/n, cell%n
		box := row/boxRows*boxRows + col/boxCols
		inRow, inColumn, inBox := uint(row*n+digit), uint((n+col)*n+digit), uint((2*n+box)*n+digit)
		if !used.Test(inRow) && !used.Test(inColumn) && !used.Test(inBox) {
			used.Set(inRow).Set(inColumn).Set(inBox)
			digits = append(digits, d.layout.model.Literal(cell, digit))
		}
	}
	return digits
}

func (d *draft) useLayout() (err error) {
	if d.layout != nil && d.layout.model.Fits(d.Puzzle) {
		return nil
	}
	d.layout, err = newTutor(d.Puzzle)
	if err == nil {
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
	d.literals = make([]csp.Literal, len(d.solution))
	for cell, digit := range d.solution {
		d.literals[cell] = d.layout.model.Literal(cell, digit)
	}
	want := d.opts.Grade
	orbits := setter.Shuffled(d.rng, slices.Clone(d.orbits))
	var err error
	switch {
	case bare:
		for _, cell := range slices.Concat(orbits...) {
			d.Givens[cell] = 0
		}
	case d.Size <= maxSearchedSize && (want == deduce.AnyGrade || want >= deduce.Expert):
		err = d.rubOut(ctx, d.headStart(ctx, orbits), d.forced)
	default:
		err = d.rubOut(ctx, d.headStart(ctx, orbits), d.deducible)
		if err == nil && want >= deduce.Expert {
			err = d.harden(ctx, slices.DeleteFunc(orbits, func(orbit []int) bool { return d.Givens[orbit[0]] == 0 }))
		}
	}
	if err != nil {
		return 0, err
	}
	prove := func() error { return d.prover.ProveUnique(ctx, d.layout.model.Assumptions(d.Puzzle)...) }
	limit := cmp.Or(want, deduce.Master)
	isCapped := want == deduce.AnyGrade && (len(d.Clues) == 0 || d.opts.Killer)
	if isCapped {
		limit = deduce.Expert // grades above it take longer to tell apart than such a puzzle takes to make
	}
	// Every technique would be tried in vain on a puzzle with several solutions, as a bare one often has.
	isProved := bare && limit >= deduce.Expert
	if isProved {
		if err := prove(); err != nil {
			return 0, err
		}
	}
	grade, err := d.layout.Grade(ctx, placed(d.Givens), limit)
	switch {
	case err != nil:
		return 0, err
	case isCapped && grade > limit, want != deduce.AnyGrade && grade != want:
		return 0, setter.ErrDiscard
	case isProved:
		return grade, nil
	}
	return grade, prove()
}

// headStart empties in one go as many of the first orbits as singles can fill
// again, give or take a few, and returns the rest.
func (d *draft) headStart(ctx context.Context, orbits [][]int) [][]int {
	for count := len(orbits) * 55 / 100; count > 0; count = count * 7 / 8 {
		for _, orbit := range orbits[:count] {
			for _, cell := range orbit {
				d.Givens[cell] = 0
			}
		}
		if grade, err := d.layout.Grade(ctx, placed(d.Givens), deduce.Easy); err == nil && grade == deduce.Easy {
			return orbits[count:]
		}
		copy(d.Givens, d.solution)
	}
	return orbits
}

// rubOut empties each orbit of cells that sound accepts the loss of.
func (d *draft) rubOut(ctx context.Context, orbits [][]int, sound func(ctx context.Context, gone []int) (bool, error)) error {
	for _, orbit := range orbits {
		for _, cell := range orbit {
			d.Givens[cell] = 0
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

// harden empties more of the orbits that easier techniques need, until the puzzle has the grade asked for.
func (d *draft) harden(ctx context.Context, orbits [][]int) error {
	want, grade := d.opts.Grade, deduce.AnyGrade
	if want == deduce.Extreme {
		// Only search can vouch for such a puzzle, and one with many fewer givens would be too hard to prove.
		return d.rubOut(ctx, orbits[:min(len(orbits), 12)], d.forced)
	}
	return d.rubOut(ctx, orbits, func(ctx context.Context, _ []int) (ok bool, err error) {
		if grade == want {
			return false, nil
		}
		grade, err = d.layout.Grade(ctx, placed(d.Givens), want)
		return grade <= want, err
	})
}

func (d *draft) deducible(ctx context.Context, _ []int) (bool, error) {
	limit := d.opts.Grade
	if limit == deduce.AnyGrade || limit >= deduce.Expert {
		limit = deduce.Medium
	}
	grade, err := d.layout.Grade(ctx, placed(d.Givens), limit)
	return grade <= limit, err
}

// forced reports whether no solution has another digit in a cell just emptied.
func (d *draft) forced(ctx context.Context, gone []int) (bool, error) {
	d.assumed = d.assumed[:0]
	for cell, digit := range d.Givens {
		if digit != 0 {
			d.assumed = append(d.assumed, d.literals[cell])
		}
	}
	for _, cell := range gone {
		if ok, err := d.prover.Refutes(ctx, append(d.assumed, d.literals[cell].Not())...); !ok {
			return false, err
		}
	}
	return true, nil
}
