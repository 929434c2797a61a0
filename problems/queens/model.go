package queens

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/view"
)

// A Model states a board's rules. It leaves out the game so far; solve it under
// [Model.Assumptions].
type Model struct {
	*csp.Model
	layout  *Board
	vars    []csp.Var
	queenAt []csp.Literal // by cell
	// In a region model, variable r takes the value i for a queen on regions[r][i].
	regions [][]int
}

// NewModel returns the faster of the two models: a Boolean for each cell, an
// exact sum for each row, column and region, and at most one queen in each 2×2
// block. Three or more stars add helper variables, which never multiply the
// solutions. It fails only if [Board.Validate] does, or a rule makes a bad [Group].
func NewModel(b *Board) (*Model, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	n := b.Size
	m := &Model{Model: csp.NewModel(), layout: b.Clone(), vars: make([]csp.Var, n*n), queenAt: make([]csp.Literal, n*n)}
	for cell := range m.vars {
		m.vars[cell] = m.BoolVar(grid.VarName(n, cell))
		m.queenAt[cell] = m.vars[cell].True()
	}
	groups, err := b.groups()
	if err != nil {
		return nil, err
	}
	for i, unit := range b.Units() {
		m.addGroup(unit.Name, Group{Cells: unit.Cells, Queens: b.PerUnit(), AtMost: i >= 2*n && b.Has(SpareRegions)})
	}
	var tiled map[[4]int]csp.Var
	if b.PerUnit() > 1 && !b.Has(Touching) && !b.Has(SpareRegions) && !slices.Contains(b.Regions, NoRegion) {
		tiled = m.addImplied(b)
	}
	for _, block := range b.blocks() {
		if _, ruled := tiled[[4]int(block)]; !ruled {
			m.Add(csp.Named(noTouching, m.sum(block).Le(1)))
		}
	}
	for _, g := range groups {
		m.addGroup("the "+g.rule.Name+" rule", g.Group)
	}
	return m, nil
}

func (m *Model) addGroup(name string, g Group) {
	if g.AtMost {
		m.Add(csp.Named(name, m.sum(g.Cells).Le(int64(g.Queens))))
	} else {
		m.Add(csp.Named(name, m.sum(g.Cells).Eq(int64(g.Queens))))
	}
}

const noTouching = "the no-touching rule"

func (m *Model) sum(cells []int) csp.Expr {
	vars := make([]csp.Var, 0, 32) // on the stack as a rule, since Sum copies it
	for _, cell := range cells {
		vars = append(vars, m.vars[cell])
	}
	return csp.Sum(vars...)
}

// NewRegionModel returns the model for textbook algorithms and traces: one
// variable for each region, whose value picks one of its cells, and a
// constraint between each two regions. It fails unless each queen has a region
// of its own, and the rules only keep pairs of queens apart.
func NewRegionModel(b *Board) (*Model, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	if b.PerUnit() > 1 {
		return nil, fmt.Errorf("a variable for each region can place one queen in it, not %d", b.PerUnit())
	}
	if b.Has(SpareRegions) || slices.Contains(b.Regions, NoRegion) {
		return nil, errors.New("a variable for each region needs a queen in every region, and a region for every cell")
	}
	attacks, err := b.attacker()
	if err != nil {
		return nil, err
	}
	m := &Model{Model: csp.NewModel(), layout: b.Clone(), queenAt: make([]csp.Literal, len(b.Regions))}
	labels := b.labels()
	for _, region := range b.regions() {
		x := m.IntVar(region.Name, csp.Range(0, len(region.Cells)-1))
		for i, cell := range region.Cells {
			m.queenAt[cell] = x.Eq(i)
		}
		m.vars, m.regions = append(m.vars, x), append(m.regions, region.Cells)
	}
	for j, second := range m.regions {
		for i, first := range m.regions[:j] {
			peace := csp.Func(func(v []int) bool { return !attacks(first[v[0]], second[v[1]]) }, m.vars[i], m.vars[j])
			m.Add(csp.Named(fmt.Sprintf("regions %s and %s", labels[i], labels[j]), peace))
		}
	}
	return m, nil
}

// attacker returns a function that reports whether queens on two cells would break a rule.
func (b *Board) attacker() (func(one, other int) bool, error) {
	groups, err := b.groups()
	groupsOf := make([][]int, len(b.Regions))
	for i, g := range groups {
		if !g.AtMost || g.Queens > 1 {
			return nil, fmt.Errorf("the rule %q is not one between two queens", g.rule.Name)
		}
		for _, cell := range g.Cells {
			groupsOf[cell] = append(groupsOf[cell], i)
		}
	}
	size, mayTouch := b.Size, b.Has(Touching)
	return func(one, other int) bool {
		down, over := one/size-other/size, one%size-other%size
		return down == 0 || over == 0 || down*down+over*over == 2 && !mayTouch ||
			slices.ContainsFunc(groupsOf[one], func(group int) bool { return slices.Contains(groupsOf[other], group) })
	}, err
}

// Fits reports whether b has the regions, stars and rules that m states, so that m and
// any solver made from it serve b too.
func (m *Model) Fits(b *Board) bool {
	l := m.layout
	return b != nil && l != nil && b.Size == l.Size && b.PerUnit() == l.PerUnit() && slices.Equal(b.Regions, l.Regions) && slices.Equal(b.Rules, l.Rules) &&
		(len(b.Marks) == 0 || len(b.Marks) == len(b.Regions))
}

// Assumptions returns one literal for each mark of b, in reading order.
// If m does not fit b, it returns the zero Literal, which solvers refuse.
func (m *Model) Assumptions(b *Board) []csp.Literal {
	if !m.Fits(b) {
		return view.Misfit()
	}
	var marks []csp.Literal
	for cell, mark := range b.Marks {
		switch mark {
		case Queen:
			marks = append(marks, m.Literal(cell))
		case Cross:
			marks = append(marks, m.Literal(cell).Not())
		}
	}
	return marks
}

// Literal says that a cell holds a queen. For a cell off the board it returns
// the zero Literal, which models and solvers refuse.
func (m *Model) Literal(cell int) csp.Literal {
	if cell < 0 || cell >= len(m.queenAt) {
		return csp.Literal{}
	}
	return m.queenAt[cell]
}

// Locate is the inverse of [Model.Literal]: it tells which cell gets which mark
// when x has the value. The mark is a [Queen], or a [Cross] for a cell's Boolean
// that is 0. If x is not one of the board's variables, or never has the value, ok is false.
func (m *Model) Locate(x csp.Var, value int) (cell int, mark Mark, ok bool) {
	i, value, ok := view.Locate(m.vars, x, value)
	switch {
	case !ok || !m.vars[i].Domain().Contains(value):
		return 0, Empty, false
	case m.regions != nil:
		return m.regions[i][value], Queen, true
	case value == 0:
		return i, Cross, true
	}
	return i, Queen, true
}

// Answer returns the cells that hold a queen in a solution of m, in reading
// order, and nil for any other.
func (m *Model) Answer(s csp.Solution) []int {
	var cells []int
	for cell, queen := range m.queenAt {
		if s.Value(queen.Var()) == queen.Value() {
			cells = append(cells, cell)
		}
	}
	return cells
}
