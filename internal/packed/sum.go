package packed

import "math/bits"

// A sum keeps Σ weight·k between two limits, where k is the place of a variable's atom in its lane.
//
// Terms of one weight that all differ form a group, whose least sum comes from giving each term
// the lowest place, from its own lowest up, that no other has (Beldiceanu, Carlsson, Petit
// and Régin). That costs a few word operations a term. An equation with few tuples left is solved outright.
type sum struct {
	terms        []term // a group's are side by side
	least, most  int64
	reach        int64     // the most by which one term can vary
	equation     *equation // nil for an inequality, wide lanes or many terms
	combinations []uint64  // if the equation is one group: the sets of places that solve it
}

type term struct {
	weight  int64
	mask    uint64 // every place
	differs uint64 // for an equation: a bit for each term that never takes the same place
	joins   uint64 // all ones if it is in the group of the term before
	unit    rank   // all ones if the weight is ±1
	width   uint8
	// Scratch: the places that its group takes, up to this term, at its least and at its most.
	lowest, highest uint64
}

func (s *sum) narrow(domains []uint64) (needed uint64, reads int) {
	for {
		reads += len(domains)
		if s.equation != nil && s.equation.prepare(s, domains) {
			needed, steps := s.equation.solve(domains)
			return needed, reads + steps
		}
		var changed, ok bool
		if s.combinations != nil {
			needed, changed, ok = s.combine(domains)
		} else {
			changed, ok = s.bound(domains)
		}
		if !ok {
			domains[0] = 0
		}
		if !ok || !changed {
			return needed, reads
		}
	}
}

// combine keeps the places of the combinations that every term can still take part in.
// A place that all of those have, and only one term, goes to that term.
func (s *sum) combine(domains []uint64) (needed uint64, changed, ok bool) {
	var once, twice, fixed uint64
	for _, d := range domains {
		twice |= once & d
		once |= d
		if d&(d-1) == 0 {
			fixed |= d
		}
	}
	var possible uint64
	needed = once
	for _, c := range s.combinations {
		if c&^once|fixed&^c != 0 {
			continue
		}
		met := true
		for _, d := range domains {
			if d&(d-1) != 0 && d&c&^fixed == 0 {
				met = false
			}
		}
		if met {
			possible, needed = possible|c, needed&c
		}
	}
	for i, d := range domains {
		left := d & possible
		if only := left & needed &^ twice; only != 0 {
			left = only
			if only&(only-1) != 0 {
				return 0, false, false
			}
		}
		if left == 0 {
			return 0, false, false
		}
		domains[i], changed = left, changed || left != d
	}
	return needed, changed, true
}

// bound removes the places that would take the sum past a limit.
func (s *sum) bound(domains []uint64) (changed, ok bool) {
	var low, high int64
	var lowest, highest uint64
	terms := s.terms[:len(domains)]
	for i, domain := range domains {
		t := &terms[i]
		lowest, highest = lowest&t.joins, highest&t.joins
		up, down := (domain|-domain)&t.mask&^lowest, (1<<(bits.Len64(domain)&63)-1)&^highest
		if up == 0 || down == 0 {
			return false, false
		}
		first, last := bits.TrailingZeros64(up), bits.Len64(down)-1
		lowest, highest = lowest|up&-up, highest|1<<(last&63)
		t.lowest, t.highest = lowest, highest
		a, b := t.weight*int64(first), t.weight*int64(last)
		if t.weight < 0 {
			a, b = b, a
		}
		low, high = low+a, high+b
	}
	if low > s.most || high < s.least {
		return false, false
	}
	if min(s.most-low, high-s.least) >= s.reach {
		return false, true
	}
	var joined uint64
	for i := len(domains) - 1; i >= 0; i-- {
		t, domain := &terms[i], domains[i]
		lowest, highest, joined = t.lowest|lowest&joined, t.highest|highest&joined, t.joins
		rise, fall := s.most-low, high-s.least
		if t.weight < 0 {
			rise, fall = fall, rise
		}
		if size := max(t.weight, -t.weight); size > 1 {
			rise, fall = rise/size, fall/size
		}
		// Without this term, the group gives up at most the far end of the run of places that it is in.
		top := int64(bits.TrailingZeros64((domain|-domain)&^lowest)) + rise
		bottom := int64(bits.Len64((1<<(bits.Len64(domain)&63)-1)&^highest)) - fall
		left := domain & (1<<uint64(top) - 1) &^ (1<<uint64(max(bottom, 0)) - 1)
		domains[i], changed = left, changed || left != domain
	}
	return changed, true
}
