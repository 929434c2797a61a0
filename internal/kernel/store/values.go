package store

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// Value Booleans. "x = v" is a Boolean of its own, made for every value at once
// when a constraint reasons on x's values, or singly when first needed. Set keeps
// them aligned with x's bounds, so at all times the bounds are values of the
// domain, and the Boolean is false exactly when v is gone and true exactly when
// x is v. Aligning therefore never fails.

const maxEncodedWidth = 1 << 12

// A link ties a variable to a value set: its own if set > 0, or, for the
// Boolean that means "x = value", the set of x if set < 0.
type link struct{ set, value int32 }

// isDirect reports, of a variable with a set, whether each value's Boolean can be worked out without it. They
// are then consecutive, and the link's value is the side, an odd number, that x ≠ 0 would have.
func (l link) isDirect() bool { return l.value != 0 }

// lacks returns the side of x ≠ v, for a direct link and a declared value. The sum may wrap around.
func (l link) lacks(v int32) Side { return Side(l.value + 2*v) }

type valueBool struct {
	value int32
	is    Side
}

func (v valueBool) lit() Lit { return Lit{v.is, 1} }
func (v valueBool) not() Lit { return Lit{v.is ^ 1, 0} }

// A valueSet is what a variable has beyond its bounds.
type valueSet struct {
	x        Side
	removed  int32       // false Booleans
	gone     uint64      // if it fits a word: their values, and the gaps; see bits.go
	gaps     uint64      // the bits of no declared value
	sparse   []valueBool // by value
	encoded  bool        // sparse holds every declared value
	fitsWord bool        // and they lie within 64 of each other
	ranks    []uint16    // if encoded with gaps: how many values lie below each, from the least
	runs     [][2]int32  // the declared domain, if it has gaps
}

func (set *valueSet) declareGaps(declared csp.Domain) {
	for lo, hi := range declared.Ranges() {
		set.runs = append(set.runs, [2]int32{int32(lo), int32(hi)})
	}
}

// rank returns how many of the set's Booleans are for values below v, which
// lies within the declared bounds.
func (set *valueSet) rank(v int32) int {
	if set.encoded {
		if set.ranks == nil {
			return int(v - set.sparse[0].value)
		}
		return int(set.ranks[v-set.sparse[0].value])
	}
	lo, hi := 0, len(set.sparse)
	for lo < hi {
		if mid := (lo + hi) / 2; set.sparse[mid].value < v {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// find returns the Boolean for v, or 0.
func (set *valueSet) find(v int32) Side {
	if i := set.rank(v); i < len(set.sparse) && set.sparse[i].value == v {
		return set.sparse[i].is
	}
	return 0
}

// between returns the Booleans for the values lo..hi.
func (set *valueSet) between(lo, hi int32) []valueBool {
	end := set.rank(hi)
	if end < len(set.sparse) && set.sparse[end].value == hi {
		end++
	}
	return set.sparse[set.rank(lo):end]
}

// nearest returns the first declared value from v on, upwards if step is 1 and
// downwards if it is -1. There must be one.
func (set *valueSet) nearest(v, step int32) int32 {
	if set.runs == nil {
		return v
	}
	i, _ := slices.BinarySearchFunc(set.runs, v, func(r [2]int32, v int32) int {
		if r[1] < v {
			return -1
		}
		return 1
	})
	if step > 0 || set.runs[i][0] <= v {
		return max(v, set.runs[i][0])
	}
	return set.runs[i-1][1]
}

// unsigned turns a range of a side's values into a range of its variable's.
func unsigned(x Side, lo, hi int32) (int32, int32) {
	if x&1 == 1 {
		return -hi, -lo
	}
	return lo, hi
}

func (d *Domains) setOf(x Side) *valueSet {
	link := &d.links[x>>1]
	if link.set == 0 {
		link.set = int32(len(d.sets))
		d.sets = append(d.sets, valueSet{x: x &^ 1})
	}
	return &d.sets[link.set]
}

func (d *Domains) newValueBool(x Side, v int32) valueBool {
	is := d.NewVar(0, 1)
	d.links[is>>1] = link{-d.links[x>>1].set, v}
	return valueBool{v, is}
}

// Adopt makes a Boolean of the model the one for w = v, before any domain has changed. It does
// nothing if that has a literal already, or the Boolean another meaning. The two are then no longer independent.
func (d *Domains) Adopt(b Lit, w View, v int64) {
	isPlain := !b.Side.Negated() && b.Min == 1 && d.Lower[b.Side] == 0 && d.Lower.Upper(b.Side) == 1 && d.links[b.Side>>1] == link{}
	if !isPlain || d.Size(w.Side) <= 2 || d.Encoded(w.Side) || !d.Contains(w, v) {
		return
	}
	if set, value := d.setOf(w.Side), unview(w, v); set.find(value) == 0 {
		d.links[b.Side>>1] = link{-d.links[w.Side>>1].set, value}
		set.sparse = slices.Insert(set.sparse, set.rank(value), valueBool{value, b.Side})
	}
}

// Encode makes a Boolean for each value of a variable (the direct encoding), before any domain has
// changed. It reports false if the variable is too wide for that, or the budget too low. Two values
// need no Booleans, since each is a bound.
func (d *Domains) Encode(x Side) bool {
	x &^= 1
	lo, hi := d.Lower[x], -d.Lower[x^1]
	size, width := d.Size(x), int64(hi)-int64(lo)+1
	if size <= 2 || d.Encoded(x) {
		return true
	}
	if width > maxEncodedWidth || !d.Spend(size, BoolBytes) {
		return false
	}
	d.reserve(int(size))
	set := d.setOf(x)
	all := make([]valueBool, 0, size)
	for i := range int32(width) {
		if set.runs != nil {
			set.ranks = append(set.ranks, uint16(len(all)))
		}
		if v := lo + i; set.find(v) != 0 {
			all = append(all, valueBool{v, set.find(v)})
		} else if set.nearest(v, 1) == v {
			all = append(all, d.newValueBool(x, v))
		}
	}
	if set.runs == nil && set.sparse == nil {
		d.links[x>>1].value = int32(all[0].is^1) - 2*lo
	}
	set.sparse, set.encoded, set.fitsWord, set.gaps = all, true, width <= 64, ^uint64(0)
	for _, v := range all {
		set.gaps &^= bitOf(v.value)
	}
	set.gone = set.gaps
	return true
}

// Encoded reports whether each value of a variable has its Boolean.
func (d *Domains) Encoded(x Side) bool {
	set := d.links[x>>1].set
	return set > 0 && d.sets[set].encoded
}

// Meaning returns the variable and value that a value Boolean stands for.
func (d *Domains) Meaning(b Side) (x Side, value int32, ok bool) {
	if link := d.links[b>>1]; link.set < 0 {
		return d.sets[-link.set].x, link.value, true
	}
	return 0, 0, false
}

// align follows up the event that raised l from old.
func (d *Domains) align(l Lit, old int32, link link) {
	if link.set > 0 {
		set := &d.sets[link.set]
		for _, v := range set.between(unsigned(l.Side, old, l.Min-1)) {
			d.exclude(set, v, Lit{l.Side, sign(l.Side)*v.value + 1})
		}
		d.settleBound(set, l.Side)
		return
	}
	set := &d.sets[-link.set]
	x := set.x
	lo, hi := d.Lower[x], -d.Lower[x^1]
	if l.Side&1 == 1 {
		set.removed, set.gone = set.removed+1, set.gone|bitOf(link.value)
		switch link.value {
		case lo:
			d.settleBound(set, x)
		case hi:
			d.settleBound(set, x^1)
		}
		return
	}
	for _, v := range set.between(lo, hi) {
		if v.value != link.value {
			d.exclude(set, v, l)
		}
	}
	why := Because(Aligned, NoOwner, int32(l.Side), l.Min)
	if lo < link.value {
		d.push(Lit{x, link.value}, why)
	}
	if hi > link.value {
		d.push(Lit{x ^ 1, -link.value}, why)
	}
}

func (d *Domains) exclude(set *valueSet, v valueBool, because Lit) {
	if d.Lower[v.is^1] < 0 {
		set.removed, set.gone = set.removed+1, set.gone|bitOf(v.value)
		d.push(v.not(), Because(Aligned, NoOwner, int32(because.Side), because.Min))
	}
}

// settleBound moves a bound on to a value that is left, and notices the last one.
func (d *Domains) settleBound(set *valueSet, x Side) {
	v := d.firstLeft(d.links[x>>1], sign(x)*d.Lower[x], sign(x))
	if bound := sign(x) * v; bound > d.Lower[x] {
		d.push(Lit{x, bound}, Because(Skipped, NoOwner, 0, 0))
	}
	if d.Fixed(x) {
		if is := set.find(v); is != 0 {
			d.push(Lit{is, 1}, Because(Pinned, NoOwner, 0, 0))
		}
	}
}

// firstLeft returns the first value from v on, in the direction of step, that
// is declared and not removed. There must be one.
func (d *Domains) firstLeft(link link, v, step int32) int32 {
	if link.isDirect() {
		for d.Lower[link.lacks(v)] == 0 {
			v += step
		}
		return v
	}
	set := &d.sets[link.set]
	if set.encoded {
		i := set.rank(v)
		if step < 0 && set.sparse[i].value > v {
			i--
		}
		for d.Lower[set.sparse[i].is^1] == 0 {
			i += int(step)
		}
		return set.sparse[i].value
	}
	for ; ; v += step {
		v = set.nearest(v, step)
		if is := set.find(v); is == 0 || d.Lower[is^1] < 0 {
			return v
		}
	}
}

// Size returns the number of values that a variable has left.
func (d *Domains) Size(x Side) int64 {
	x &^= 1
	lo, hi := d.Lower[x], -d.Lower[x^1]
	size := int64(hi) - int64(lo) + 1
	index := d.links[x>>1].set
	if index <= 0 || size <= 2 {
		return size
	}
	set := &d.sets[index]
	if set.encoded {
		return int64(len(set.sparse)) - int64(set.removed)
	}
	for i := 1; i < len(set.runs) && set.runs[i][0] <= hi; i++ {
		if before := set.runs[i-1][1]; before >= lo {
			size -= int64(set.runs[i][0]) - int64(before) - 1
		}
	}
	for _, v := range set.between(lo, hi) {
		size -= int64(1 + d.Lower[v.is^1])
	}
	return size
}
