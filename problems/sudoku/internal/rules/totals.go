package rules

// The killer solver's "rule of 45". The digits of k units that do not overlap
// have a known total, and so do the sums that cover them, so the few cells that
// stick in or out have one too. These sums follow from the others, but no
// propagator could find them. Each area costs one pass over the cells and the sums.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems"
)

// maxCombinedRegions is the most regions of which every subset is an area.
const maxCombinedRegions = 9

type areaSums struct {
	size    int
	implied []Part
	sums    []Part
	stated  map[string]bool
}

// Totals applies the rule to each unit, each run of rows or of columns, and each set of regions.
func (p *Puzzle) Totals(clues []*StatedClue) []Part {
	n := p.Size
	t := areaSums{size: n, stated: map[string]bool{}}
	for _, s := range clues {
		for _, pt := range s.Parts {
			if pt.Weights != nil && len(Distinct(pt.Cells)) == len(pt.Cells) && gap(pt.Total, 0) <= n*len(pt.Cells) {
				pt.Name = s.Label
				t.sums = append(t.sums, pt)
			}
		}
	}
	if len(t.sums) == 0 {
		return nil
	}
	units := p.Houses(clues)
	for _, unit := range units {
		t.state(unit.Name, t.remainder([]problems.Unit{unit}, whollyInside), n-1)
		t.addArea(unit.Name, []problems.Unit{unit})
	}
	for i, kind := range []string{"rows", "columns"} {
		lines := units[i*n:][:n]
		for first := range n {
			for last := first + 1; last < n; last++ {
				t.addArea(fmt.Sprintf("%s %d to %d", kind, first+1, last+1), lines[first:last+1])
			}
		}
	}
	if regions := p.BasicUnits()[2*n:]; len(regions) <= maxCombinedRegions {
		t.addUnions("", nil, regions)
	}
	return t.implied
}

// addUnions adds to an area each subset of some regions.
func (t *areaSums) addUnions(name string, area, regions []problems.Unit) {
	for i, region := range regions {
		name, area := strings.TrimPrefix(name+" and "+region.Name, " and "), append(slices.Clip(area), region)
		t.addArea(name, area)
		t.addUnions(name, area, regions[i+1:])
	}
}

func (t *areaSums) addArea(name string, area []problems.Unit) {
	t.state(name, t.remainder(area, mostlyInside), 2*t.size/3)
}

// Whether to take a sum from an area, given the size of its weights and by how much the area's would shrink.
func whollyInside(size, shrinks int) bool { return shrinks == size }
func mostlyInside(_, shrinks int) bool    { return shrinks > 0 }

// remainder returns what is left of an area's total once some sums are subtracted or added.
func (t *areaSums) remainder(area []problems.Unit, takes func(size, shrinks int) bool) (rest Part) {
	rest.Total = len(area) * t.size * (t.size + 1) / 2
	weight := make([]int, t.size*t.size)
	for _, unit := range area {
		rest.From = append(rest.From, unit.Name)
		for _, cell := range unit.Cells {
			weight[cell] = 1
		}
	}
	for _, sum := range t.sums {
		for _, sign := range []int{1, -1} {
			size, shrinks := 0, 0
			for i, cell := range sum.Cells {
				size += gap(sum.Weights[i], 0)
				shrinks += gap(weight[cell], 0) - gap(weight[cell], sign*sum.Weights[i])
			}
			if takes(size, shrinks) {
				rest.Total -= sign * sum.Total
				rest.From = append(rest.From, sum.Name)
				for i, cell := range sum.Cells {
					weight[cell] -= sign * sum.Weights[i]
				}
				break
			}
		}
	}
	for cell, w := range weight {
		if w != 0 {
			rest.Cells, rest.Weights = append(rest.Cells, cell), append(rest.Weights, w)
		}
	}
	return rest
}

// state adds a sum that is new, and that can narrow something: it is short, or its total is extreme.
func (t *areaSums) state(name string, sum Part, short int) {
	if len(sum.Cells) > short && !t.isExtreme(sum) || len(sum.Cells) == 0 && sum.Total == 0 {
		return
	}
	sign := 1 // so that a sum and its negation are the same
	if len(sum.Cells) > 0 && sum.Weights[0] < 0 {
		sign = -1
	}
	key := strconv.Itoa(sign * sum.Total)
	for i, cell := range sum.Cells {
		key += fmt.Sprintf("%+d*%d", sign*sum.Weights[i], cell)
	}
	if !t.stated[key] {
		t.stated[key] = true
		total := weightedSum(sum.Cells, sum.Weights, sum.Total)
		total.Name, total.From = "the total of "+name, sum.From
		t.implied = append(t.implied, total)
	}
}

// isExtreme reports whether a sum of at most two units' worth of cells lies two standard
// deviations from what random digits would make.
func (t *areaSums) isExtreme(sum Part) bool {
	n := float64(t.size)
	var mean, variance float64
	for _, w := range sum.Weights {
		mean, variance = mean+float64(w)*(n+1)/2, variance+float64(w*w)*(n*n-1)/12
	}
	off := float64(sum.Total) - mean
	return len(sum.Cells) <= 2*t.size && off*off >= 4*variance
}
