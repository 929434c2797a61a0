package route

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// A quantity is a time, a length or a load. Its limits are by kind of vehicle.
type quantity struct {
	spec.Along
	vars    []csp.Var
	windows []window // by stop
	longest []int64  // by kind: the most that a route may last

	// What segments do not tell, by stop. A route is then followed stop by stop.
	irregular bool
	priced    bool         // the objective has its delays
	gaps      []csp.Domain // if its window has any
	delays    [][]delay

	at []int64 // by stop, on the route that was last followed
}

type window struct{ lo, hi int64 }

// A delay is by how much a quantity is over a due value.
type delay struct {
	x      csp.Var // the zero Var if only the objective has it
	due    int64
	price  float64
	lapses bool // it is 0 while its stop is skipped
}

const never = math.MaxInt64 / 4

// A segment sums up a stretch of a route, so that two are joined in constant time (Savelsbergh; Vidal,
// Crainic, Gendreau and Prins). A quantity that may not wait is taken to, and is then said to fall short.
type segment struct {
	work   int64 // the sum of its steps
	finish int64 // the least value at its last stop
	begin  int64 // the greatest at its first
}

// A split is the segments of a route up to a stop and from it.
type split struct{ ahead, behind segment }

func (a segment) reaches(step int64, b segment) bool { return a.finish+step <= b.begin }

func (a segment) join(step int64, b segment) segment {
	return segment{a.work + step + b.work, max(a.finish+step+b.work, b.finish), min(a.begin, b.begin-step-a.work)}
}

// ceiling returns what a quantity is nowhere over.
func (q *quantity) ceiling(k *kind) int64 {
	if q.IsLoad() {
		return int64(q.Limits[k.index].End)
	}
	return never
}

func (q *quantity) point(stop int, ceiling int64) segment {
	return segment{0, q.windows[stop].lo, min(q.windows[stop].hi, ceiling)}
}

// lastsTooLong reports of a whole route whether it does, however late it sets out.
func (q *quantity) lastsTooLong(k *kind, whole segment) bool {
	return max(whole.work, whole.finish-whole.begin) > q.longest[k.index]
}

func (q *quantity) fallsShort(k *kind, whole segment) bool {
	return !q.Waits && whole.finish > int64(q.Limits[k.index].Start)+whole.work
}

// divide works out the splits of a route, and returns how many limits it breaks.
func (q *quantity) divide(k *kind, stops []int, splits []split) (broken int) {
	limits, ceiling, last := q.Limits[k.index], q.ceiling(k), len(stops)-1
	ahead, behind := segment{0, int64(limits.Start), never}, segment{0, -never, int64(limits.End)}
	splits[0].ahead = ahead
	for at := 1; at <= last; at++ {
		point, step := behind, q.Step(stops[at-1], stops[at])
		if at < last {
			point = q.point(stops[at], ceiling)
		}
		if !ahead.reaches(step, point) {
			broken++
		}
		ahead = ahead.join(step, point)
		splits[at].ahead = ahead
	}
	splits[last].behind = behind
	for at := last - 1; at > 0; at-- {
		behind = q.point(stops[at], ceiling).join(splits[at+1].ahead.work-splits[at].ahead.work, behind)
		splits[at].behind = behind
	}
	if q.lastsTooLong(k, ahead) || q.fallsShort(k, ahead) {
		broken++
	}
	return broken
}

// follow works out the least values along a route that is not empty, and returns how many limits it breaks.
// The vehicle sets out only as late as its duration needs.
func (q *quantity) follow(k *kind, stops []int) (broken int) {
	const mostTries = 4 // a second one finds a gap in a window, or else that there is no waiting left to save
	departure := int64(q.Limits[k.index].Start)
	for range mostTries {
		back, broken := q.followFrom(departure, k, stops)
		if broken > 0 || back-q.at[stops[1]]+q.Step(stops[0], stops[1]) <= q.longest[k.index] {
			return broken
		}
		departure = back - q.longest[k.index]
	}
	return 1
}

func (q *quantity) followFrom(v int64, k *kind, stops []int) (back int64, broken int) {
	ceiling, last := q.ceiling(k), len(stops)-1
	for at := 1; at < last; at++ {
		stop := stops[at]
		v += q.Step(stops[at-1], stop)
		if q.Waits {
			v = q.earliest(stop, v)
		}
		if w := q.windows[stop]; v < w.lo || v > min(w.hi, ceiling) || q.gaps != nil && q.gaps[stop].Size() > 0 && !q.gaps[stop].Contains(int(v)) {
			broken++
		}
		q.at[stop] = v
	}
	v += q.Step(stops[last-1], stops[last])
	if v > int64(q.Limits[k.index].End) {
		broken++
	}
	return v, broken
}

func (q *quantity) earliest(stop int, arrival int64) int64 {
	arrival = max(arrival, q.windows[stop].lo)
	if q.gaps != nil {
		for lo, hi := range q.gaps[stop].Ranges() {
			if arrival <= int64(hi) {
				return max(arrival, int64(lo))
			}
		}
	}
	return arrival
}

// lateness returns the price of the delays on the route that was last followed.
func (q *quantity) lateness(stops []int) (price float64) {
	for _, stop := range stops[1 : len(stops)-1] {
		price += q.priceAt(stop, q.at[stop])
	}
	return price
}

// pushes returns the price of a new stop's delay, and of putting off the rest of a route. It
// stops counting when waiting has absorbed that, or when it is enough.
func (q *quantity) pushes(stop int, v int64, rest []int, splits []split, enough float64) float64 {
	price := q.priceAt(stop, v)
	for at, next := range rest[:len(rest)-1] {
		v, stop = v+q.Step(stop, next), next
		was := splits[at].ahead.finish
		if v <= was || price >= enough {
			break
		}
		price += q.priceAt(stop, v) - q.priceAt(stop, was)
	}
	return price
}

func (q *quantity) priceAt(stop int, v int64) (price float64) {
	for _, d := range q.delays[stop] {
		price += d.price * float64(max(v-d.due, 0))
	}
	return price
}
