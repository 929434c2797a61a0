package queens

// A board is made by planting a solution, giving every region but one the least
// ground that holds its queens, and the last all the rest. That board is easy.
// Small regions then take border cells from larger ones, one at a time, and a
// move is taken back if the board gains a solution or becomes too hard. It ends
// when no move is left, after about 2n² tests.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/setter"
	"github.com/whittle/whittle/search"
)

const (
	maxGeneratedSize    = 14
	maxAttempts         = 300
	attemptsPerSolution = 5 // planting one is a quarter of an attempt
)

// GeneratorOptions say what boards to make. The zero value asks for 8×8 of any grade.
type GeneratorOptions struct {
	_ [0]func() // so that fields of any type can be added

	Size  int // from 5 to 14, or from 8 with two stars; 0 means 8, or 10 with two stars
	Stars int // 1 or 2; 0 means 1
	Grade deduce.Grade
	Seed  uint64
	// Under [SpareRegions], a board has a third more regions than rows.
	Rules []string
	// Blanks is the number of cells in no region, up to a quarter of the board. The solution leaves them empty.
	Blanks int
}

// A Generator makes boards that have connected regions and exactly one
// solution. It is not safe for concurrent use: give each goroutine its own.
type Generator struct{ opts GeneratorOptions }

// NewGenerator refuses options that no board can meet.
func NewGenerator(opts GeneratorOptions) (*Generator, error) {
	least, usual, kind := 5, 8, "Queens"
	switch opts.Stars {
	case 0, 1:
	case 2:
		least, usual, kind = 8, 10, "two-star"
	default:
		return nil, fmt.Errorf("boards are generated with 1 or 2 stars, not %d", opts.Stars)
	}
	if opts.Size == 0 {
		opts.Size = usual
	}
	opts.Rules = slices.Clone(opts.Rules)
	ruled := Board{Size: 1, Regions: []int{0}, Rules: opts.Rules}
	switch err := ruled.Validate(); {
	case err != nil:
		return nil, err
	case opts.Size < least || opts.Size > maxGeneratedSize:
		return nil, fmt.Errorf("%s boards are generated in sizes %d to %d, not %d", kind, least, maxGeneratedSize, opts.Size)
	case opts.Blanks < 0 || opts.Blanks > opts.Size*opts.Size/4:
		return nil, fmt.Errorf("boards of size %d are generated with 0 to %d cells in no region, not %d", opts.Size, opts.Size*opts.Size/4, opts.Blanks)
	case opts.Grade == deduce.Easy && ruled.Has(SpareRegions):
		return nil, fmt.Errorf("no board with the rule %s is easy: no region needs a queen, so none starts with a single", SpareRegions)
	case opts.Stars == 2 && opts.Grade == deduce.Easy && !ruled.Has(Touching):
		return nil, errors.New("no two-star board is easy: a connected region is never just its two stars, so none starts with a single")
	}
	return &Generator{opts}, setter.CheckGrade(opts.Grade)
}

// Generate returns board number i and its grade. The board depends only on the
// options and i. The work is bounded: past the bound the error is [deduce.ErrGaveUp].
func (g *Generator) Generate(ctx context.Context, i int) (*Board, deduce.Grade, error) {
	if g.opts.Size == 0 {
		return nil, 0, setter.ErrZeroGenerator
	}
	rng := setter.Random(g.opts.Seed, i)
	var queens []int
	for attempt := range maxAttempts {
		if attempt%attemptsPerSolution == 0 {
			queens = nil
		}
		d := draft{Board: &Board{Size: g.opts.Size, Stars: g.opts.Stars, Rules: slices.Clone(g.opts.Rules)}, opts: &g.opts, rng: rng, limit: g.opts.Grade, queens: queens}
		if d.limit == deduce.AnyGrade {
			d.limit = deduce.Medium + deduce.Grade(rng.IntN(3))
		}
		grade, err := d.build(ctx)
		if errors.Is(err, setter.ErrDiscard) {
			queens = d.queens
			continue
		}
		if err != nil {
			return nil, 0, err
		}
		grid.Renumber(d.Regions)
		return d.Board, grade, nil
	}
	return nil, 0, fmt.Errorf("%w after %d attempts at a board of size %d and grade %v", deduce.ErrGaveUp, maxAttempts, g.opts.Size, g.opts.Grade)
}

// A draft is a board in the making.
type draft struct {
	*Board
	opts    *GeneratorOptions
	rng     *rand.Rand
	reached deduce.Grade // by the last board that deduction finished
	limit   deduce.Grade
	queens  []int         // the planted solution
	units   deduce.Puzzle // of which only the regions change
}

func (d *draft) build(ctx context.Context) (deduce.Grade, error) {
	if err := d.plant(ctx); err != nil {
		return 0, err
	}
	if !d.enclose() || !d.detach(d.opts.Blanks, func() int { return NoRegion }) {
		return 0, setter.ErrDiscard
	}
	if d.Has(SpareRegions) && !d.detach(d.Size/3, d.regionCount) {
		return 0, setter.ErrDiscard
	}
	var err error
	d.units, err = d.asUnits()
	if err != nil {
		return 0, err
	}
	if ok, err := d.deducible(ctx, 0); err != nil || !ok {
		return 0, cmp.Or(err, setter.ErrDiscard)
	}
	// Deduction is the cheaper test, so it goes as far as it can first.
	if err := d.grow(ctx, d.deducible); err != nil {
		return 0, err
	}
	if d.limit > deduce.Expert {
		if err := d.grow(ctx, d.staysUnique); err != nil {
			return 0, err
		}
	}
	grade, err := d.grade(ctx, deduce.Master)
	if err != nil || d.opts.Grade != deduce.AnyGrade && grade != d.opts.Grade {
		return 0, cmp.Or(err, setter.ErrDiscard)
	}
	m, err := NewModel(d.Board)
	if err != nil {
		return 0, err
	}
	return grade, (&setter.Prover{Model: m.Model}).ProveUnique(ctx)
}

// deductionLimit is the hardest grade that regions grow to by deduction. Search takes them further.
func (d *draft) deductionLimit() deduce.Grade {
	if d.limit > deduce.Expert {
		return deduce.Hard
	}
	return d.limit
}

// plant finds a random solution of the board whose regions are its rows, unless the draft has one.
func (d *draft) plant(ctx context.Context) error {
	d.Regions = make([]int, d.Size*d.Size)
	for cell := range d.Regions {
		d.Regions[cell] = cell / d.Size
	}
	if d.queens != nil {
		return nil
	}
	m, err := NewModel(d.Board)
	if err != nil {
		return err
	}
	solution, err := setter.RandomSolution(ctx, m.Model, d.rng, search.RandomVar, nil)
	if errors.Is(err, deduce.ErrNoSolution) {
		return fmt.Errorf("no board of size %d can keep these rules: try another size", d.Size)
	}
	if err == nil {
		d.queens = m.Answer(solution)
	}
	return err
}

// enclose makes the first regions, and reports false if the queens do not allow it.
func (d *draft) enclose() bool {
	rest := d.Size - 1
	for cell := range d.Regions {
		d.Regions[cell] = rest
	}
	for region := range rest {
		loose := slices.DeleteFunc(slices.Clone(d.queens), func(cell int) bool { return d.Regions[cell] != rest })
		path := []int{loose[d.rng.IntN(len(loose))]}
		if d.PerUnit() == 2 {
			if path = d.pathToNearest(path[0], loose); path == nil {
				return false
			}
		}
		for _, cell := range path {
			d.Regions[cell] = region
		}
	}
	// The paths may have cut pockets off the last region. Neighbours take those.
	last := slices.DeleteFunc(slices.Clone(d.queens), func(cell int) bool { return d.Regions[cell] != rest })
	mainland := grid.Piece(d.Size, d.Regions, last[0])
	if !slices.Contains(mainland, last[len(last)-1]) {
		return false
	}
	for cell := range d.Regions {
		if d.Regions[cell] != rest || slices.Contains(mainland, cell) {
			continue
		}
		pocket, taker := grid.Piece(d.Size, d.Regions, cell), rest
		for _, inside := range pocket {
			for _, next := range grid.Beside(nil, d.Size, inside) {
				taker = min(taker, d.Regions[next])
			}
		}
		for _, inside := range pocket {
			d.Regions[inside] = taker
		}
	}
	return true
}

// detach takes so many empty cells, at random, from regions that stay connected, and gives each to another region.
func (d *draft) detach(count int, region func() int) bool {
	for _, cell := range d.rng.Perm(len(d.Regions)) {
		if count > 0 && d.mayMove(cell) && d.canSpare(cell) {
			d.Regions[cell] = region()
			count--
		}
	}
	return count == 0
}

func (d *draft) mayMove(cell int) bool {
	return d.Regions[cell] != NoRegion && !slices.Contains(d.queens, cell)
}

// pathToNearest returns a shortest path, within start's region, to another of the queens.
func (d *draft) pathToNearest(start int, queens []int) []int {
	cameFrom := map[int]int{start: start}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		if cell != start && slices.Contains(queens, cell) {
			path := []int{start}
			for ; cell != start; cell = cameFrom[cell] {
				path = append(path, cell)
			}
			return path
		}
		for _, next := range setter.Shuffled(d.rng, grid.Beside(nil, d.Size, cell)) {
			if _, seen := cameFrom[next]; !seen && d.Regions[next] == d.Regions[start] {
				cameFrom[next], queue = cell, append(queue, next)
			}
		}
	}
	return nil
}

// grow moves cells to smaller regions for as long as sound accepts one. It is
// told the cell that has just moved.
func (d *draft) grow(ctx context.Context, sound func(context.Context, int) (bool, error)) error {
	refused := make([]bool, d.regionCount()*len(d.Regions)) // by region and cell
	for {
		cell, to := d.nextMove(refused)
		if cell < 0 {
			return ctx.Err()
		}
		from := d.Regions[cell]
		d.Regions[cell] = to
		ok, err := sound(ctx, cell)
		if err != nil {
			return err
		}
		if !ok {
			d.Regions[cell], refused[to*len(d.Regions)+cell] = from, true
		}
	}
}

// nextMove picks a cell and the smaller region that could take it, or -1.
// The smallest regions are the likeliest.
func (d *draft) nextMove(refused []bool) (cell, to int) {
	sizes := make([]int, d.regionCount())
	for _, region := range d.Regions {
		if region != NoRegion {
			sizes[region]++
		}
	}
	var sides [4]int
	for {
		cell, to = -1, -1
		best := 0.0
		for c, from := range d.Regions {
			for _, next := range grid.Beside(sides[:0], d.Size, c) {
				region := d.Regions[next]
				if region == from || region == NoRegion || !d.mayMove(c) || sizes[region]+1 >= sizes[from] || refused[region*len(d.Regions)+c] {
					continue
				}
				if merit := d.rng.Float64() * float64(sizes[from]) / float64(sizes[region]); merit >= best {
					cell, to, best = c, region, merit
				}
			}
		}
		if cell < 0 || d.canSpare(cell) {
			return cell, to
		}
		refused[to*len(d.Regions)+cell] = true
	}
}

// canSpare reports whether the cell's region has others, which stay connected without it.
func (d *draft) canSpare(cell int) bool {
	region := d.Regions[cell]
	whole := grid.Piece(d.Size, d.Regions, cell)
	d.Regions[cell] = NoRegion
	stays := len(whole) > 1 && len(grid.Piece(d.Size, d.Regions, slices.Index(d.Regions, region))) == len(whole)-1
	d.Regions[cell] = region
	return stays
}

func (d *draft) grade(ctx context.Context, limit deduce.Grade) (deduce.Grade, error) {
	regions := d.units.Units[:d.regionCount()]
	for i := range regions {
		regions[i].Members = regions[i].Members[:0]
	}
	for cell, region := range d.Regions {
		if region != NoRegion {
			regions[region].Members = append(regions[region].Members, cell)
		}
	}
	tutor, err := deduce.NewTutor(d.units)
	if err != nil {
		return 0, err
	}
	return tutor.Grade(ctx, nil, limit)
}

// deducible also refuses to give up the grade asked for, once the board has it.
func (d *draft) deducible(ctx context.Context, _ int) (bool, error) {
	grade, err := d.grade(ctx, d.deductionLimit())
	if err != nil || grade > d.deductionLimit() || grade < d.reached && d.reached == d.opts.Grade {
		return false, err
	}
	d.reached = grade
	return true, nil
}

// staysUnique reports whether no solution has a queen on the cell that
// moved. Any other solution was one before the move.
func (d *draft) staysUnique(ctx context.Context, cell int) (bool, error) {
	m, err := NewModel(d.Board)
	if err != nil {
		return false, err
	}
	return (&setter.Prover{Model: m.Model}).Refutes(ctx, m.Literal(cell))
}
