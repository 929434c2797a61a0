package csp

import (
	"fmt"
	"slices"
)

// A wish costs its weight for each unit of an amount.
type wish struct {
	name   string
	weight int64
	amount Var
}

// Wish asks that c hold if it can. A solution in which it does not costs the weight.
//
// The costs of wishes are added to the model's first objective, or taken from it if that is maximised.
// Without an objective, they are the objective. To rank them otherwise, see [Model.WishCost].
func (m *Model) Wish(name string, weight int64, c Constraint) {
	m.addWish(name, weight, m.Reify(name, Not(m.lapsing(c))))
}

// WishAtMost is a [Model.Wish] that t ≤ limit, which costs the weight for each unit by which t is more.
func (m *Model) WishAtMost(name string, weight int64, t Term, limit int64) {
	m.addWish(name, weight, m.Excess(name, t, limit))
}

// WishAtLeast is a [Model.Wish] that t ≥ limit, which costs the weight for each unit by which t is less.
func (m *Model) WishAtLeast(name string, weight int64, t Term, limit int64) {
	m.WishAtMost(name, weight, Expr{}.Add(-1, t), -limit)
}

func (m *Model) addWish(name string, weight int64, amount Var) {
	if weight < 0 {
		m.fail(fmt.Errorf("wish %s: the weight %d is negative", name, weight))
	}
	m.wishes = append(m.wishes, wish{name, weight, amount})
}

// WishCost returns the cost of the wishes that have been made so far. Those
// that an objective holds in this way are not also added to the first.
func (m *Model) WishCost() Expr { return costOf(m.wishes, 1) }

func costOf(wishes []wish, sign int64) (cost Expr) {
	for _, w := range wishes {
		cost = cost.Plus(sign*w.weight, w.amount)
	}
	return cost
}

// wishfulGoal returns the goal with the wishes that it lacks.
func (m *Model) wishfulGoal() goal {
	g := m.goal
	if len(m.wishes) == 0 || g.isSatisfy {
		return g
	}
	isRanked := map[Var]bool{}
	for _, e := range g.sums {
		for _, x := range e.vars {
			isRanked[x] = true
		}
	}
	left := slices.DeleteFunc(slices.Clone(m.wishes), func(w wish) bool { return isRanked[w.amount] })
	if len(left) == 0 {
		return g
	}
	sums, sign := slices.Clone(g.sums), int64(1)
	if len(sums) == 0 {
		sums = []Expr{{}}
	}
	if g.maximize {
		sign = -1
	}
	sums[0] = sums[0].Add(1, costOf(left, sign)).flat()
	return goal{sums: sums, maximize: g.maximize}
}

// wishesMistake reports an objective that the wishes make too large.
func (m *Model) wishesMistake() error {
	if sums := m.wishfulGoal().sums; len(m.wishes) > 0 && len(sums) > 0 {
		if err := sums[0].Eq(0).(*builtin).mistake; err != nil {
			return fmt.Errorf("objective, with the wishes: %w", err)
		}
	}
	return nil
}

// A BrokenWish is one that a solution does not grant.
type BrokenWish struct {
	Name string
	By   int // the units past its limit, or 1
	Cost int64
}

// String returns a form such as "Ann has Friday off costs 3".
func (b BrokenWish) String() string { return fmt.Sprintf("%s costs %d", b.Name, b.Cost) }

// BrokenWishes lists them, in the order in which they were made.
func (s Solution) BrokenWishes() (broken []BrokenWish) {
	if s.model == nil {
		return nil
	}
	for _, w := range s.model.wishes {
		if by := s.Value(w.amount); by > 0 {
			broken = append(broken, BrokenWish{w.name, by, w.weight * int64(by)})
		}
	}
	return broken
}

// Excess adds a variable for the amount by which t is more than a limit, or 0.
func (m *Model) Excess(name string, t Term, limit int64) Var {
	over := Expr{}.Add(1, t).AddConstant(-limit).flat()
	var x Var
	if len(over.vars) == 1 && magnitude(over.coefs[0]) == 1 && inRange(over.constant) && over.mistake == nil {
		x = over.vars[0]
		if over.coefs[0] < 0 {
			x = x.Neg()
		}
		x = x.Plus(int(over.constant))
	} else {
		x = m.Define(name+".over", over)
	}
	lo, hi := x.bounds()
	excess := m.IntVar(name, Range(int(min(max(lo, 0), MaxValue)), int(min(max(hi, 0), MaxValue))))
	m.Add(Max([]Var{x, m.Const(0)}, excess))
	return excess
}
