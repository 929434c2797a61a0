package alldiff

import "math/rand/v2"

// A Tally follows an all-different during local search: it knows who is on each value.
type Tally struct {
	least  int
	dense  []Slot       // by value, from the least
	sparse map[int]Slot // instead, if the values are far apart
	unused []int32      // once asked for: every dense slot that is free, and some that were
	listed []bool       // by dense slot: whether it is in unused
}

// A Slot has the number of variables on a value, and the exclusive or of their
// indices, which names the variable when there is one.
type Slot struct{ Count, Who int32 }

// NewTally returns an empty tally for so many variables.
func NewTally(least, greatest, vars int) Tally {
	if width := int64(greatest) - int64(least) + 1; width <= 8*int64(vars)+64 {
		return Tally{least: least, dense: make([]Slot, max(width, 1))}
	}
	return Tally{sparse: map[int]Slot{}}
}

// Clear takes every variable off.
func (t *Tally) Clear() {
	clear(t.dense)
	clear(t.sparse)
	t.unused, t.listed = nil, nil
}

// Width returns the number of values, or 0 if they are far apart.
func (t *Tally) Width() int { return len(t.dense) }

// At returns a value's slot.
func (t *Tally) At(value int) Slot {
	if t.sparse != nil {
		return t.sparse[value]
	}
	return t.dense[value-t.least]
}

// Change puts x on a value (by 1) or takes it off (by -1), and returns the slot as it was.
func (t *Tally) Change(value, x int, by int32) Slot {
	was := t.At(value)
	switch now := (Slot{was.Count + by, was.Who ^ int32(x)}); {
	case t.sparse == nil:
		i := value - t.least
		t.dense[i] = now
		if now.Count == 0 && t.listed != nil && !t.listed[i] {
			t.listed[i], t.unused = true, append(t.unused, int32(i))
		}
	case now.Count == 0:
		delete(t.sparse, value)
	default:
		t.sparse[value] = now
	}
	return was
}

// Unused draws a value that no variable is on. It finds none if the values are far apart.
func (t *Tally) Unused(random *rand.Rand) (value int, found bool) {
	if t.listed == nil {
		t.unused, t.listed = make([]int32, len(t.dense)), make([]bool, len(t.dense))
		for i := range t.unused {
			t.unused[i], t.listed[i] = int32(i), true
		}
	}
	for len(t.unused) > 0 {
		i, last := random.IntN(len(t.unused)), len(t.unused)-1
		if t.dense[t.unused[i]].Count == 0 {
			return t.least + int(t.unused[i]), true
		}
		t.listed[t.unused[i]] = false
		t.unused[i], t.unused = t.unused[last], t.unused[:last]
	}
	return 0, false
}
