package sudoku

// A setter's layout tells digits apart, so its solution cannot be had by renaming those of any
// other. Search finds one at random. Givens are then rubbed out of it as for any puzzle, which
// leaves just those that the layout needs.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/setter"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
	"github.com/whittle/whittle/search"
)

// layoutNodes bounds the search of a layout that a short random one could not fill.
const layoutNodes = 5_000_000

// chooseStart takes the layout or an empty grid, and adds the rules. A jigsaw of a size that has no
// boxes starts with its rows for regions. Under rules that tell digits apart, or that depend on the
// regions, the empty grid is a layout too.
func (g *Generator) chooseStart() error {
	opts := &g.opts
	switch {
	case opts.Layout != nil && opts.Size != opts.Layout.Size:
		return fmt.Errorf("the layout has size %d, not %d", opts.Layout.Size, opts.Size)
	case opts.Layout != nil:
		g.start = opts.Layout.Clone()
		g.start.Name, g.start.Remarks.Solution = "", nil
	case opts.Jigsaw:
		g.start = (*Puzzle)(rules.Blank(opts.Size))
	default:
		g.start = &Puzzle{Size: opts.Size, Givens: make([]int, opts.Size*opts.Size)}
	}
	for _, name := range opts.Rules {
		if r := rules.Find(name); r == nil || !g.start.data().Has(r.Name) {
			g.start.data().Add(Clue{Rule: name})
		}
	}
	clues, err := g.start.state()
	if err != nil {
		return err
	}
	needsLayout := func(s *rules.StatedClue) bool {
		return rules.Find(s.Rule).NeedsRegions && opts.Jigsaw || slices.ContainsFunc(s.Parts, func(pt rules.Part) bool { return !pt.Differ })
	}
	if opts.Layout != nil || slices.ContainsFunc(clues, needsLayout) {
		opts.Layout = g.start
	}
	if opts.Layout != nil && (opts.Jigsaw || opts.Killer) {
		return errors.New("jigsaw regions and killer cages are not drawn on a layout, or under a rule that only a layout can have")
	}
	return nil
}

// fillLayout chooses a solution of the layout.
func (d *draft) fillLayout(ctx context.Context) error {
	if err := d.useLayout(); err != nil {
		return err
	}
	m := d.layout.model
	givens := m.Assumptions(d.Puzzle)
	solution, err := setter.RandomSolution(ctx, m.Model, d.rng, search.MRV, givens)
	if errors.Is(err, setter.ErrDiscard) {
		var result search.Result
		result, err = search.Solve(ctx, m.Model, search.Options{Seed: d.rng.Uint64(), NodeLimit: layoutNodes}, givens...)
		solution = result.Solution
		if result.Status == search.None {
			err = deduce.ErrNoSolution
		}
	}
	switch {
	case errors.Is(err, deduce.ErrNoSolution):
		return errors.New("the layout has no solution, so no givens can make it a puzzle")
	case errors.Is(err, search.ErrNodeLimit):
		return fmt.Errorf("%w: found no solution of the layout", deduce.ErrGaveUp)
	case err != nil:
		return err
	}
	d.solution = m.Answer(solution)
	d.Givens = slices.Clone(d.solution)
	return nil
}
