package engine

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Rows on one sum. Bounds cannot see that x < y excludes y < x until they have crept together, and the
// clause that is then learnt holds only for those bounds. So two rows that leave their sum no value get
// a clause on their guards. Each row gets it with a few of the nearest, since the others mostly follow.

const nearestOpposites = 4

// A keyedRow has a hash of its terms that is negated when they are.
type keyedRow struct {
	key int64
	*row
}

// ExcludeOpposites adds those clauses, which belong to no one constraint. All rows have been posted.
func (b *Builder) ExcludeOpposites() {
	if !slices.ContainsFunc(b.rows, func(r row) bool { return r.guard != store.True }) {
		return
	}
	rows := make([]keyedRow, len(b.rows))
	for i := range b.rows {
		rows[i].row = &b.rows[i]
		for _, t := range b.rows[i].terms {
			x := uint64(t.Side.Var()) * 0x9e3779b97f4a7c15
			rows[i].key += t.Coef * t.Side.Sign() * int64((x^x>>29)*0xbf58476d1ce4e5b9)
		}
	}
	order := func(a, b keyedRow) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(b.limit, a.limit)) }
	slices.SortStableFunc(rows, order)
	b.Domains.Build(len(rows))
	b.Owner = store.NoOwner
	linked := map[[2]*row]bool{}
	for _, r := range rows {
		if b.Stopping() {
			return
		}
		first, _ := slices.BinarySearchFunc(rows, keyedRow{-r.key, &row{limit: -r.limit - 1}}, order)
		for _, other := range rows[first:min(first+nearestOpposites, len(rows))] {
			if other.key != -r.key {
				break
			}
			if r.guard != other.guard.Not() && !linked[[2]*row{other.row, r.row}] && r.opposes(other.row) {
				linked[[2]*row{r.row, other.row}] = true
				b.Clause(r.guard.Not(), other.guard.Not())
			}
		}
	}
}

// opposes reports whether two rows have each other's terms negated. They are in the same order, if so.
func (r *row) opposes(other *row) bool {
	return slices.EqualFunc(r.terms, other.terms, func(a, b Term) bool { return a.Coef == b.Coef && a.Side == b.Side.Neg() })
}
