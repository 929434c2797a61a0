package hints

// A clue that is made of sums and of tests on pairs is applied to sets of digits, each a word.

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/whittle/whittle/csp"
)

// A demand is one sum or pair. Its cells are positions in the rule's.
type demand interface {
	holds(digits []int) bool
	narrow(sets []uint64) bool
}

// A conjunction is all the demands of a rule. It is an [argument.Narrower].
type conjunction struct {
	digits  []csp.Var
	demands []demand
	before  []uint64
}

func (c *conjunction) Scope() []csp.Var { return c.digits }

func (c *conjunction) Holds(digits []int) bool {
	return !slices.ContainsFunc(c.demands, func(d demand) bool { return !d.holds(digits) })
}

func (c *conjunction) IsThorough() bool { return len(c.demands) == 1 }

func (c *conjunction) Narrow(sets []uint64) bool {
	for {
		c.before = append(c.before[:0], sets...)
		for _, d := range c.demands {
			if !d.narrow(sets) {
				return false
			}
		}
		if c.IsThorough() || slices.Equal(c.before, sets) {
			return true
		}
	}
}

// bitsOf yields the members of a set in ascending order.
func bitsOf(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)) {
			set &= set - 1
		}
	}
}

type pair struct {
	a, b     int
	partners []uint64 // by digit in a: those that b may have
}

func newPair(size, a, b int, holds func(x, y int) bool) *pair {
	p := &pair{a, b, make([]uint64, size+1)}
	for x := 1; x <= size; x++ {
		for y := 1; y <= size; y++ {
			if holds(x, y) {
				p.partners[x] |= 1 << y
			}
		}
	}
	return p
}

func (p *pair) holds(digits []int) bool { return p.partners[digits[p.a]]>>digits[p.b]&1 != 0 }

func (p *pair) narrow(sets []uint64) bool {
	var a, b uint64
	for x := range bitsOf(sets[p.a]) {
		if partners := p.partners[x] & sets[p.b]; partners != 0 {
			a, b = a|1<<x, b|partners
		}
	}
	sets[p.a], sets[p.b] = a, b
	return a != 0
}
