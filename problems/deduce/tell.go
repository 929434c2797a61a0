package deduce

// This file puts each kind of move into words, just before the move is applied.

import (
	"context"
	"fmt"
	"slices"
)

func (t *Tutor) tell(ctx context.Context, m move) Step {
	var grounds []int // the candidates that the argument rests on
	for _, u := range m.base {
		grounds = t.board.appendOpen(grounds, u)
	}
	if m.rule != nil {
		grounds = slices.Clone(m.rule.candidates)
	}
	step := t.step(m)
	step.Because = t.cellsOf(append(grounds, m.chain...))
	switch m.technique {
	case Single:
		step.Text, step.Because = t.tellSingle(m), t.cellsOf(t.units[m.base[0]].Members)
	case Arithmetic, Total, Sums, Bounds:
		step.Text = t.tellArithmetic(ctx, m)
	case Locked:
		step.Text = t.tellLocked(m, grounds)
	case Subset, Fish:
		step.Text = t.tellSubset(m, grounds)
	case Combination:
		step.Text = fmt.Sprintf("%s. Every way to do that has %s in %s.", t.statement(m.rule), t.digits(m.chain, "or"), t.places(m.chain, "or"))
	case Wing, Colouring, Chain:
		step.Text, step.Because = t.tellChain(m), t.cellsOf(m.chain)
	default:
		switch {
		case m.proof != nil:
			step.Text = t.tellProof(ctx, &m)
			step.Because = t.cellsInProof(m)
		case m.base != nil:
			step.Text = t.tellSubset(m, grounds)
		default:
			step.Text = fmt.Sprintf("Nothing simpler helps here, but search shows that %s leads to no solution.", t.name(m.remove[0]))
		}
	}
	for _, cited := range members(t.cites(m)) {
		step.Cites = append(step.Cites, t.cited.names[cited])
	}
	units := t.variantUnits(m)
	step.Text, step.Rules = t.sentence(step.Text)+t.quote(m.rules, units), t.kinds(m, units)
	if len(m.remove) > 0 {
		step.Text += " " + t.removal(m.remove)
	}
	return step
}

func (t *Tutor) step(m move) Step {
	step := Step{Technique: m.technique}
	for _, c := range m.place {
		step.Place = append(step.Place, t.candidates[c])
	}
	for _, c := range m.remove {
		step.Remove = append(step.Remove, t.candidates[c])
	}
	return step
}

// needs is what unit u is short of: "5", "a queen" or "2 stars".
func (t *Tutor) needs(u int32) string {
	if digit := t.digit(u); digit != 0 {
		return t.noun(digit)
	}
	left := t.board.tallies[u].left
	if int(left) < t.units[u].Need {
		if left == 1 {
			return "its last " + t.mark
		}
		return "its last " + t.marks(left)
	}
	return t.marks(left)
}

func (t *Tutor) tellSingle(m move) string {
	u, c := m.base[0], m.place[0]
	switch {
	case len(m.place) > 1:
		return fmt.Sprintf("%s has only %s left for %s.", t.unitName(u), t.places(m.place, "and"), t.needs(u))
	case t.vars != nil:
		return fmt.Sprintf("%s can only be %s.", t.fullPlace(c), t.digits(m.place, ""))
	case t.isCell(u):
		return fmt.Sprintf("%s can only be %d: every other digit is ruled out.", t.fullPlace(c), t.candidates[c].Value)
	}
	return fmt.Sprintf("%s has only one place left for %s: %s.", t.unitName(u), t.needs(u), t.fullPlace(c))
}

func (t *Tutor) tellLocked(m move, places []int) string {
	const fewPlaces = 6 // more are better seen on the board than read
	u := m.base[0]
	culprit := fmt.Sprintf("%s in %s", t.noun(t.candidates[m.remove[0]].Value), t.places(m.remove, "or"))
	if values := t.valuesOf(m.remove); len(values) > 1 {
		culprit = "any of the following"
	} else if len(m.remove) > fewPlaces {
		culprit = t.noun(values[0]) + " in any of the following cells"
	}
	if t.board.tallies[u].left > 1 || len(places) > fewPlaces {
		return fmt.Sprintf("%s would leave %s with no room for %s.", culprit, t.unitName(u), t.needs(u))
	}
	return fmt.Sprintf("%s must have %s in %s, and %s would leave it no room.",
		t.unitName(u), t.needs(u), t.places(places, "or"), culprit)
}

var (
	subsetNames = [maxSubset + 1]string{2: "pair", "triple", "quad", "quint"}
	fishNames   = [maxSubset + 1]string{2: "X-wing", "swordfish", "jellyfish", "squirmbag"}
)

func (t *Tutor) tellSubset(m move, grounds []int) string {
	k, base, cover := len(m.base), t.unitNames(m.base), t.unitNames(m.cover)
	switch {
	case t.isCell(m.base[0]):
		return fmt.Sprintf("naked %s: %s can only hold %s, which uses up those digits in %s.",
			subsetNames[k], base, t.digits(grounds, "and"), cover)
	case t.isCell(m.cover[0]):
		return fmt.Sprintf("hidden %s: in %s, %s fit only in %s, which leaves no room there for other digits.",
			subsetNames[k], base, t.digits(grounds, "and"), cover)
	case t.isFish(m):
		return fmt.Sprintf("%s: in %s, %d fits only in %s, which can have it nowhere else.",
			fishNames[k], base, t.digit(m.base[0]), cover)
	}
	var need int32
	for _, u := range m.base {
		need += t.board.tallies[u].left
	}
	return fmt.Sprintf("%s need %s and have room only in %s, which can take no more than that.", base, t.marks(need), cover)
}

// cellsInProof returns the cells of the clues that a proof uses, and those where it needs a mark.
func (t *Tutor) cellsInProof(m move) []int {
	var grounds []int
	for _, r := range m.rules {
		grounds = append(grounds, r.candidates...)
	}
	return t.cellsOf(m.proof.appendNeeded(grounds))
}

func (t *Tutor) tellWrongEntry(c int) Step {
	step := t.step(move{technique: Mistake, remove: []int{c}})
	what, why := t.mark, "it is not part of the solution"
	if value := t.candidates[c].Value; value != 0 {
		what = t.noun(value)
	}
	if b := t.board; b.status[c] == removed && b.cause[c] != none {
		u := b.cause[c]
		rivals := slices.DeleteFunc(slices.Clone(t.units[u].Members), func(c int) bool { return b.status[c] != placed })
		why = fmt.Sprintf("it clashes with %s (%s)", list(each(rivals, t.name), "and"), t.unitName(u))
		step.Because = t.cellsOf(rivals)
		if len(rivals) == 0 {
			why = t.unitName(u) + " can have none"
		}
	}
	entry := "The " + what + " in " + t.fullPlace(c)
	if t.vars != nil {
		entry = t.name(c)
	}
	step.Text = fmt.Sprintf("%s is wrong: %s. Take it back.", entry, why)
	return step
}

func (t *Tutor) tellWrongCross(c int) Step {
	step := t.step(move{technique: Mistake, place: []int{c}})
	step.Text = fmt.Sprintf("%s was ruled out wrongly: the solution has %s there.",
		t.sentence(t.fullPlace(c)), t.valueName(c))
	return step
}
