package route

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/model/spec"
)

// Reading what ties the times of several stops together.

// hasTimetable gives a mark's quantity the fleet's timetable, and reports false if it is no time, or another has that.
func (m mark) hasTimetable() bool {
	if m.Waits && m.fleet.timetable == nil {
		m.fleet.timetable = newTimetable(m.fleet, m.quantity)
	}
	return m.Waits && m.fleet.timetable.quantity == m.quantity
}

// readLink takes a precedence between times that holds whenever either stop is skipped.
func (r *reader) readLink(c csp.Constraint) bool {
	p, ok := r.precedence(c)
	binds := func(m mark) bool { return r.maySkip(m) && !slices.Contains(p.excuses, m.skipped()) }
	if !ok || binds(p.first) || binds(p.second) || !p.first.hasTimetable() {
		return false
	}
	f, q := p.first.fleet, p.first.quantity
	link := func(from, to int, gap int64) {
		f.timetable.link(from, to, gap)
		f.tie(from, to)
		f.tie(to, from)
		if !r.maySkip(p.first) && !r.maySkip(p.second) { // narrower windows let segments refuse more
			q.windows[to].lo, q.windows[from].hi = max(q.windows[to].lo, q.windows[from].lo+gap), min(q.windows[from].hi, q.windows[to].hi-gap)
		}
	}
	link(p.first.stop, p.second.stop, p.gap)
	if p.isEquation {
		link(p.second.stop, p.first.stop, -p.gap)
	}
	return true
}

// readFinishes takes a variable that the objective wants low, if it is the greatest of
// some times, or need only be at least each of them, and has no other use.
func (r *reader) readFinishes() {
	r.Take(func(c csp.Constraint) bool {
		_, isMax := spec.Of(c).(spec.Max)
		if !isMax {
			return false
		}
		v := spec.FunctionOf(c.Scope())
		return r.uses[v.Result.Index()] == 1 && r.readFinish(v.Result, v.Arguments, true)
	})
	below, isTaken := map[csp.Var][]csp.Var{}, map[int]bool{}
	for _, c := range r.Constraints {
		at, x, gap, isEquation, ok := difference(c, c.Scope())
		if !ok || isEquation || max(gap, -gap) > csp.MaxValue {
			continue
		}
		_, offset := x.View()
		x = x.Plus(-offset)
		below[x] = append(below[x], at.Plus(int(gap)).Plus(-offset))
		isTaken[x.Index()] = len(below[x]) == r.uses[x.Index()] && r.readFinish(x, below[x], false)
	}
	r.Take(func(c csp.Constraint) bool {
		return slices.ContainsFunc(c.Scope(), func(x csp.Var) bool { return isTaken[x.Index()] })
	})
}

func (r *reader) readFinish(x csp.Var, times []csp.Var, isGreatest bool) bool {
	d, floor := r.Seen(x), int64(unserved)
	var marks []mark
	for _, at := range times {
		switch m, ok := r.markOf(at); {
		case isConstant(at):
			floor = max(floor, int64(at.Domain().Min()))
		case !ok || len(marks) > 0 && m.quantity != marks[0].quantity:
			return false
		default:
			marks, floor = append(marks, m), max(floor, m.windows[m.stop].lo+m.plus)
		}
	}
	if len(marks) < 2 || !r.isCost(x) || anneal.HasGaps(d) || isGreatest && int64(d.Min()) > floor || floor > int64(d.Max()) || !marks[0].hasTimetable() {
		return false
	}
	end := &marks[0].fleet.timetable.finish
	if end.x != (csp.Var{}) || !r.claimOne(marks[0].fleet, 0, x) {
		return false
	}
	end.x, end.floor = x, max(floor, int64(d.Min()))
	for _, m := range marks {
		end.plus[m.stop], m.windows[m.stop].hi = max(end.plus[m.stop], m.plus), min(m.windows[m.stop].hi, int64(d.Max())-m.plus)
	}
	return true
}
