package clause

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
)

// closure returns the bounds that unit propagation reaches by reading every clause, or nil on a conflict.
func closure(c *Database, bounds store.Bounds) store.Bounds {
	for again := true; again; {
		again = false
		for ref := range c.from(0) {
			left := slices.DeleteFunc(slices.Clone(c.Lits(ref)), func(l store.Lit) bool { return bounds.Upper(l.Side) < l.Min })
			if len(left) == 0 {
				return nil
			}
			if l := left[0]; len(left) == 1 && bounds[l.Side] < l.Min {
				bounds[l.Side], again = l.Min, true
			}
		}
	}
	return bounds
}

func propagate(c *Database) bool {
	for d := c.domains; d.Head < len(d.Trail); {
		e := d.Trail[d.Head]
		d.Head++
		if c.Watched(e.Side) && !c.Propagate(e.Side, e.Old, e.Min) {
			return false
		}
	}
	return true
}

func TestWatchesFindWhatReadingEveryClauseFinds(t *testing.T) {
	const vars = 8
	spread, implied := 0, 0
	for seed := range uint64(30) {
		r, width := rand.New(rand.NewPCG(seed, 1)), []int{5, 40, 1000, csp.MaxValue}[seed%4]
		d := store.New(slices.Repeat([]csp.Domain{csp.Range(-width, width)}, vars))
		c := New(d)
		openLit := func(x int) store.Lit {
			side := store.ModelVar(x).Side() + store.Side(r.IntN(2))
			lo, hi := int64(d.Lower[side]), int64(d.Lower.Upper(side))
			return store.Lit{Side: side, Min: int32(lo + 1 + min(r.Int64N(max(hi-lo, 1)), r.Int64N(max(hi-lo, 1))))}
		}
		draw := func() (lits []store.Lit) {
			for _, x := range r.Perm(vars)[:2+r.IntN(5)] {
				lits = append(lits, openLit(x))
			}
			return lits
		}
		for range 100 {
			c.Add(draw(), 0)
		}
		c.Reset()
		for round := range 8 {
			size := len(c.arena)
			c.Mark()
			for range 150 {
				c.Learn(draw(), 1+r.IntN(9))
			}
			for range 30 {
				x := r.IntN(vars)
				if d.Fixed(store.ModelVar(x).Side()) {
					d.Undo(r.IntN(d.Level()))
					continue
				}
				d.Decide(openLit(x).Not())
				if r.IntN(20) == 0 {
					c.Reduce()
					size = int(c.mark)
				}
				want := closure(c, slices.Clone(d.Lower))
				require.Equal(t, want != nil, propagate(c), "seed %d", seed)
				if want == nil {
					d.Undo(r.IntN(d.Level()))
					continue
				}
				require.Equal(t, want, d.Lower, "seed %d", seed)
				for _, e := range d.Trail {
					if e.Why.Kind() == store.FromClause {
						implied++
						require.True(t, slices.Contains(c.Lits(e.Why.A), e.Lit), "seed %d: a reason has moved", seed)
					}
				}
			}
			spread += len(c.spreads)
			d.Undo(0)
			if round%2 == 0 {
				c.Forget()
				require.Len(t, c.arena, size)
			}
		}
	}
	require.Greater(t, spread, 100)
	require.Greater(t, implied, 1000)
}

func TestTiersSayHowLongAClauseStays(t *testing.T) {
	d := store.New(slices.Repeat([]csp.Domain{csp.Range(0, 1)}, 2))
	c := New(d)
	c.Reset()
	lits := []store.Lit{{Side: store.ModelVar(0).Side(), Min: 1}, {Side: store.ModelVar(1).Side(), Min: 1}}
	c.Used(c.Learn(lits, 20).A, bestLBD)
	for range 8 {
		c.Learn(lits, middleLBD)
		c.Learn(lits, middleLBD+1)
	}
	for _, want := range []map[int]int{{2: 1, 6: 8, 7: 8}, {2: 1, 6: 8, 7: 2}, {2: 1, 6: 3}, {2: 1, 6: 1}} {
		c.Reduce()
		left := map[int]int{}
		for _, lbd := range c.Learnt {
			left[lbd]++
		}
		require.Equal(t, want, left)
	}
}
