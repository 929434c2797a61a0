package propagatetest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
)

// inspect checks the node that the engine has just propagated.
func (t *trial) inspect(alive bool) error {
	d, path := t.domains, t.decisions()
	var left [][]int
	for i, world := range t.worlds {
		if t.allHold(path, world) {
			if !alive || !t.fits(t.solutions[i], d.Contains) {
				return t.lost(i)
			}
			left = append(left, t.solutions[i])
		}
	}
	if d.Explaining {
		if err := t.checkReasons(alive); err != nil {
			return err
		}
	}
	if !alive {
		return nil
	}
	if before := t.state(true); t.settles {
		if after := t.state(t.engine.Rerun()); !after.equal(before) {
			return fmt.Errorf("no fixpoint: running again turns %s into %s, so a change is not watched", before, after)
		}
	}
	return t.checkStrength(left)
}

func (t *trial) fits(solution []int, has func(store.View, int64) bool) bool {
	for i, x := range t.vars {
		if !has(store.ViewOf(x), int64(solution[i])) {
			return false
		}
	}
	return true
}

func (t *trial) checkStrength(supports [][]int) error {
	d := t.domains
	switch t.strength {
	case Sound:
		return nil
	case Bounds:
		supports = slices.DeleteFunc(slices.Clone(t.relaxed), func(solution []int) bool {
			return !t.fits(solution, func(x store.View, v int64) bool { return d.Min(x) <= v && v <= d.Max(x) })
		})
	}
	for i, x := range t.vars {
		claimed := t.values(store.ViewOf(x))
		if t.strength == Bounds {
			claimed = []int{claimed[0], claimed[len(claimed)-1]}
		}
		for _, v := range claimed {
			if !slices.ContainsFunc(supports, func(solution []int) bool { return solution[i] == v }) {
				return fmt.Errorf("weaker than claimed: %v is left in %s without support", x.Eq(v), t.state(true))
			}
		}
	}
	return nil
}

// checkReasons checks each inference of the current level, and the conflict if there is one.
func (t *trial) checkReasons(alive bool) error {
	d := t.domains
	if t.engine.FalseReasons() > 0 {
		return errors.New("false reason: a literal given to Because was not true")
	}
	for position := d.Start(d.Level()); position < len(d.Trail); position++ {
		event := d.Trail[position]
		if event.Why.Kind() == store.Decided {
			continue
		}
		need := event.Lit
		if t.rand.IntN(2) == 0 { // learning may ask for less than was inferred
			need.Min = int32(int64(need.Min) - t.rand.Int64N(int64(need.Min)-int64(event.Old)))
		}
		if err := t.checkReason(t.engine.Explain(position, need, nil), position, need); err != nil {
			return err
		}
	}
	if alive {
		return nil
	}
	return t.checkReason(t.engine.ExplainConflict(nil), len(d.Trail), store.False)
}

func (t *trial) checkReason(reason []store.Lit, position int, conclusion store.Lit) error {
	for _, l := range reason {
		if t.domains.LowerBefore(l.Side, position) < l.Min {
			return fmt.Errorf("false reason: %s was not true when it was given for %s", t.name(l), t.name(conclusion))
		}
	}
	for i, world := range t.worlds {
		if !t.holds(conclusion, world) && t.allHold(reason, world) {
			return fmt.Errorf("weak reason: %s does not imply %s, as %v shows",
				t.describe(reason), t.name(conclusion), csp.NewSolution(t.problem.Model, t.solutions[i]))
		}
	}
	return nil
}

func (t *trial) allHold(lits []store.Lit, world []int32) bool {
	return !slices.ContainsFunc(lits, func(l store.Lit) bool { return !t.holds(l, world) })
}

func (t *trial) holds(l store.Lit, world []int32) bool {
	var value int32
	if x, v, ok := t.domains.Meaning(l.Side); !ok {
		value = world[l.Side.Var()]
	} else if world[x.Var()] == v {
		value = 1
	}
	if l.Side.Negated() {
		value = -value
	}
	return value >= l.Min
}

func (t *trial) describe(lits []store.Lit) string {
	names := make([]string, len(lits))
	for i, l := range lits {
		names[i] = t.name(l)
	}
	return "[" + strings.Join(names, ", ") + "]"
}

func (t *trial) name(l store.Lit) string {
	if literal, named := t.domains.Literal(l, t.vars); named {
		return literal.String()
	}
	switch l {
	case store.True:
		return "true"
	case store.False:
		return "a failure"
	}
	return fmt.Sprintf("Boolean %d is %t", l.Side.Var(), !l.Side.Negated())
}
