package simplex

import (
	"cmp"
	"math"
	"slices"
)

// The ratio test that flips bounds (Fourer; Maros). As the dual step grows, one reduced cost after
// another reaches 0. The step may pass such a variable by flipping it to its other bound, for as long
// as that leaves the leaving variable outside its own; the first that it cannot pass enters the basis.
// Candidates are passed in bands of growing width, and only the last band is sorted, so the cost is near linear.

// A candidate's reduced cost reaches 0 at a dual step of ratio.
type candidate struct {
	coefficient
	ratio float64
}

// reach returns how far flipping the variable moves the leaving one.
func (c candidate) reach() float64 { return math.Abs(c.alpha) * (c.hi - c.lo) }

// chooseEntering returns no variable if even flipping them all leaves some of the excess.
func (s *Problem) chooseEntering(excess float64) (entering candidate, passed []candidate) {
	all, sign := s.candidates[:0], math.Copysign(1, excess)
	for _, c := range s.pivotRow {
		towards := c.alpha * sign
		if c.lo < c.hi && (towards > leastPivot && c.value == c.lo || towards < -leastPivot && c.value == c.hi) {
			all = append(all, candidate{c, max(c.reduced/towards, 0)})
		}
	}
	s.candidates = all
	s.meter.Read(len(s.pivotRow) + len(all))
	n := s.pass(all, math.Abs(excess)-primalTolerance)
	if n == len(all) {
		return candidate{}, nil
	}
	return stepBack(largestOfTies(all[n:]), all[:n])
}

// pass moves to the front the candidates with the least ratios that together reach less than so far, and counts them.
func (s *Problem) pass(all []candidate, far float64) (n int) {
	for width := 0.0; n < len(all); {
		end, reach, next := n, 0.0, math.Inf(1)
		for k := n; k < len(all); k++ {
			if c := all[k]; !(c.ratio > width) { // also if it is not a number
				all[k], all[end] = all[end], c
				end, reach = end+1, reach+c.reach()
			} else if c.ratio < next {
				next = c.ratio
			}
		}
		s.meter.Step(2 * (len(all) - n))
		if reach < far {
			n, far, width = end, far-reach, 2*next
			continue
		}
		slices.SortFunc(all[n:end], func(a, b candidate) int { return cmp.Compare(a.ratio, b.ratio) })
		s.meter.Change(end - n)
		for ; n < end-1 && all[n].reach() < far; n++ {
			far -= all[n].reach()
		}
		break
	}
	return n
}

// largestOfTies returns the safest pivot among those that the tolerance cannot tell from the first (Harris).
func largestOfTies(rest []candidate) candidate {
	best, limit := rest[0], math.Inf(1)
	for _, c := range rest {
		if c.ratio < limit {
			limit = min(limit, c.ratio+dualTolerance/math.Abs(c.alpha))
		}
	}
	for _, c := range rest[1:] {
		if c.ratio <= limit && math.Abs(c.alpha) > math.Abs(best.alpha) {
			best = c
		}
	}
	return best
}

// stepBack takes a shorter step if that avoids a tiny pivot.
func stepBack(entering candidate, passed []candidate) (candidate, []candidate) {
	const tiny = 1e-4
	safer := -1
	for k, c := range passed {
		if tiny*math.Abs(c.alpha) > math.Abs(entering.alpha) && (safer < 0 || c.ratio > passed[safer].ratio) {
			safer = k
		}
	}
	if safer < 0 {
		return entering, passed
	}
	entering = passed[safer]
	return entering, slices.DeleteFunc(passed, func(c candidate) bool { return c.ratio >= entering.ratio })
}
