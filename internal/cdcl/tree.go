package cdcl

// A tree is the part of a search that goes depth first. The levels up to the floor are
// searched that way: once all below a decision is done, it is undone and its opposite is
// set in its place. That never visits a solution twice and needs no memory of them. The
// levels above the floor belong to learning, which may jump back or restart as far as the
// floor (Gebser and others). Plain search keeps the floor at the deepest level, so the two
// are one loop, and learning can be switched on and off as the search goes.
type tree struct {
	root   int       // the level that nothing goes back on: 1 inside a neighbourhood
	shares []float64 // by level up to the floor: its part of the tree that is still to do
}

func (t *tree) floor() int { return len(t.shares) - 1 }

// reroot begins a tree below a level.
func (t *tree) reroot(level int) {
	t.root, t.shares = level, t.shares[:0]
	for range level + 1 {
		t.shares = append(t.shares, 1)
	}
}

// raiseFloor takes in the next decision, which stands for one of so many parts.
func (t *tree) raiseFloor(parts int64) {
	share := t.shares[t.floor()] / float64(parts)
	t.shares[t.floor()] -= share
	t.shares = append(t.shares, share)
}

// finish counts all from a level on as done.
func (t *tree) finish(level int) { t.shares = t.shares[:level] }

// collapse lowers the floor to the root, and leaves what was still to do there.
func (t *tree) collapse() {
	for _, share := range t.shares[t.root+1:] {
		t.shares[t.root] += share
	}
	t.finish(t.root + 1)
}

func (t *tree) progress() float64 {
	done := 1.0
	for _, share := range t.shares {
		done -= share
	}
	return max(done, 0)
}
