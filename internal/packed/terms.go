package packed

import (
	"cmp"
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
	vars := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(r.vars))), func(x int32) bool { return weights[x] == 0 })
	if l.Op == spec.Ne || len(vars) == 0 {
		return false
	}
	groups := b.groups(vars, weights)
	vars = slices.Concat(groups...)
	s, widest := new(sum), uint8(0)
	for _, group := range groups {
		for i, x := range group {
			t := term{weight: weights[x], mask: b.fields[x].mask, width: b.fields[x].width}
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
	if l.Op != spec.Le {
		s.least = constant
	}
	if l.Op != spec.Ge {
		s.most = constant
	}
	if l.Op == spec.Eq && widest <= maxEquationWidth && len(vars) <= maxEquationTerms {
		s.equation = new(equation)
		if weight := s.terms[0].weight; len(groups) == 1 && constant%weight == 0 {
			s.combinations = combinations(len(vars), int64(widest), constant/weight)
		}
	}
	b.add(vars, s)
	return true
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

// groups splits variables into sets of one weight that all differ, each the largest that a greedy search finds.
func (b *filterBuilder) groups(vars []int32, weights map[int32]int64) (groups [][]int32) {
	for left := slices.Clone(vars); len(left) > 0; {
		var best, group []int32
		for i, first := range left {
			group = append(group[:0], first)
			for _, y := range left[i+1:] {
				if !slices.ContainsFunc(group, func(x int32) bool { return !b.differ(x, y) }) && weights[y] == weights[first] {
					group = append(group, y)
				}
			}
			if len(group) > len(best) {
				best = slices.Clone(group)
			}
		}
		if len(best) == 1 {
			return slices.AppendSeq(groups, slices.Chunk(left, 1))
		}
		groups, left = append(groups, best), slices.DeleteFunc(left, func(x int32) bool { return slices.Contains(best, x) })
	}
	return groups
}
