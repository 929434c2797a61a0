package portfolio

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/lp"
)

// Branch and bound with learning. The linear relaxation runs at each node, and the
// search branches on a variable that it leaves fractional: the one whose branches have
// raised the bound most before (pseudo-costs; Bénichou and others).
type relaxed struct {
	*prover
	lp      *lp.Relaxation
	ceiling int64
	first   int64 // the bound without the relaxation
	rounds  int   // of adding rows at the root
	nodes   int

	pseudo   map[store.Side]average // by the side that a branch raises
	overall  average
	branched branch
}

type average struct{ total, count float64 }

// A branch is the last decision, until the relaxation has shown what it did.
type branch struct {
	side           store.Side
	distance, from float64
}

const (
	rootRounds    = 100
	separateEvery = 16 // nodes
	nodeWork      = 30_000
)

func newRelaxed(t *turns, name string) (strategy, error) {
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	r := &relaxed{prover: newProver(t, name, s), lp: lp.New(s.Engine(), t.terms, t.Stop), pseudo: map[store.Side]average{}}
	r.first = t.terms.Least(s.Bounds())
	s.Relaxation, s.Advisor = r.propagate, r.advise
	return r, nil
}

func (r *relaxed) run(budget int64) bool {
	r.ceiling = r.turns.ceiling()
	r.catchUp()
	for end := r.Work() + budget; r.rounds < rootRounds && r.AtRoot(); {
		if r.Work() >= end || r.Stopped() {
			return true
		}
		least, ok := r.lp.Propagate(r.ceiling, end-r.Work())
		if !ok {
			r.Require(store.False)
			break
		}
		r.turns.pool.prove(least, r.name)
		r.rounds++
		if r.lp.Solved() && !r.lp.Separate() || r.rounds == rootRounds {
			r.rounds = rootRounds
			r.lp.DropSlack()
			if least <= r.first && len(r.turns.terms.Terms) <= 1 {
				return false
			}
		}
	}
	r.conclude(r.Solve(nil, budget))
	return true
}

func (r *relaxed) propagate() bool {
	d := r.Engine().Domains
	r.nodes++
	least, ok := r.lp.Propagate(r.ceiling, nodeWork)
	if ok && (d.Level() == 0 || r.nodes%separateEvery == 0) && d.Head == len(d.Trail) && r.lp.Separate() {
		least, ok = r.lp.Propagate(r.ceiling, nodeWork)
	}
	if ok && d.Level() == 0 {
		r.turns.pool.prove(least, r.name)
	}
	if b := r.branched; b.distance > 0 && r.lp.Solved() {
		rise := max(r.lp.Objective()-b.from, 0) / b.distance
		r.pseudo[b.side] = average{r.pseudo[b.side].total + rise, r.pseudo[b.side].count + 1}
		r.overall = average{r.overall.total + rise, r.overall.count + 1}
	}
	r.branched = branch{}
	return ok
}

func (r *relaxed) advise() (store.Lit, bool) {
	if !r.lp.Solved() {
		return store.Lit{}, false
	}
	d := r.Engine().Domains
	usual := (r.overall.total + 1e-6) / (r.overall.count + 1)
	rise := func(side store.Side, distance float64) float64 {
		return (r.pseudo[side].total+usual)/(r.pseudo[side].count+1)*distance + 1e-9
	}
	best, most := branch{}, 0.0
	var whole store.Lit
	for _, x := range r.lp.Columns() {
		if d.Fixed(x) {
			continue
		}
		v := r.lp.Value(x)
		up := math.Ceil(v) - v
		if up < 1e-5 || up > 1-1e-5 {
			if whole == store.True && int32(math.Round(v)) > d.Lower[x] {
				whole = store.Lit{Side: x, Min: min(int32(math.Round(v)), -d.Lower[x.Neg()])}
			}
			continue
		}
		if score := rise(x, up) * rise(x.Neg(), 1-up); score > most {
			best, most = branch{side: x, distance: up}, score
			if up > 0.7 { // rounding up decides more
				best = branch{side: x.Neg(), distance: 1 - up}
			}
		}
	}
	d.Read(len(r.lp.Columns()))
	if most == 0 {
		return whole, whole != store.True
	}
	l := store.Lit{Side: best.side, Min: int32(math.Ceil(r.lp.Value(best.side)))}
	best.from = r.lp.Objective()
	r.branched = best
	return l, !d.IsTrue(l) && !d.IsFalse(l)
}
