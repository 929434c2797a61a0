package cdcl

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// choices are sets of literals of which exactly one holds: a variable's values,
// the places of a value in a permutation, or Booleans that add up to one.
type choices struct {
	count   int
	lits    []store.Lit
	members []membership // one batch after another
	batches []batch
}

// A membership is a literal in a choice, both by number.
type membership struct{ lit, choice int32 }

// A batch is consecutive choices that share no literal.
type batch struct{ choicesEnd, membersEnd int }

const maxMembers = 1 << 16

// findChoices returns the choices that are open at the root. It returns none if they are
// too many, or a lesser part of the model.
func findChoices(e *engine.Engine) choices {
	d := e.Domains
	if e.Clauses.GivenSize() > maxMembers || !mostlyChoices(e) {
		return choices{}
	}
	b := choiceBuilder{numbers: make([]int32, len(d.Lower))}
	var open []store.Lit
	for _, lits := range e.Choices {
		open = slices.DeleteFunc(append(open[:0], lits...), d.IsFalse)
		b.add(open)
	}
	for _, x := range store.ViewsOf(e.Vars) {
		open = open[:0]
		d.Values(x, func(v int) bool {
			l, exists := d.Existing(x, int64(v))
			open = append(open, l)
			if !exists || b.numbers[l.Side] == 0 {
				open = open[:0]
			}
			return len(open) > 0
		})
		b.add(open)
	}
	b.endBatch()
	if len(b.members) > maxMembers {
		return choices{}
	}
	return b.choices
}

// mostlyChoices reports whether the constraints with choices have three quarters of the open variables in all the scopes.
func mostlyChoices(e *engine.Engine) bool {
	hasChoice := make([]bool, len(e.Constraints))
	for owner := range e.Choices {
		if owner != store.NoOwner {
			hasChoice[owner] = true
		}
	}
	all, others := 0, 0
	for i, c := range e.Constraints {
		for _, x := range c.Scope() {
			if e.Domains.Fixed(store.ViewOf(x).Side) {
				continue
			}
			all++
			if !hasChoice[i] {
				others++
			}
		}
	}
	return 4*others <= all
}

type choiceBuilder struct {
	choices
	numbers []int32        // by side: its literal's number, plus one
	batchOf []int          // by literal: the last that it is in
	layers  [][]membership // the batch's first members of each choice, the second ones, and so on
}

// add skips a choice that has no alternatives, or another bound on a side than an earlier one has.
func (b *choiceBuilder) add(lits []store.Lit) {
	if len(lits) < 2 || slices.ContainsFunc(lits, func(l store.Lit) bool { return b.numbers[l.Side] != 0 && b.lits[b.numbers[l.Side]-1] != l }) {
		return
	}
	if slices.ContainsFunc(lits, func(l store.Lit) bool {
		return b.numbers[l.Side] != 0 && b.batchOf[b.numbers[l.Side]-1] == len(b.batches)
	}) {
		b.endBatch()
	}
	for i, l := range lits {
		if b.numbers[l.Side] == 0 {
			b.lits, b.batchOf = append(b.lits, l), append(b.batchOf, 0)
			b.numbers[l.Side] = int32(len(b.lits))
		}
		if i == len(b.layers) {
			b.layers = append(b.layers, nil)
		}
		number := b.numbers[l.Side] - 1
		b.batchOf[number], b.layers[i] = len(b.batches), append(b.layers[i], membership{number, int32(b.count)})
	}
	b.count++
}

// endBatch interleaves its choices, so that adding up one does not wait for its own last sum.
func (b *choiceBuilder) endBatch() {
	for i, layer := range b.layers {
		b.members, b.layers[i] = append(b.members, layer...), layer[:0]
	}
	b.batches = append(b.batches, batch{b.count, len(b.members)})
}
