package csp

import (
	"fmt"
	"slices"
	"sync"

	"github.com/whittle/whittle/internal/model/spec"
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
	m.addWish(name, weight, m.lapsingAmount(name, Expr{}.Add(1, t).Le(limit), m.Excess(name, t, limit)))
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
	m.joinWishes()
}

// WishCost returns the cost of the wishes that have been made so far. Those
// that an objective holds in this way are not also added to the first.
// An objective that would gain from breaking a wish is a mistake: to maximise, negate the cost.
func (m *Model) WishCost() Expr { return costOf(m.wishes, 1) }

func costOf(wishes []wish, sign int64) (cost Expr) {
	for _, w := range wishes {
		cost = cost.Plus(sign*w.weight, w.amount)
	}
	return cost
}

// joinWishes leaves the work until it is needed, since a model may gain many wishes one by one.
func (m *Model) joinWishes() {
	if g, wishes := m.goal, m.wishes[m.goal.dropped:]; len(m.wishes) > 0 {
		m.joined = sync.OnceValues(func() (goal, error) { return g.with(wishes) })
	}
}

func (m *Model) wishfulGoal() (goal, error) {
	if m.joined == nil {
		return m.goal, nil
	}
	return m.joined()
}

// with adds the wishes that g lacks to its first sum.
func (g goal) with(wishes []wish) (goal, error) {
	sign := int64(1)
	if g.maximize {
		sign = -1
	}
	ranked := map[Var]int64{} // what a unit costs in the first sum that has it
	for _, e := range slices.Backward(g.sums) {
		for i, x := range e.vars {
			ranked[x] = sign * e.coefs[i]
		}
	}
	var left []wish
	for _, w := range wishes {
		switch cost, isRanked := ranked[w.amount]; {
		case !isRanked:
			left = append(left, w)
		case cost < 0:
			return g, fmt.Errorf("objective: it gains from breaking the wish %s; negate the wishes' cost", w.name)
		}
	}
	if len(left) == 0 {
		return g, nil
	}
	sums := slices.Clone(g.sums)
	if len(sums) == 0 {
		sums = []Expr{{}}
	}
	sums[0] = sums[0].Add(1, costOf(left, sign)).flat()
	if err := sums[0].compare(spec.Eq, 0).mistake; err != nil {
		return g, fmt.Errorf("objective, with the wishes: %w", err)
	}
	return goal{sums: sums, maximize: g.maximize}, nil
}

// A BrokenWish is one that a solution does not grant.
type BrokenWish struct {
	Name string
	By   int // the units past its limit, or 1
	Cost int64
}

// String returns a form such as `"Ann has Friday off" costs 3`.
func (b BrokenWish) String() string { return fmt.Sprintf("%q costs %d", b.Name, b.Cost) }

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

// Excess adds a variable for the amount by which t is more than a limit, or 0. The most
// that t's bounds allow for that must be within [MaxValue].
func (m *Model) Excess(name string, t Term, limit int64) Var {
	over := Expr{}.Add(1, t).AddConstant(-limit).flat()
	lo, hi := over.bounds()
	if hi > MaxValue {
		m.fail(fmt.Errorf("variable %s: the excess can reach %d, but %w", name, hi, errOutOfRange))
		lo, hi = 0, 0
	}
	excess := m.IntVar(name, Range(int(max(lo, 0)), int(max(hi, 0))))
	if lo < -MaxValue { // no variable can hold the difference
		gap := over.Plus(-1, excess)
		m.Add(gap.Le(0), Or(excess.Le(0), gap.Ge(0)))
	} else {
		m.Add(Max([]Var{m.viewOrDefine(name+".over", over), m.Const(0)}, excess))
	}
	return excess
}

func (m *Model) viewOrDefine(name string, e Expr) Var {
	if len(e.vars) != 1 || magnitude(e.coefs[0]) != 1 || !inRange(e.constant) || e.mistake != nil {
		return m.Define(name, e)
	}
	if e.coefs[0] < 0 {
		return e.vars[0].Neg().Plus(int(e.constant))
	}
	return e.vars[0].Plus(int(e.constant))
}
