package sudoku

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/grid"
)

// Rules is a set of extra rules, combined with |.
type Rules uint

// The extra rules.
const (
	Diagonal   Rules = 1 << iota // both long diagonals hold every digit
	Windoku                      // so do the square windows set one cell in from the edge and one cell apart
	AntiKnight                   // cells a knight's move apart differ
	AntiKing                     // cells that touch, even at a corner, differ
)

var ruleNames = [...]string{"diagonal", "windoku", "anti-knight", "anti-king"}

// UnmarshalText sets the rules from a list such as "diagonal,anti-knight", in
// any letter case and with or without the hyphens.
func (r *Rules) UnmarshalText(list []byte) error {
	bare := strings.NewReplacer("-", "", "_", "")
	var rules Rules
	for _, word := range strings.Fields(strings.ReplaceAll(string(list), ",", " ")) {
		i := slices.IndexFunc(ruleNames[:], func(name string) bool {
			return strings.EqualFold(bare.Replace(name), bare.Replace(word))
		})
		if i < 0 {
			return fmt.Errorf("unknown rule %.40q: the rules are %s", word, strings.Join(ruleNames[:], ", "))
		}
		rules |= 1 << i
	}
	*r = rules
	return nil
}

// MarshalText returns the rules' names, with commas between them.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// String returns the rules' names, with commas between them.
func (r Rules) String() string { return strings.Join(r.names(), ",") }

func (r Rules) names() []string {
	var names []string
	for i, name := range ruleNames {
		if r&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Units lists the groups that hold every digit once: the rows, the columns,
// the boxes or regions, and then any diagonals and windows.
func (p *Puzzle) Units() []problems.Unit {
	if p.Validate() != nil {
		return nil
	}
	return p.units()
}

// units also serves a generator's draft, which may lack its regions.
func (p *Puzzle) units() []problems.Unit {
	n := p.Size
	units := grid.Lines(n)
	if rows, cols := p.Box(); rows > 0 {
		for i := range n {
			cells := grid.Block(n, i/rows*rows, i%rows*cols, rows, cols)
			units = append(units, problems.Unit{Name: fmt.Sprint("box ", i+1), Cells: cells})
		}
	} else {
		units = append(units, grid.Regions(n, p.Regions, func(i int) string { return strconv.Itoa(i + 1) })...)
	}
	if p.Rules&Diagonal != 0 {
		falling, rising := make([]int, n), make([]int, n)
		for i := range n {
			falling[i], rising[i] = i*n+i, i*n+n-1-i
		}
		units = append(units,
			problems.Unit{Name: "the falling diagonal", Cells: falling},
			problems.Unit{Name: "the rising diagonal", Cells: rising})
	}
	if p.Rules&Windoku != 0 {
		side := squarestDivisor(n)
		across := side - 1
		for i := range across * across {
			cells := grid.Block(n, 1+i/across*(side+1), 1+i%across*(side+1), side, side)
			units = append(units, problems.Unit{Name: fmt.Sprint("window ", i+1), Cells: cells})
		}
	}
	return units
}

// Pairs lists the two-cell groups that the anti-knight and anti-king rules
// keep different, each named for its rule. Cells that touch along a side are
// left out, since they share a row or a column.
func (p *Puzzle) Pairs() []problems.Unit {
	if p.Validate() != nil {
		return nil
	}
	var pairs []problems.Unit
	for _, move := range []struct {
		rule       Rules
		down, over int
	}{
		{AntiKnight, 1, -2}, {AntiKnight, 1, 2}, {AntiKnight, 2, -1}, {AntiKnight, 2, 1},
		{AntiKing, 1, -1}, {AntiKing, 1, 1},
	} {
		if p.Rules&move.rule == 0 {
			continue
		}
		name := "the " + move.rule.String() + " rule"
		for cell := range p.Size * p.Size {
			row, col := cell/p.Size+move.down, cell%p.Size+move.over
			if row < p.Size && col >= 0 && col < p.Size {
				pairs = append(pairs, problems.Unit{Name: name, Cells: []int{cell, row*p.Size + col}})
			}
		}
	}
	return pairs
}
