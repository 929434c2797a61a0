package packed

import "math/bits"

// An equation finds every solution of a sum that has few tuples left. It tries each place of all
// the open terms but two. For those two, one shift lines up every pair of places that makes the rest.
type equation struct {
	outer     []openTerm
	near, far openTerm // of weight ±1; one that is absent has just the place 0
	rest      int64    // what the open terms must make
	open      uint64   // the domains of all but far, side by side, near's lowest
	opposite  uint64   // far's, each place k at bit k^mirror
	mirror    uint64   // 31 if near and far have the same sign, so that one falls as the other rises
	distinct  uint64   // 1 if near and far differ

	supported, farSupported uint64 // as open and opposite
	needed                  uint64
	steps                   int
}

type openTerm struct {
	index     int
	weight    int64
	mask      uint64
	shift     uint8
	rivals    uint64 // in open, the lowest bit of each term tried later that differs from it
	rivalsFar uint64 // 1 if far does
}

const (
	maxEquationWidth = 32
	maxEquationTerms = 64
	maxTries         = 64 // tuples of the outer terms
	absent           = -1
)

// A rank orders terms by the size of their domains, and then the earlier first. It is zero for no term.
type rank uint32

func rankOf(index, size int) rank { return rank(size<<8 | ^index&0xff) }
func (r rank) size() int          { return max(int(r>>8), 1) }
func (r rank) index() int         { return int(^r & 0xff) }

// survey returns the two widest open terms of weight ±1, and the number of tuples. Inlined, its results
// would be addresses, for which the compiler branches instead of moving on a condition.
//
//go:noinline
func survey(terms []term, domains []uint64) (widest, second rank, tuples int) {
	tuples, terms = 1, terms[:len(domains)]
	for i, domain := range domains {
		size := bits.OnesCount64(domain)
		r := rankOf(i, size) & terms[i].unit & rank(ifAny(domain&(domain-1)))
		widest, second = max(widest, r), max(second, min(widest, r))
		tuples = min(tuples*size, 1<<24)
	}
	return widest, second, tuples
}

// prepare reports whether the tuples are few enough. The two widest terms that can be are near and far.
func (e *equation) prepare(s *sum, domains []uint64) bool {
	widest, second, tuples := survey(s.terms, domains)
	if tuples == 0 || tuples > maxTries*widest.size()*second.size() {
		return false
	}
	var open uint64
	rest, terms := s.most, s.terms[:len(domains)]
	for i, domain := range domains {
		isOpen := ifAny(domain & (domain - 1))
		rest -= (terms[i].weight * int64(bits.TrailingZeros64(domain))) &^ int64(isOpen)
		open |= (1 << (i & 63)) & isOpen
	}
	e.rest, e.outer, e.open, e.opposite, e.mirror, e.distinct = rest, e.outer[:0], 1, 1, 0, 0
	e.near.index, e.near.weight, e.near.mask, e.far.index = absent, 1, 1, absent
	shift := uint8(1)
	var nearBit, farBit uint64
	if widest != 0 {
		far := widest.index()
		farBit = 1 << far
		e.far.index, e.opposite, e.near.weight = far, domains[far], -terms[far].weight
	}
	if second != 0 {
		near := second.index()
		t := &terms[near]
		if t.weight != e.near.weight {
			e.mirror, e.opposite = 31, uint64(bits.Reverse32(uint32(e.opposite)))
		}
		nearBit, e.distinct = 1<<near, t.differs>>e.far.index&1
		e.near.index, e.near.weight, e.near.mask, e.open, shift = near, t.weight, t.mask, domains[near], t.width
	}
	for open &^= nearBit | farBit; open != 0; open &= open - 1 {
		i := bits.TrailingZeros64(open)
		t := &s.terms[i]
		if shift+t.width > 64 {
			return false
		}
		rivals, count := min(t.differs&nearBit, 1), len(e.outer)
		for j := range e.outer {
			rivals |= t.differs >> (e.outer[j].index & 63) & 1 << (e.outer[j].shift & 63)
		}
		e.outer = e.outer[:count+1]
		o := &e.outer[count]
		o.index, o.weight, o.mask, o.shift, o.rivals, o.rivalsFar = i, t.weight, t.mask, shift, rivals, min(t.differs&farBit, 1)
		e.open, shift = e.open|domains[i]<<(shift&63), shift+t.width
	}
	return true
}

func (e *equation) solve(domains []uint64) (needed uint64, reads int) {
	e.supported, e.farSupported, e.needed, e.steps = 0, 0, ^uint64(0), 0
	if !e.try(len(e.outer)-1, e.open, e.opposite, e.rest, 0) {
		domains[0] = 0
		return 0, e.steps
	}
	for _, o := range e.outer {
		domains[o.index] = e.supported >> o.shift & o.mask
	}
	if e.near.index != absent {
		domains[e.near.index] = e.supported & e.near.mask
	}
	if e.far.index != absent {
		domains[e.far.index] = e.farSupported
		if e.mirror != 0 {
			domains[e.far.index] = uint64(bits.Reverse32(uint32(e.farSupported)))
		}
	}
	return e.needed, e.steps
}

// try reports whether the outer terms from one down, and the pair, can make the rest.
func (e *equation) try(level int, open, opposite uint64, rest int64, used uint64) (solved bool) {
	if level < 0 {
		return e.tryLast(&openTerm{}, 1, open, opposite, rest, used)
	}
	o := &e.outer[level]
	left := open >> (o.shift & 63) & o.mask
	if level == 0 {
		return e.tryLast(o, left, open, opposite, rest, used)
	}
	for ; left != 0; left &= left - 1 {
		k := uint64(bits.TrailingZeros64(left))
		if e.try(level-1, open&^(o.rivals<<(k&63)), opposite&^(o.rivalsFar<<((k^e.mirror)&63)), rest-o.weight*int64(k), used|left&-left) {
			solved = true
			e.supported |= left & -left << (o.shift & 63)
		}
	}
	return solved
}

// tryLast is try for some places of the last outer term, which is the zero term if there is none. Whether
// near and far can make what a place leaves is a toss-up, so it masks the results instead of branching.
func (e *equation) tryLast(o *openTerm, places, open, opposite uint64, rest int64, used uint64) (solved bool) {
	e.steps += bits.OnesCount64(places)
	open, rest = open&e.near.mask, rest*e.near.weight
	var supported uint64
	for step := o.weight * e.near.weight; places != 0; places &= places - 1 {
		k, place := uint64(bits.TrailingZeros64(places)), places&-places
		rest := rest - step*int64(k)
		by := uint64(32 + int64(e.mirror) - rest)
		far := opposite &^ (o.rivalsFar << ((k ^ e.mirror) & 63))
		near := open &^ (o.rivals * place) & (far << 32 >> by)
		taken := used | place&o.mask
		if e.mirror != 0 {
			near &^= (e.distinct &^ uint64(rest)) << (rest >> 1 & 63) // half the rest, if that is even
			// The two may be left with two places, either way round.
			both := near&-near | 1<<((rest-int64(bits.TrailingZeros64(near)))&63)
			taken |= both &^ ifAny(near&^both)
		} else if rest == 0 {
			near &= e.distinct - 1
		}
		e.supported |= near
		e.farSupported |= near << by >> 32
		e.needed &= taken | ^ifAny(near)
		supported |= place & ifAny(near)
	}
	e.supported |= (supported & o.mask) << (o.shift & 63)
	return supported != 0
}

// ifAny returns all ones if any of the low 63 bits is set, and else zero.
func ifAny(w uint64) uint64 { return uint64(-int64(w) >> 63) }
