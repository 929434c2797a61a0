// Package hints describes a Sudoku in the terms of package deduce: units, and the rules that
// a player can apply one at a time.
package hints

import (
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Describe states a valid puzzle's layout for a tutor, who also needs its model and literals.
func Describe(p *rules.Puzzle, clues []*rules.StatedClue) deduce.Puzzle {
	d := asUnits(p, clues)
	if len(clues) > 0 {
		sees := peersIn(d)
		d.Rules = rulesOf(p, clues, sees)
		d.Further = func() []deduce.Rule { return furtherRules(p, clues, sees) }
		d.Derive = newBalancer(p, clues, sees).find
	}
	return d
}

// asUnits describes the groups of cells whose digits differ. Candidate cell*Size + digit-1 is
// that digit in that cell.
func asUnits(p *rules.Puzzle, clues []*rules.StatedClue) deduce.Puzzle {
	n := p.Size
	d := deduce.Puzzle{Size: n, Candidates: make([]deduce.Candidate, n*n*n)}
	all := make([]int, len(d.Candidates))
	for c := range all {
		all[c], d.Candidates[c] = c, deduce.Candidate{Cell: c / n, Value: c%n + 1}
	}
	covered := map[string]*bitset.BitSet{} // by family
	eachDigit := func(unit deduce.Unit, cells []int) {
		if covered[unit.Family] == nil {
			covered[unit.Family] = new(bitset.BitSet)
		}
		if own := setOf(cells); covered[unit.Family].IntersectionCardinality(own) > 0 {
			unit.Family = ""
		} else {
			covered[unit.Family].InPlaceUnion(own)
		}
		unit.Need, unit.AtMost = 1, len(cells) < n
		for digit := range n {
			unit.Members = make([]int, len(cells))
			for i, cell := range cells {
				unit.Members[i] = cell*n + digit
			}
			d.Units = append(d.Units, unit)
		}
	}
	ofClues := func(houses bool) {
		for _, s := range clues {
			for _, pt := range s.Parts {
				if pt.Differ && pt.House == houses && len(rules.Distinct(pt.Cells)) == len(pt.Cells) {
					eachDigit(unitOf(s, pt), pt.Cells)
				}
			}
		}
	}

	// Boxes come first and cells last, the order in which players spot singles.
	basic := p.BasicUnits()
	for _, house := range slices.Concat(basic[2*n:], basic[:2*n]) {
		eachDigit(deduce.Unit{Name: house.Name, Family: familyOf(house.Name)}, house.Cells)
	}
	ofClues(true)
	for cell := range n * n {
		d.Units = append(d.Units, deduce.Unit{Family: "cell", Need: 1, Members: all[cell*n : (cell+1)*n]})
	}
	ofClues(false)
	return d
}

// familyOf returns "row", "box" or "the rising".
func familyOf(house string) string { return house[:strings.LastIndexByte(house, ' ')] }

// unitOf names a part that keeps digits apart.
func unitOf(s *rules.StatedClue, pt rules.Part) deduce.Unit {
	unit := deduce.Unit{Name: s.Label, Kind: s.Rule, Sentence: s.Sentence}
	switch {
	case len(s.Cells) > 0:
		unit.Family = "each " + s.Rule
	case pt.House:
		unit.Name, unit.Family = pt.Name, familyOf(pt.Name)
	}
	return unit
}

func setOf(numbers []int) *bitset.BitSet {
	set := new(bitset.BitSet)
	for _, number := range numbers {
		set.Set(uint(number))
	}
	return set
}

// peers knows which cells the units keep different.
type peers struct {
	size   int
	names  []string // of the units
	cells  [][]int
	within [][]int // by cell: its units
}

func peersIn(d deduce.Puzzle) *peers {
	p := &peers{size: d.Size, within: make([][]int, d.Size*d.Size)}
	for _, unit := range d.Units {
		if unit.Name == "" || d.Candidates[unit.Members[0]].Value != 1 {
			continue
		}
		var cells []int
		for _, c := range unit.Members {
			cell := d.Candidates[c].Cell
			cells, p.within[cell] = append(cells, cell), append(p.within[cell], len(p.names))
		}
		p.names, p.cells = append(p.names, unit.Name), append(p.cells, cells)
	}
	return p
}

// group gives each cell the position of the first in its group. A group lies in one unit, and the
// largest are made first. Units that are not cited yet are added, up to mostCited.
func (p *peers) group(cells []int, cited *[]string, mostCited int) []int {
	first := make([]int, len(cells))
	var loose []int
	for i := range cells {
		first[i], loose = i, append(loose, i)
	}
	for {
		var best, bestWorth int
		shares := map[int]int{} // by unit
		for _, i := range loose {
			for _, u := range p.within[cells[i]] {
				shares[u]++
				worth := 2 * shares[u]
				if slices.Contains(*cited, p.names[u]) {
					worth++
				} else if len(*cited) >= mostCited {
					continue
				}
				if shares[u] > 1 && worth > bestWorth {
					best, bestWorth = u, worth
				}
			}
		}
		if bestWorth == 0 {
			return first
		}
		if !slices.Contains(*cited, p.names[best]) {
			*cited = append(*cited, p.names[best])
		}
		isInside := func(i int) bool { return slices.Contains(p.within[cells[i]], best) }
		head := loose[slices.IndexFunc(loose, isInside)]
		for _, i := range loose {
			if isInside(i) {
				first[i] = head
			}
		}
		loose = slices.DeleteFunc(loose, isInside)
	}
}
