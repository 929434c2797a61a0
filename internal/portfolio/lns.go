package portfolio

import (
	"slices"

	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// Large neighbourhood search (Shaw). Keep most of a solution, free the rest, and
// search that small problem for a short while. There are several ways to choose what
// to free and to search it, and a ledger favours those that pay (Ropke and Pisinger).
// Each way frees more after its problem was solved in time, and less after it was not.
//
// The search moves on to equal solutions and, when it has stalled, to slightly
// worse ones (Dueck's record-to-record travel). Until there is a solution it dives
// for one, with the cost's terms as low as they go.
type lns struct {
	*cdcl.Search
	turns *turns
	name  string
	gate  store.Lit
	*chooser
	diver diver

	ways       []way
	wayLedger  ledger
	diveLedger ledger

	current []int32 // a solution, by side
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

func newLNS(t *turns, name string) (strategy, error) {
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	l := &lns{Search: s, turns: t, name: name, gate: s.Engine().Domains.NewBool(), record: walk.NoBound}
	l.chooser = newChooser(t, s)
	l.diver = diver{chooser: l.chooser}
	s.Advisor = l.diver.advise
	l.ways = l.chooser.ways()
	l.wayLedger = ledger{accounts: slices.Repeat([]account{{weight: 1}}, len(l.ways)), bonus: 2 * float64(len(l.ways)), patience: 5 * attemptWork}
	for _, n := range t.Options.Neighbourhoods {
		var vars []int32
		for _, x := range n.Vars {
			view, _ := store.Presolved(t.model, x)
			vars = append(vars, int32(view.Side.Var()))
		}
		if b := l.newBasis(vars); len(b.vars) > 0 { // it gets as much time as all the solver's own
			l.wayLedger.accounts = append(l.wayLedger.accounts, account{weight: float64(max(len(l.ways), 1))})
			l.ways = append(l.ways, way{b, freeByChance, (1 - n.Kept) * float64(len(b.vars)), true})
		}
	}
	l.diveLedger = ledger{accounts: slices.Repeat([]account{{weight: 1}}, int(diveKinds)), bonus: 4}
	return l, nil
}

func (l *lns) run(budget int64) bool {
	for end := l.Work() + budget; l.Work() < end && !l.Due(); {
		if !l.attempt.open {
			if l.current != nil && len(l.ways) == 0 {
				return false
			}
			if !l.AtRoot() { // a propagator on standby may refute it late
				return l.Stopped()
			}
			l.enter()
		}
		switch outcome := l.Solve(nil, min(end, l.attempt.end)-l.Work()); {
		case outcome == walk.Solved:
			l.take()
		case outcome == walk.Exhausted || l.Work() >= l.attempt.end:
			l.leave(outcome == walk.Exhausted)
		}
	}
	return true
}

func (l *lns) enter() {
	if now := l.turns.pool.look(); now.cost < l.record {
		l.current, l.cost = now.incumbent, now.cost
		l.setRecord(now.cost)
	}
	a := &l.attempt
	*a = attempt{open: true, way: -1, began: l.Work(), from: l.cost}
	ceiling, kept := int64(walk.NoBound), l.kept[:0]
	switch {
	case l.current != nil && l.dives > 0 && len(l.ways) > 0:
		a.way, a.dive = l.wayLedger.next(), l.diveLedger.next()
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
	l.Enter(l.gate, kept, int64(l.step/4))
	l.Tighten(ceiling)
	l.AimAt(l.aim(l.current))
	l.AtRoot()
	l.diver.start(diveKind(a.dive))
	entering := l.Work() - a.began + int64(len(l.Engine().Domains.Trail))
	a.end = l.Work() + (attemptWork+searchPerEntry*entering)*walk.Luby(l.stall/stallPerStep)
	if a.way < 0 {
		a.end = l.Work() + (attemptWork+20*int64(len(l.Bounds())))*walk.Luby(l.dives)
	}
}

// tolerance returns how much worse than the record a solution may be. It sweeps
// down to 0 again and again while the search stalls.
func (l *lns) tolerance() int64 {
	const patience, sweep = 100, 400 // neighbourhoods
	if l.stall < patience {
		return 0
	}
	left := 1 - float64((l.stall-patience)%sweep)/sweep
	return int64(2 * l.step * max(0, 1.25*left-0.25))
}

// take moves on to a solution, and goes on for a better one.
func (l *lns) take() {
	l.current = slices.Clone(l.Bounds())
	l.cost = l.Objective().Least(l.current)
	l.turns.pool.offer(l.current, l.cost, l.name)
	l.Engine().Domains.Step(len(l.current))
	l.diver.solved()
	l.AimAt(l.aim(l.current))
	l.Tighten(l.cost - 1)
}

func (l *lns) setRecord(cost int64) {
	if l.record != walk.NoBound {
		fall := float64(l.record - cost)
		l.step = min(fall*2, (l.step*3+fall)/4)
		l.step = max(l.step, fall/4, 1)
	}
	l.record, l.stall = cost, 0
}

func (l *lns) leave(exhausted bool) {
	l.Leave()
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
	w, spent := &l.ways[a.way], l.Work()-a.began
	if !exhausted && w.size <= leastSize && gain == 0 { // it leaves too much open, however little it frees
		spent *= 8
	}
	l.wayLedger.charge(a.way, spent, gain)
	l.diveLedger.charge(a.dive, l.Work()-a.began, gain)
	switch {
	case w.fixed:
	case exhausted:
		w.size = min(w.size*1.1+0.2, float64(len(w.basis.vars)))
	default:
		w.size = max(w.size/1.15, leastSize)
	}
}
