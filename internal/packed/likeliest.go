package packed

import "math/bits"

// Choosing a value among sums. The lowest value first leaves the other terms of a large sum too
// much to make. No one sum shows that, and the search drowns where several then compete for the
// high values. So the first atom tried is the one that leaves its equations the most solutions,
// taking the other terms of each for a normal distribution (Pesant and Quimper).
// That costs a look at each of their terms.

// likeliest returns the bit, in its word, of one of a frame's untried atoms.
func (s *sieve) likeliest(state []block, f *frame) (best int) {
	s.see(state)
	least := 0.0
	for left := f.untried; left != 0; left &= left - 1 {
		bit := bits.TrailingZeros64(left)
		if deviation := s.deviation(s.layout.AtomAt[int(f.base)+bit]); left == f.untried || deviation < least {
			best, least = bit, deviation
		}
	}
	return best
}

// deviation adds up, over an atom's equations, the square of how many standard deviations the other terms must lie from their mean.
// The conversions keep a compiler from fusing operations, which would round differently on some machines.
func (s *sieve) deviation(atom int32) (deviation float64) {
	x := s.cover.Atoms[atom].Var
	for w, watching := range s.watches.row(x) {
		for ; watching != 0; watching &= watching - 1 {
			f := &s.filters[w<<6|bits.TrailingZeros64(watching)]
			sum, ok := f.narrower.(*sum)
			if !ok || sum.least != sum.most {
				continue
			}
			off, variance := 2*float64(sum.most), 6.0 // twice and twelve times what they are, with a half to spare for rounding
			for i := range f.fields {
				domain := f.fields[i].in(s.words)
				if f.fields[i].variable == x {
					domain = 1 << (atom - s.cover.First[x])
				}
				weight, low, high := float64(sum.terms[i].weight), bits.TrailingZeros64(domain), bits.Len64(domain)-1
				off -= float64(weight * float64(low+high))
				variance += float64(weight * weight * float64((high-low)*(high-low+2)))
			}
			deviation += off * off / variance
		}
	}
	return deviation
}
