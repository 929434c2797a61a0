package evaluator

import (
	"slices"

	"github.com/whittle/whittle/internal/constraint/graph"
)

// A tour is a Circuit. Its moves give a stop a new successor and keep one circuit: by
// reversing the stretch between the two (Croes's 2-opt), by bringing a stretch
// that starts with the successor (Or), or by swapping that with the one that follows the stop.
type tour struct {
	part
	optional bool
	stops    []int // in order, as of a move
	places   []int // by stop
	asOf     int64
	changed  []int
}

func newTour(own part, c *graph.Cycles) *tour {
	return &tour{part: own, optional: c.Optional, places: make([]int, len(own.args)), asOf: -1}
}

func (t *tour) next(stop int) int { return int(t.of(&t.args[stop])) }

// arrange goes from each stop to any new one that its domain allows.
func (t *tour) arrange() {
	if len(t.args) == 0 {
		return
	}
	left := t.random.Perm(len(t.args))
	first := left[0]
	for ; len(left) > 1; left = left[1:] {
		for i := 1; i < len(left); i++ {
			t.Change(1)
			if t.assign(&t.args[left[0]], int64(left[i])) {
				left[1], left[i] = left[i], left[1]
				break
			}
		}
	}
	t.assign(&t.args[left[0]], int64(first))
}

func (t *tour) move(from int, value int64) bool {
	to := int(value)
	if to < 0 || to >= len(t.args) || to == from && !t.optional {
		return false
	}
	if t.nodes[t.node].violation > 0 || to == from || t.next(from) == from || t.next(to) == to {
		return t.splice(from, to)
	}
	if t.asOf != t.moves {
		t.asOf, t.stops = t.moves, append(t.stops[:0], from)
		for stop := t.next(from); stop != from; stop = t.next(stop) {
			t.stops = append(t.stops, stop)
		}
		for i, stop := range t.stops {
			t.places[stop] = i
		}
		t.stops = append(t.stops, t.stops...)
		t.Step(len(t.stops))
	}
	n := len(t.stops) / 2
	rest, at := t.stops[t.places[from]+1:][:n], (t.places[to]-t.places[from]-1+n)%n // rest ends with from
	if at == 0 {
		return false
	}
	t.changed = append(t.changed[:0], from)
	c := t.changed
	link := func(stops ...int) bool {
		t.changed = stops
		t.Read(len(stops))
		for i, stop := range stops[1:] {
			if !t.assign(&t.args[stops[i]], int64(stop)) {
				return false
			}
		}
		return true
	}
	join := func(a, b int) bool { return t.assign(&t.args[a], int64(b)) }
	end := at + t.length(n-1-at)
	switch t.random.IntN(4) {
	case 0, 1:
		start := 0
		if t.random.IntN(2) == 0 {
			start = at + 1 - t.length(at+1)
		}
		c = append(c, rest[start:at+1]...)
		slices.Reverse(c[1:])
		if start == 0 {
			return link(append(c, rest[at+1])...)
		}
		return link(append(c, rest[0])...) && join(rest[start-1], rest[at+1])
	case 2:
		return join(from, to) && join(rest[end-1], rest[0]) && join(rest[at-1], rest[end])
	}
	swapped := t.length(at)
	return swapped < at && join(from, to) && join(rest[end-1], rest[swapped]) && join(rest[at-1], rest[0]) && join(rest[swapped-1], rest[end])
}

// splice swaps successors with the stop that has the wanted one. That joins two
// circuits, or takes a stop in. To leave one out is the same.
func (t *tour) splice(from, to int) bool {
	t.Step(len(t.args))
	for other := range t.args {
		if t.next(other) == to {
			t.assign(&t.args[other], int64(t.next(from)))
			break
		}
	}
	return t.assign(&t.args[from], int64(to))
}
