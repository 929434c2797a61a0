package store

import "math/bits"

// Domains as words. A variable whose values all have Booleans and lie within 64 of each other keeps a
// bit for each that is left, at the value modulo 64. A view of it is then a rotation, and perhaps a reversal.

func bitOf(v int32) uint64 { return 1 << (uint32(v) % 64) }

// Bits returns the values that w has left among the 64 from a first one, which is the lowest bit.
func (d *Domains) Bits(w View, first int64) uint64 {
	lo, hi := max(d.Min(w)-first, 0), min(d.Max(w)-first, 63)
	if lo > hi {
		return 0
	}
	within, index := ^uint64(0)>>uint(63-hi)&(^uint64(0)<<uint(lo)), d.links[w.Side>>1].set
	if index <= 0 {
		return within
	}
	if set := &d.sets[index]; set.fitsWord {
		left := ^set.gone
		if w.Side.Negated() {
			left = bits.RotateLeft64(bits.Reverse64(left), 1)
		}
		return bits.RotateLeft64(left, int((int64(w.Offset)-first)&63)) & within
	}
	for i := lo; i <= hi; i++ {
		if !d.Contains(w, first+i) {
			within &^= 1 << uint(i)
		}
	}
	return within
}
