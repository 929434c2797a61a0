package packed

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// Stating a linear constraint as a [sum].
const (
	maxTerms        = 128
	maxCombinations = 32 // beyond that, bounds cost less and tell nearly as much
)

// addSum reports false for a ≠, a domain with gaps, or terms that all cancel.
func (b *filterBuilder) addSum(l spec.Linear, r reading) bool {
	weights, constant := map[int32]int64{}, l.Constant
	for i, values := range r.values {
		span := values[len(values)-1] - values[0]
		if max(span, -span) != len(values)-1 {
			return false
		}
		constant -= l.Coefs[i] * int64(values[0])
		weights[r.vars[i]] += l.Coefs[i] * int64(cmp.Compare(span, 0))
	}
	maps.DeleteFunc(weights, func(_ int32, weight int64) bool { return weight == 0 })
	if l.Op == spec.Ne || len(weights) == 0 {
		return false
	}
	t := b.newTotal(l.Op, weights, constant)
	b.totals = append(b.totals, t)
	b.addTotal(t)
	return true
}

func (b *filterBuilder) addTotal(l total) {
	vars := slices.Concat(l.groups...)
	s, widest := new(sum), uint8(0)
	for _, group := range l.groups {
		for i, x := range group {
			t := term{weight: l.weights[x], mask: b.fields[x].mask, width: b.fields[x].width}
			if t.weight == 1 || t.weight == -1 {
				t.unit = math.MaxUint32
			}
			if i > 0 {
				t.joins = math.MaxUint64
			}
			for j, y := range vars[:min(len(vars), maxEquationTerms)] {
				if b.differ(x, y) {
					t.differs |= 1 << j
				}
			}
			extent := t.weight * int64(t.width-1)
			s.least, s.most = s.least+min(extent, 0), s.most+max(extent, 0)
			s.terms, s.reach, widest = append(s.terms, t), max(s.reach, extent, -extent), max(widest, t.width)
		}
	}
	if l.op != spec.Le {
		s.least = l.constant
	}
	if l.op != spec.Ge {
		s.most = l.constant
	}
	if l.op == spec.Eq && widest <= maxEquationWidth && len(vars) <= maxEquationTerms {
		s.equation = &equation{outer: make([]openTerm, len(vars))}
		if weight := s.terms[0].weight; len(l.groups) == 1 && l.constant%weight == 0 {
			s.combinations = combinations(len(vars), int64(widest), l.constant/weight)
		}
	}
	b.add(vars, s)
}

// combinations returns the sets of so many places in a lane that add up to a total, or nil if they are too many.
func combinations(size int, width, total int64) (sets []uint64) {
	var extend func(set uint64, size, below, total int64)
	extend = func(set uint64, size, below, total int64) {
		if total < size*(size-1)/2 || total > size*(2*below-size-1)/2 || len(sets) > maxCombinations {
			return
		}
		if size == 0 {
			sets = append(sets, set)
			return
		}
		for place := size - 1; place < below; place++ {
			extend(set|1<<place, size-1, place, total-place)
		}
	}
	extend(0, int64(size), width, total)
	if len(sets) > maxCombinations {
		return nil
	}
	return sets
}
