// Package lns is large neighbourhood search (Shaw). Keep most of a solution, free the rest, and
// search that small problem for a short while. There are several ways to choose what
// to free and to search it, and a ledger favours those that pay (Ropke and Pisinger).
// Each way frees more after its problem was solved in time, and less after it was not.
//
// The search moves on to equal solutions and, when it has stalled, to slightly
// worse ones (Dueck's record-to-record travel). Until there is a solution it dives
// for one, with the cost's terms as low as they go.
package lns

import (
	"slices"

	"github.com/whittle/whittle/internal/base/ledger"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// Kind is only for optimising. It searches on an engine of its own, so it offers its solutions and proposes none.
var Kind = heuristic.Kind{Suits: func(*snapshot.Problem) bool { return true }, New: newSearch}

type search struct {
	root  *cdcl.Search
	gate  store.Lit
	offer func(*cdcl.Search)
	*chooser
	diver diver

	ways       []way
	wayLedger  ledger.Ledger
	diveLedger ledger.Ledger

	current store.Bounds
	cost    int64
	record  int64   // the incumbent's cost, when last seen
	stall   int     // neighbourhoods since it fell
	step    float64 // a typical fall
	attempt attempt
	dives   int
}

// A way is how to choose a neighbourhood, and how many variables to free.
type way struct {
	basis *basis
	free  freer
	size  float64
	fixed bool // the user chose the size
}

// An attempt is the neighbourhood in hand.
type attempt struct {
	open      bool
	way, dive int
	began     int64 // work
	end       int64
	from      int64 // the cost that it started from
}

const (
	leastSize   = 2
	attemptWork = 20_000
	// An attempt may also take this many times the work of entering its neighbourhood,
	searchPerEntry = 5
	// and after every so many without a record it gets longer, in Luby's way.
	stallPerStep = 200
)

func newSearch(t heuristic.Task) heuristic.Search {
	root := t.Another()
	if root == nil {
		return nil
	}
	l := &search{root: root, gate: root.Engine().Domains.NewBool(), offer: t.Offer, chooser: newChooser(t, root), record: walk.NoBound}
	l.diver = diver{chooser: l.chooser}
	root.Advisor = l.diver.advise
	l.ways = l.chooser.ways()
	l.wayLedger = ledger.Ledger{Bonus: 2 * float64(len(l.ways)), Patience: 5 * attemptWork}
	for range l.ways {
		l.wayLedger.Open(ledger.Terms{Weight: 1})
	}
	for _, n := range t.Options.Neighbourhoods {
		var vars []store.Var
		for _, x := range n.Vars {
			view, _ := store.Presolved(t.Model, x)
			vars = append(vars, view.Side.Var())
		}
		if b := l.newBasis(vars); len(b.vars) > 0 { // it gets as much time as all the solver's own
			l.wayLedger.Open(ledger.Terms{Weight: float64(max(len(l.ways), 1))})
			l.ways = append(l.ways, way{b, freeByChance, (1 - n.Kept) * float64(len(b.vars)), true})
		}
	}
	l.diveLedger = ledger.Ledger{Bonus: 4}
	for range diveKinds {
		l.diveLedger.Open(ledger.Terms{Weight: 1})
	}
	return l
}

func (l *search) Work() int64 { return l.root.Work() }

func (l *search) Run(target heuristic.Target, budget int64) ([]int, heuristic.State) {
	for end := l.root.Work() + budget; l.root.Work() < end && !l.root.Due(); {
		if !l.attempt.open {
			// A propagator on standby may refute the root late.
			if l.current != nil && len(l.ways) == 0 || !l.root.AtRoot() {
				return nil, heuristic.Finished
			}
			l.adopt(target.Incumbent)
			l.enter()
		}
		switch outcome := l.root.Solve(nil, min(end, l.attempt.end)-l.root.Work()); {
		case outcome == walk.Solved:
			l.take()
		case outcome == walk.Exhausted || l.root.Work() >= l.attempt.end:
			l.leave(outcome == walk.Exhausted)
		}
	}
	return nil, heuristic.Gaining
}

// adopt goes on from an incumbent that is a new record.
func (l *search) adopt(incumbent store.Bounds) {
	if incumbent == nil {
		return
	}
	if cost := l.root.Objective().Least(incumbent); cost < l.record {
		l.current, l.cost = incumbent, cost
		l.setRecord(cost)
	}
}

func (l *search) enter() {
	a := &l.attempt
	*a = attempt{open: true, way: -1, began: l.root.Work(), from: l.cost}
	ceiling, kept := int64(walk.NoBound), l.kept[:0]
	switch {
	case l.current != nil && len(l.current) < len(l.root.Bounds()): // propagation adds what a local search's solution lacks
		kept, l.current = l.current.Literals(), nil
		l.freeAll()
	case l.current != nil && l.dives > 0 && len(l.ways) > 0:
		a.way, a.dive = l.wayLedger.Next(), l.diveLedger.Next()
		kept = l.choose(&l.ways[a.way], l.current)
		ceiling = l.cost - 1
		if diveKind(a.dive) != towardsCurrent {
			ceiling = max(l.cost, l.record+l.tolerance())
		}
	default:
		l.dives++
		l.freeAll()
		if l.current != nil {
			ceiling = l.cost - 1
		}
	}
	l.root.Enter(l.gate, kept, int64(l.step/4))
	l.root.Tighten(ceiling)
	l.root.AimAt(l.current)
	l.root.AtRoot()
	l.diver.start(diveKind(a.dive))
	entering := l.root.Work() - a.began + int64(len(l.domains.Trail))
	a.end = l.root.Work() + (attemptWork+searchPerEntry*entering)*walk.Luby(l.stall/stallPerStep)
	if a.way < 0 {
		a.end = l.root.Work() + (attemptWork+20*int64(len(l.root.Bounds())))*walk.Luby(l.dives)
	}
}

// tolerance returns how much worse than the record a solution may be. It sweeps
// down to 0 again and again while the search stalls.
func (l *search) tolerance() int64 {
	const patience, sweep = 100, 400 // neighbourhoods
	if l.stall < patience {
		return 0
	}
	left := 1 - float64((l.stall-patience)%sweep)/sweep
	return int64(2 * l.step * max(0, 1.25*left-0.25))
}

// take moves on to a solution, and goes on for a better one.
func (l *search) take() {
	l.current = slices.Clone(l.root.Bounds())
	l.cost = l.root.Objective().Least(l.current)
	l.offer(l.root)
	l.domains.Step(len(l.current))
	l.diver.solved()
	l.root.AimAt(l.current)
	l.root.Tighten(l.cost - 1)
}

func (l *search) setRecord(cost int64) {
	if l.record != walk.NoBound {
		fall := float64(l.record - cost)
		l.step = min(fall*2, (l.step*3+fall)/4)
		l.step = max(l.step, fall/4, 1)
	}
	l.record, l.stall = cost, 0
}

func (l *search) leave(exhausted bool) {
	l.root.Leave()
	a, gain := &l.attempt, 0.0
	a.open = false
	l.stall++
	if l.current != nil && l.cost < a.from {
		gain = float64(a.from - l.cost)
	}
	if l.current != nil && l.cost < l.record {
		l.setRecord(l.cost)
	}
	if a.way < 0 {
		return
	}
	w, spent := &l.ways[a.way], l.root.Work()-a.began
	if !exhausted && w.size <= leastSize && gain == 0 { // it leaves too much open, however little it frees
		spent *= 8
	}
	l.wayLedger.Charge(a.way, spent, gain)
	l.diveLedger.Charge(a.dive, l.root.Work()-a.began, gain)
	switch {
	case w.fixed:
	case exhausted:
		w.size = min(w.size*1.1+0.2, float64(len(w.basis.vars)))
	default:
		w.size = max(w.size/1.15, leastSize)
	}
}
