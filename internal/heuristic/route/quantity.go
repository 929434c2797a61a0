package route

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/model/spec"
)

// A quantity is a time or a load, as low as the plan lets it be. Each stop also knows the
// values with which the rest of its route works, so an insertion is tested in constant time (Savelsbergh).
type quantity struct {
	spec.Along
	vars    []csp.Var
	domains []csp.Domain // by stop, if it is a time with several windows
	windows []window
	at      []int64  // by stop; the depot's is the start
	allowed []window // by stop
}

type window struct{ lo, hi int64 }

func newQuantity(a spec.Along, vars []csp.Var, domains []csp.Domain) *quantity {
	q := &quantity{Along: a, vars: vars, at: make([]int64, len(vars)), domains: make([]csp.Domain, len(vars))}
	q.at[0], q.windows = int64(a.Start), []window{{math.MinInt64 / 2, int64(a.End)}}
	for stop := 1; stop < len(vars); stop++ {
		d := domains[vars[stop].Index()]
		q.windows = append(q.windows, window{int64(d.Min()), int64(d.Max())})
		if a.Waits() && anneal.HasGaps(d) {
			q.domains[stop] = d
		}
	}
	q.allowed = slices.Clone(q.windows)
	return q
}

// isCapacity reports whether only a route's total matters.
func (q *quantity) isCapacity() bool {
	if q.Waits() || q.Start != 0 {
		return false
	}
	for stop, w := range q.windows {
		if demand := int64(q.Demands[stop]); demand < 0 || w.lo > demand || w.hi != int64(q.End) {
			return false
		}
	}
	return true
}

// reach returns the value at a stop that comes straight after another.
func (q *quantity) reach(from, to int) int64 {
	v := q.at[from] + q.Step(from, to)
	if !q.Waits() {
		return v
	}
	if q.domains[to].Size() > 0 {
		for lo, hi := range q.domains[to].Ranges() {
			if v <= int64(hi) {
				return max(v, int64(lo))
			}
		}
	}
	return max(v, q.windows[to].lo)
}

// follow works out the values along a route, and returns how many miss their windows.
func (q *quantity) follow(stops []int) (broken int) {
	before := 0
	for _, stop := range stops[:len(stops)-1] {
		v := q.reach(before, stop)
		if v < q.windows[stop].lo || v > q.windows[stop].hi {
			broken++
		}
		q.at[stop], before = v, stop
	}
	if before != 0 && q.reach(before, 0) > int64(q.End) {
		broken++
	}
	return broken
}

func (q *quantity) followBack(stops []int) {
	after := 0
	for _, stop := range slices.Backward(stops[:len(stops)-1]) {
		step, w := q.Step(stop, after), q.windows[stop]
		q.allowed[stop], after = window{max(w.lo, q.allowed[after].lo-step), min(w.hi, q.allowed[after].hi-step)}, stop
	}
}

// admits reports whether a stop that is left out fits between two others. A load may
// fall short meanwhile, since a stop that makes up for that may be inserted later.
func (q *quantity) admits(before, stop, after int) (fits, short bool) {
	v := q.reach(before, stop)
	onward := v + q.Step(stop, after)
	return v <= q.windows[stop].hi && onward <= q.allowed[after].hi, !q.Waits() && (v < q.windows[stop].lo || onward < q.allowed[after].lo)
}
