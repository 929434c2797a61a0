package sudoku_test

import (
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/problems/sudoku"
)

// This file restates each rule as a plain test of a full grid, with none of the package's code.

// A trial is a clue on a full grid of size 4 or 6, whose boxes are two rows high.
type trial struct {
	sudoku.Clue
	n      int
	grid   []int
	clues  []sudoku.Clue // all of the puzzle's
	digits []int         // in the clue's cells
	value  int
}

func abs(x int) int { return max(x, -x) }

func total(digits []int) (sum int) {
	for _, digit := range digits {
		sum += digit
	}
	return sum
}

func allDiffer(numbers []int) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(numbers)))) == len(numbers)
}

func (t trial) box(cell int) int { return cell/t.n/2*2 + cell%t.n/(t.n/2) }

func (t trial) placeInBox(cell int) int { return cell/t.n%2*(t.n/2) + cell%t.n%(t.n/2) }

// apart is the square of the distance between two cells.
func (t trial) apart(a, b int) int {
	down, over := a/t.n-b/t.n, a%t.n-b%t.n
	return down*down + over*over
}

// never reports whether no two cells are bad together.
func (t trial) never(bad func(a, b, x, y int) bool) bool {
	for a, x := range t.grid {
		for b, y := range t.grid {
			if a != b && bad(a, b, x, y) {
				return false
			}
		}
	}
	return true
}

func (t trial) has(rules []string, cells ...int) bool {
	return slices.ContainsFunc(t.clues, func(c sudoku.Clue) bool {
		return slices.Contains(rules, c.Rule) && !slices.ContainsFunc(cells, func(cell int) bool { return !slices.Contains(c.Cells, cell) })
	})
}

// each reports whether every run of so many successive digits passes.
func (t trial) each(length int, ok func(d []int) bool) bool {
	length = min(length, len(t.digits))
	for i := 0; i+length <= len(t.digits); i++ {
		if !ok(t.digits[i : i+length]) {
			return false
		}
	}
	return true
}

func (t trial) classesDiffer(length int, class func(int) int) bool {
	return t.each(length, func(d []int) bool {
		var classes []int
		for _, digit := range d {
			classes = append(classes, class(digit))
		}
		return allDiffer(classes)
	})
}

func (t trial) ends() (low, high int, inner []int) {
	last := len(t.digits) - 1
	return min(t.digits[0], t.digits[last]), max(t.digits[0], t.digits[last]), t.digits[1:last]
}

func (t trial) isFortress(beats func(x, y int) bool) bool {
	return t.never(func(a, b, x, y int) bool {
		return slices.Contains(t.Cells, a) && t.apart(a, b) == 1 && !t.has([]string{t.Rule}, b) && !beats(x, y)
	})
}

// An oracle is a way to make a rule's clues at random, and the test of one.
type oracle struct {
	cells  func(rng *rand.Rand, n int) []int
	values func(rng *rand.Rand, n int) []int
	holds  func(t trial) bool
}

func anyCells(least, most int) func(*rand.Rand, int) []int {
	return func(rng *rand.Rand, n int) []int { return rng.Perm(n * n)[:least+rng.IntN(most-least+1)] }
}

// lineCells may come back to where it started.
func lineCells(rng *rand.Rand, n int) []int {
	cells := anyCells(2, 5)(rng, n)
	if rng.IntN(6) == 0 {
		cells = append(cells, cells[0])
	}
	return cells
}

func dominoCells(rng *rand.Rand, n int) []int {
	cell := rng.IntN(n-1)*n + rng.IntN(n-1)
	cells := []int{cell, cell + []int{1, n}[rng.IntN(2)]}
	rng.Shuffle(2, func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells
}

// across returns the cells that share a key with a random one, in either order.
func across(keys ...func(row, col int) int) func(*rand.Rand, int) []int {
	return func(rng *rand.Rand, n int) (cells []int) {
		key, chosen := keys[rng.IntN(len(keys))], rng.IntN(n*n)
		for cell := range n * n {
			if key(cell/n, cell%n) == key(chosen/n, chosen%n) {
				cells = append(cells, cell)
			}
		}
		if rng.IntN(2) == 0 {
			slices.Reverse(cells)
		}
		return cells
	}
}

var (
	straightCells = across(func(row, _ int) int { return row }, func(_, col int) int { return col })
	diagonalCells = across(func(row, col int) int { return row + col }, func(row, col int) int { return row - col })
	dots          = []string{"white-dot", "black-dot"}
)

func oneOf(least, most int) func(*rand.Rand, int) []int {
	return func(rng *rand.Rand, _ int) []int { return []int{least + rng.IntN(most-least+1)} }
}

func fewDigits(rng *rand.Rand, n int) []int {
	return []int{1 + rng.IntN(n), 1 + rng.IntN(n), 1 + rng.IntN(n)}[:1+rng.IntN(3)]
}

func unitRule(together func(t trial, a, b int) bool) oracle {
	return oracle{holds: func(t trial) bool {
		return t.never(func(a, b, x, y int) bool { return x == y && together(t, a, b) })
	}}
}

func sideRule(excuses []string, bad func(t trial, x, y int) bool) oracle {
	return oracle{holds: func(t trial) bool {
		return t.never(func(a, b, x, y int) bool { return t.apart(a, b) == 1 && bad(t, x, y) && !t.has(excuses, a, b) })
	}}
}

func indexRule(house, place func(t trial, cell int) int) oracle {
	return oracle{anyCells(1, 2), nil, func(t trial) bool {
		return t.never(func(a, b, x, y int) bool {
			return slices.Contains(t.Cells, a) && house(t, a) == house(t, b) && place(t, b)+1 == x && y != place(t, a)+1
		})
	}}
}

func rowOf(t trial, cell int) int      { return cell / t.n }
func columnOf(t trial, cell int) int   { return cell % t.n }
func onFalling(t trial, a, b int) bool { return a/t.n == a%t.n && b/t.n == b%t.n }
func onRising(t trial, a, b int) bool  { return a/t.n+a%t.n == t.n-1 && b/t.n+b%t.n == t.n-1 }

var oracles = map[string]oracle{
	"falling-diagonal": unitRule(onFalling),
	"rising-diagonal":  unitRule(onRising),
	"diagonal":         unitRule(func(t trial, a, b int) bool { return onFalling(t, a, b) || onRising(t, a, b) }),
	"anti-knight":      unitRule(func(t trial, a, b int) bool { return t.apart(a, b) == 5 }),
	"anti-king":        unitRule(func(t trial, a, b int) bool { return t.apart(a, b) <= 2 }),
	"disjoint-groups":  unitRule(func(t trial, a, b int) bool { return t.placeInBox(a) == t.placeInBox(b) }),
	"windoku": unitRule(func(t trial, a, b int) bool {
		window := map[int][]int{4: {5, 6, 9, 10}, 6: {7, 8, 9, 13, 14, 15}}[t.n]
		return slices.Contains(window, a) && slices.Contains(window, b)
	}),
	"non-consecutive":    sideRule(nil, func(_ trial, x, y int) bool { return x == y+1 }),
	"negative-white-dot": sideRule(dots, func(_ trial, x, y int) bool { return x == y+1 }),
	"negative-xv":        sideRule([]string{"x", "v"}, func(_ trial, x, y int) bool { return (x+y)%5 == 0 }),
	"negative-black-dot": sideRule(dots, func(t trial, x, y int) bool {
		return x == 2*y && !t.has(dots[1:]) ||
			slices.ContainsFunc(t.clues, func(c sudoku.Clue) bool { return c.Rule == dots[1] && x == y*append(c.Values, 2)[0] })
	}),

	"white-dot":    {dominoCells, oneOf(1, 3), func(t trial) bool { return abs(t.digits[0]-t.digits[1]) == t.value }},
	"black-dot":    {dominoCells, oneOf(2, 3), func(t trial) bool { return slices.Max(t.digits) == t.value*slices.Min(t.digits) }},
	"x":            {dominoCells, nil, func(t trial) bool { return total(t.digits) == 10 }},
	"v":            {dominoCells, nil, func(t trial) bool { return total(t.digits) == 5 }},
	"greater-than": {dominoCells, nil, func(t trial) bool { return t.digits[0] > t.digits[1] }},

	"odd":     {anyCells(1, 3), nil, func(t trial) bool { return t.each(1, func(d []int) bool { return d[0]%2 == 1 }) }},
	"even":    {anyCells(1, 3), nil, func(t trial) bool { return t.each(1, func(d []int) bool { return d[0]%2 == 0 }) }},
	"maximum": {dominoCells, nil, func(t trial) bool { return t.isFortress(func(x, y int) bool { return x > y }) }},
	"minimum": {dominoCells, nil, func(t trial) bool { return t.isFortress(func(x, y int) bool { return x < y }) }},
	"pencil-marks": {anyCells(1, 2), fewDigits, func(t trial) bool {
		return t.each(1, func(d []int) bool { return slices.Contains(t.Values, d[0]) })
	}},
	"column-index": indexRule(rowOf, columnOf),
	"row-index":    indexRule(columnOf, rowOf),
	"box-index":    indexRule(trial.box, trial.placeInBox),

	"cage":         {anyCells(1, 4), oneOf(0, 12), func(t trial) bool { return allDiffer(t.digits) && (t.value == 0 || total(t.digits) == t.value) }},
	"sum":          {anyCells(1, 6), oneOf(0, 14), func(t trial) bool { return total(t.digits) == t.value }},
	"extra-region": {anyCells(2, 5), nil, func(t trial) bool { return allDiffer(t.digits) }},
	"quadruple": {anyCells(4, 4), fewDigits, func(t trial) bool {
		left := slices.Clone(t.digits)
		for _, wanted := range t.Values {
			i := slices.Index(left, wanted)
			if i < 0 {
				return false
			}
			left[i] = 0
		}
		return true
	}},
	"clone": {anyCells(4, 4), nil, func(t trial) bool { return slices.Equal(t.digits[:2], t.digits[2:]) }},

	"thermometer":      {lineCells, nil, func(t trial) bool { return slices.IsSorted(t.digits) && allDiffer(t.digits) }},
	"slow-thermometer": {lineCells, nil, func(t trial) bool { return slices.IsSorted(t.digits) }},
	"whisper":          {lineCells, oneOf(1, 3), func(t trial) bool { return t.each(2, func(d []int) bool { return abs(d[0]-d[1]) >= t.value }) }},
	"renban": {anyCells(1, 4), nil, func(t trial) bool {
		return allDiffer(t.digits) && slices.Max(t.digits)-slices.Min(t.digits) == len(t.digits)-1
	}},
	"nabner": {anyCells(2, 3), nil, func(t trial) bool {
		return allDiffer(t.digits) && t.each(1, func(d []int) bool { return !slices.Contains(t.digits, d[0]+1) })
	}},
	"modular-line": {lineCells, oneOf(2, 3), func(t trial) bool { return t.classesDiffer(t.value, func(d int) int { return d % t.value }) }},
	"entropic-line": {lineCells, nil, func(t trial) bool {
		return t.classesDiffer(3, func(d int) int { return int(map[int]string{4: " lmmh", 6: " llmmhh"}[t.n][d]) })
	}},
	"palindrome": {lineCells, nil, func(t trial) bool {
		back := slices.Clone(t.digits)
		slices.Reverse(back)
		return slices.Equal(back, t.digits)
	}},
	"zipper": {anyCells(2, 7), nil, func(t trial) bool {
		sums := map[int]bool{}
		for i, digit := range t.digits {
			if j := len(t.digits) - 1 - i; i != j {
				digit += t.digits[j]
			}
			sums[digit] = true
		}
		return len(sums) == 1
	}},
	"region-sum-line": {lineCells, nil, func(t trial) bool {
		sums, sum := map[int]bool{}, 0
		for i, cell := range t.Cells {
			sum += t.grid[cell]
			if i == len(t.Cells)-1 || t.box(cell) != t.box(t.Cells[i+1]) {
				sums[sum], sum = true, 0
			}
		}
		return len(sums) == 1
	}},
	"between-line": {lineCells, nil, func(t trial) bool {
		low, high, inner := t.ends()
		return len(inner) == 0 || low < slices.Min(inner) && slices.Max(inner) < high
	}},
	"lockout-line": {lineCells, oneOf(1, 3), func(t trial) bool {
		low, high, inner := t.ends()
		return high-low >= t.value && !slices.ContainsFunc(inner, func(d int) bool { return low <= d && d <= high })
	}},
	"double-arrow": {anyCells(3, 5), nil, func(t trial) bool {
		low, high, inner := t.ends()
		return low+high == total(inner)
	}},
	"arrow": {func(rng *rand.Rand, n int) []int { return append([]int{0, 1}, anyCells(1, 6)(rng, n)...) }, oneOf(1, 2), func(t trial) bool {
		return total(t.digits[t.value:]) == []int{1: t.digits[0], 2: 10*t.digits[0] + t.digits[1]}[t.value]
	}},

	"little-killer": {diagonalCells, oneOf(1, 14), func(t trial) bool { return total(t.digits) == t.value }},
	"x-sum":         {straightCells, oneOf(1, 12), func(t trial) bool { return total(t.digits[:t.digits[0]]) == t.value }},
	"numbered-room": {straightCells, oneOf(1, 4), func(t trial) bool { return t.digits[t.digits[0]-1] == t.value }},
	"sandwich": {straightCells, oneOf(0, 7), func(t trial) bool {
		a, b := slices.Index(t.digits, 1), slices.Index(t.digits, t.n)
		return total(t.digits[min(a, b)+1:max(a, b)]) == t.value
	}},
	"skyscraper": {straightCells, oneOf(1, 5), func(t trial) bool {
		seen := 0
		for i, digit := range t.digits {
			if digit == slices.Max(t.digits[:i+1]) {
				seen++
			}
		}
		return seen == t.value
	}},
}

func (o oracle) clue(rule string, rng *rand.Rand, n int) sudoku.Clue {
	c := sudoku.Clue{Rule: rule}
	if o.cells != nil {
		c.Cells = o.cells(rng, n)
	}
	if o.values != nil {
		c.Values = o.values(rng, n)
	}
	return c
}

// keeping returns the grids that keep the givens and clues of p.
func keeping(p *sudoku.Puzzle, grids [][]int) (kept [][]int) {
	for _, grid := range grids {
		ok := slices.EqualFunc(p.Givens, grid, func(given, digit int) bool { return given == 0 || given == digit })
		for _, c := range p.Clues {
			t := trial{Clue: c, n: p.Size, grid: grid, clues: p.Clues, value: slices.Concat(c.Values, []int{0})[0]}
			for _, cell := range c.Cells {
				t.digits = append(t.digits, grid[cell])
			}
			ok = ok && oracles[c.Rule].holds(t)
		}
		if ok {
			kept = append(kept, grid)
		}
	}
	return kept
}
