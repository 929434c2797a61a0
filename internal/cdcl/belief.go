package cdcl

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Diving by beliefs, in a model that is mostly [choices]. Each open literal has a belief, and the
// choices in turn scale those of their own to add up to one (Sinkhorn). The beliefs tend to the most even
// spread that all the choices allow, and the highest is usually right. That leads close to a
// solution, but does little for a proof that there is none. So beliefs only make the first descent
// after a restart, until it has failed a few times. A decision costs five passes over the open members.
type beliefs struct {
	choices
	prepared bool

	belief []float64    // by literal; zero if it is not open
	scale  []float64    // by choice: all that it has scaled by. A belief is the product of its choices' scales.
	factor []float64    // by choice; scratch
	open   []membership // one batch after another
	ends   []int        // by batch, in open

	restarts int   // at the start of the dive
	until    int64 // the failures that end it
	failures int64 // at the last decision
	work     int64
}

const (
	diveFailures = 5
	scalings     = 2 // for each decision
	maxScale     = 1e28
)

// choose returns the open literal with the most belief, if the search is diving.
func (b *beliefs) choose(e *engine.Engine, p *pace) (best store.Lit, ok bool) {
	d, failures := e.Domains, p.failures
	if p.restarts != b.restarts && d.Level() == 0 {
		b.startDive(e, p)
	}
	if failures >= b.until {
		return best, false
	}
	if failures == b.failures {
		b.narrow(d)
	} else {
		b.reopen(d)
	}
	for range scalings {
		b.balance()
	}
	before := d.Work()
	d.Read(len(b.lits) + len(b.open))
	b.failures, b.work = failures, b.work+d.Work()-before
	most := 0.0
	for i, belief := range b.belief {
		if belief > most {
			best, most = b.lits[i], belief
		}
	}
	return best, most > 0
}

// startDive does so unless dives have taken half of all the work.
func (b *beliefs) startDive(e *engine.Engine, p *pace) {
	if !b.prepared {
		c := findChoices(e)
		*b = beliefs{choices: c, prepared: true, belief: make([]float64, len(c.lits)), ends: make([]int, len(c.batches))}
		b.scale, b.factor = slices.Repeat([]float64{1}, c.count), make([]float64, c.count)
	}
	b.restarts = p.restarts
	if b.count == 0 || b.work > e.Domains.Work()/2 {
		return
	}
	b.until, b.failures = p.failures+diveFailures, -1
	// The last dive's scales lead back near where it ended, which pays. But in a dead end some grow without limit.
	for c, scale := range b.scale {
		if math.IsNaN(scale) || scale > maxScale || scale < 1/maxScale {
			b.scale[c] = 1
		}
	}
}

// reopen lists the open members afresh, and makes their beliefs from the scales.
func (b *beliefs) reopen(d *store.Domains) {
	b.open = append(b.open[:0], b.members...)
	for i, batch := range b.batches {
		b.ends[i] = batch.membersEnd
	}
	for i := range b.belief {
		b.belief[i] = 1
	}
	b.narrow(d)
	for _, m := range b.open {
		b.belief[m.lit] *= b.scale[m.choice]
	}
}

// narrow drops the literals that have been decided.
func (b *beliefs) narrow(d *store.Domains) {
	belief, open := b.belief, b.open
	for i, l := range b.lits {
		if belief[i] != 0 && (d.IsTrue(l) || d.IsFalse(l)) {
			belief[i] = 0
		}
	}
	from, kept := 0, 0
	for i, end := range b.ends {
		for _, m := range open[from:end] {
			open[kept] = m
			if belief[m.lit] > 0 {
				kept++
			}
		}
		from, b.ends[i] = end, kept
	}
	b.open = open[:kept]
}

// balance has each choice scale its beliefs once.
func (b *beliefs) balance() {
	belief, factor, scale := b.belief, b.factor, b.scale
	clear(factor)
	from, c := 0, 0
	for i, end := range b.ends {
		open := b.open[from:end]
		for _, m := range open {
			factor[m.choice] += belief[m.lit]
		}
		for ; c < b.batches[i].choicesEnd; c++ {
			if factor[c] > 0 {
				factor[c] = 1 / factor[c]
				scale[c] *= factor[c]
			}
		}
		for _, m := range open {
			belief[m.lit] *= factor[m.choice]
		}
		from = end
	}
}
