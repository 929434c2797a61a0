package model

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// A variable as an index.

// element makes the entry that variables pick. Every value that they may have must be an index.
func (rd *reader) element(array value, s selection) *expr {
	position := newConstant(0, number)
	reach, keys := []value{array}, []value(nil)
	for i, index := range s.indices {
		at := s.operands[i].start()
		if index.isList() {
			at.fail("a range cannot go with a variable as an index")
		}
		choices, rank := []value{index}, newConstant(0, number)
		if rd.varies(index) {
			choices, rank = rd.choices(rd.scalar(index, at), s)
		}
		rd.step(int64(len(reach))*int64(len(choices)), at)
		var next []value
		for _, part := range reach {
			for _, key := range choices {
				next = append(next, rd.entry(part, s, append(keys, rd.settle(key))))
			}
		}
		reach, keys = next, append(keys, rd.settle(choices[0]))
		position = newSum([]int64{int64(len(choices)), 1}, []*expr{position, rank}, 0)
	}
	entries := make([]*expr, len(reach))
	for i, v := range reach {
		entries[i] = rd.scalar(v, s.token)
		if (entries[i].kind == named) != (entries[0].kind == named) {
			s.fail(mixedKinds)
		}
	}
	return newElement(position, entries)
}

// choices lists the values that an index may have, and returns its rank among them.
func (rd *reader) choices(index *expr, s selection) (keys []value, rank *expr) {
	if index.hi-index.lo >= maxVariables {
		s.fail("an index may run over %d values, and this one runs from %d to %d", maxVariables, index.lo, index.hi)
	}
	rd.step(index.hi-index.lo+1, s.token)
	possible, ranks := index.values(), make([]*expr, index.hi-index.lo+1)
	for v := index.lo; v <= index.hi; v++ {
		rd.tick()
		isPossible := possible.Size() == 0 || possible.Contains(int(v))
		switch {
		case isPossible && index.kind == named:
			keys = append(keys, value{form: symbol, name: rd.labels[v], source: s.term})
		case isPossible:
			keys = append(keys, value{expr: newConstant(v, index.kind), source: s.term})
		}
		ranks[v-index.lo] = newConstant(int64(max(len(keys)-1, 0)), number)
	}
	offset := newSum([]int64{1}, []*expr{index}, -index.lo)
	if len(keys) == len(ranks) {
		return keys, offset
	}
	return keys, newElement(offset, ranks)
}

// newElement makes the entry at a position, which counts from 0.
func newElement(position *expr, entries []*expr) *expr {
	e := newExpr(element, append([]*expr{position}, entries...)...)
	e.kind, e.lo, e.hi = entries[0].kind, entries[0].lo, entries[0].hi
	sets := make([]csp.Domain, len(entries))
	for i, entry := range entries {
		e.kind, e.lo, e.hi, sets[i] = min(e.kind, entry.kind), min(e.lo, entry.lo), max(e.hi, entry.hi), entry.values()
	}
	if !slices.ContainsFunc(sets, func(set csp.Domain) bool { return set.Size() == 0 }) {
		e.set = csp.Union(sets...)
	}
	return e.within(e.lo, e.hi)
}
