package route

import (
	"math"
	"slices"
	"sort"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// A fleet is one Routes or Circuit, with all that was read of it, and a plan for it.
// Its costs are whole numbers, small enough for floating point to add them exactly.
type fleet struct {
	variables
	plan
	stops        []int // without the depots
	kinds        []*kind
	fewest, most int // routes

	from, into [][]float64 // the length of each leg, by the stop that it leaves and that it enters
	measured   bool        // the lengths are the objective's, and not only a guide
	skipping   []float64   // by stop: the price of leaving it out; infinite if it may not be
	scale      float64     // of prices, against lengths

	quantities []*quantity // all
	capacities []*quantity // those of which only a route's total matters
	gauges     []*quantity // those that depend on its order
	irregular  []*quantity // those of the gauges that segments do not tell all about
	clock      int         // a gauge that never falls and has windows, or -1
	timetable  *timetable  // nil unless a time has links or a finish

	pickup, delivery []int // by stop: the other one of its pair, or 0

	neighbours  [][]int // by stop, the nearest first; nil until needed
	watched     []watch // by stop
	partners    [][]int // by stop: those that a link or a narrow constraint of the evaluator's ties it to
	hasPartners bool
}

// variables are those that a plan decides. A circuit has only successors, and its node 0 is the depot.
type variables struct {
	spec.Fleet[csp.Var]
	kindOf, usedOf []csp.Var // nil if there is only one kind
	isCircuit      bool
	lookups        [][]lookup // by stop
	fares          [][]fare   // by stop
}

// A lookup is a variable that an array gives by a stop's successor.
type lookup struct {
	x      csp.Var
	values []int
}

// varies reports whether a stop's lookup tells more than whether that is skipped.
func (l lookup) varies(stop int) bool {
	for to, v := range l.values {
		if to != stop && v != l.values[oneIf(stop == 0)] {
			return true
		}
	}
	return false
}

type fare struct {
	x csp.Var
	*spec.Fare
}

// A kind is like vehicles.
type kind struct {
	index int
	spec.Depots
	placed       bool    // its depots are known
	fixed, rate  float64 // the price of a route, and the cost of a unit of length
	fewest, most int     // routes
	barred       []bool  // by stop
	room         []int64 // by capacity

	used  int
	spare *route // is empty
}

// A watch is what the evaluator reads of a stop.
type watch uint8

const (
	unwatched watch = iota
	itsVehicle
	itsPlace
)

// forbidden is the length of a leg that the domains rule out. No other comes near it.
const forbidden = 1 << 48

func (f *fleet) size() int               { return len(f.Next) }
func (f *fleet) mandatory(stop int) bool { return math.IsInf(f.skipping[stop], 1) }

// job returns the stop that stands for a stop's pair, or else the stop itself.
func (f *fleet) job(stop int) int {
	if f.pickup[stop] != 0 {
		return f.pickup[stop]
	}
	return stop
}

func (f *fleet) tie(stop, other int) {
	if a, b := f.job(stop), f.job(other); a != b && b != 0 && !slices.Contains(f.partners[a], b) {
		f.partners[a], f.hasPartners = append(f.partners[a], b), true
	}
}

// isTimely brings the timetable up to date, if there is one, and reports whether it keeps its limits.
func (f *fleet) isTimely() bool { return f.timetable == nil || f.timetable.refresh() }

// prize returns what it costs to leave a job out, on the scale of lengths.
func (f *fleet) prize(job int) float64 {
	if second := f.delivery[job]; second != 0 {
		return f.scale * (f.skipping[job] + f.skipping[second])
	}
	return f.scale * f.skipping[job]
}

// near returns a stop and the nearest others.
func (f *fleet) near(stop int) []int {
	const enough = 100
	if f.neighbours[stop] != nil {
		return f.neighbours[stop]
	}
	distance := func(other int) float64 { return min(f.from[stop][other], f.into[stop][other]) }
	nearest := make([]int, 0, enough+1)
	own, _ := slices.BinarySearch(f.stops, stop)
	for i := 1; i < len(f.stops); i++ {
		other := f.stops[(own+i)%len(f.stops)]
		if len(nearest) < enough || distance(other) < distance(nearest[enough-1]) {
			at := sort.Search(len(nearest), func(j int) bool { return distance(nearest[j]) > distance(other) })
			nearest = slices.Insert(nearest[:min(len(nearest), enough-1)], at, other)
		}
	}
	f.neighbours[stop] = slices.Insert(nearest, 0, stop)
	return f.neighbours[stop]
}
