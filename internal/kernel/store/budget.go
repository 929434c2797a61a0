package store

// The memory budget. Many constraints have a strong form that is far larger than
// the constraint as written, and a light one that is not. All of a problem's
// constraints pay for strong forms from one budget, in the order they are posted.
// None may take more than three quarters of what is left, so that small ones
// still get theirs after a giant.

// Bytes is an estimate of the memory that something takes during a search.
type Bytes = int64

// The sizes of the parts of an engine, with the room that their slices grow into.
const (
	BoolBytes    Bytes = 200 // a Boolean, with its share of the trail and of learning's tables
	PairBytes    Bytes = 110 // a clause of two
	MemberBytes  Bytes = 80  // a literal of an at-most-one group, or a term of a row
	ClauseBytes  Bytes = 100 // a longer clause or a row, without its literals
	LiteralBytes Bytes = 24  // a literal of a longer clause
)

// Budget is what a problem may spend. Tests lower it, to reach the light forms with small models.
var Budget Bytes = 512 << 20

// Affords reports whether the budget has room for n things of a size.
func (d *Domains) Affords(n int64, each Bytes) bool { return n <= max(Budget-d.spent, 0)/4*3/each }

// Spend takes n things of a size from the budget, and reports false if it has no room for them.
func (d *Domains) Spend(n int64, each Bytes) bool {
	if !d.Affords(n, each) {
		return false
	}
	d.spent += n * each
	return true
}

// Unencoded returns how many value Booleans the variables could still come to have, if none gets more than most.
func (d *Domains) Unencoded(vars []View, most int64) (n int64) {
	for _, x := range vars {
		if size := d.Size(x.Side); size > 2 && !d.Encoded(x.Side) {
			n += min(size, most)
		}
	}
	return n
}

// Spent returns how much of the budget is gone.
func (d *Domains) Spent() Bytes { return d.spent }
