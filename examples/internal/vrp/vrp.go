// Package vrp reads routing problems in the formats of VRPLIB, which extends TSPLIB's, with PyVRP's
// additions; of Solomon; and of Li and Lim. Whatever it does not understand is an error, since it may be a rule.
package vrp

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/examples/internal/demo"
)

// An Instance is stops to serve from depots. Lengths and times are real, and in the file's unit.
type Instance struct {
	Stops    []Stop // the depots first
	Depots   int
	Vehicles []Vehicle
	Pairs    [][2]int // a pickup and its delivery
	MaxWork  float64  // driving and service, on one route
	// Length returns the length of a leg, which is also the time that it takes.
	Length func(from, to int) float64
	// Costs are the legs' lengths times CostScale, rounded as the format's published results have them.
	Costs       [][]int
	CostScale   float64
	FirstName   int  // of the file's places
	Timed       bool // the stops have windows
	Mapped      bool // the stops have places
	FewestFirst bool // the number of vehicles counts before the cost
}

// A Stop is a depot or a customer.
type Stop struct {
	Name       int // its number in the file
	Place      Point
	Demand     int
	Service    float64 // the time spent there
	Ready, Due float64 // the window in which that time begins
	Prize      float64 // which is lost if it is skipped; 0 if it may not be
}

// A Point is a place.
type Point struct{ X, Y, Z float64 }

// A Vehicle has limits on its route. Those that do not apply are [Unlimited].
type Vehicle struct {
	Depot                   int
	Capacity, MaxLength     float64
	MaxDuration             float64 // from setting out to coming back, so waiting too
	FixedCost, DistanceCost float64
	Serves                  []int // nil for all stops
}

// Unlimited is a limit that a file does not set.
var Unlimited = math.Inf(1)

const (
	maxStops    = 4096
	maxVehicles = 1 << 16 // that a file's sections can list
	maxNumber   = math.MaxInt32
)

func likeVehicles(count, capacity float64) []Vehicle {
	return slices.Repeat([]Vehicle{{Capacity: capacity, MaxLength: Unlimited, MaxDuration: Unlimited, DistanceCost: 1}}, int(min(count, maxVehicles)))
}

// Read tells the format by its keywords, or by the length of its lines.
func Read(lines []demo.Line) (Instance, error) {
	for _, line := range lines {
		switch keyword(line) {
		case "DIMENSION", "NODE_COORD_SECTION", "DEMAND_SECTION":
			return readVRPLIB(lines)
		case "VEHICLE", "CUSTOMER":
			return readTable(lines, slices.IndexFunc(lines, func(l demo.Line) bool { return keyword(l) == "VEHICLE" }), solomon)
		}
	}
	if depot := slices.IndexFunc(lines, func(l demo.Line) bool { return l.IsNumbers() && len(l.Words) == len(liLim.customer) }); depot > 0 {
		return readTable(lines, slices.IndexFunc(lines, func(l demo.Line) bool { return l.IsNumbers() && len(l.Words) > 1 }), liLim)
	}
	return Instance{}, lines[len(lines)-1].Errorf("the file ends with no DIMENSION, as in VRPLIB's format, no VEHICLE, as in Solomon's, and no line of nine numbers, as in Li and Lim's")
}

func keyword(line demo.Line) string { return strings.ToUpper(line.Words[0]) }

func isData(line demo.Line) bool { return strings.ContainsAny(line.Words[0][:1], "0123456789+-.") }

// A field is a number's place in a line.
type field struct {
	name          string
	whole, signed bool
}

func whole(name string) field      { return field{name: name, whole: true} }
func amount(name string) field     { return field{name: name} }
func coordinate(name string) field { return field{name: name, signed: true} }
func integer(name string) field    { return field{name: name, whole: true, signed: true} }

// A reader keeps the first mistake, and gives harmless values after it.
type reader struct{ err error }

func (r *reader) fail(line demo.Line, format string, args ...any) {
	if r.err == nil {
		r.err = line.Errorf(format, args...)
	}
}

func (r *reader) number(line demo.Line, word string, f field) float64 {
	v, err := strconv.ParseFloat(word, 64)
	switch {
	case err != nil || math.IsNaN(v) || math.Abs(v) > maxNumber:
		r.fail(line, "%s %.20q is not a number within ±%d", f.name, word, maxNumber)
	case f.whole && v != math.Trunc(v):
		r.fail(line, "%s %.20s is not a whole number", f.name, word)
	case !f.signed && v < 0:
		r.fail(line, "%s %.20s is negative", f.name, word)
	default:
		return v
	}
	return 0
}

// numbers reads a line that has just these fields.
func (r *reader) numbers(line demo.Line, fields ...field) []float64 {
	values := make([]float64, len(fields))
	if len(line.Words) != len(fields) {
		var names []string
		for _, f := range fields {
			names = append(names, f.name)
		}
		r.fail(line, "%d values, but there should be %d: %s", len(line.Words), len(fields), strings.Join(names, ", "))
		return values
	}
	for i, word := range line.Words {
		values[i] = r.number(line, word, fields[i])
	}
	return values
}

func (r *reader) setDemand(line demo.Line, stop *Stop, demand, capacity float64) {
	if demand > capacity {
		r.fail(line, "the demand %.0f is over the capacity %.0f", demand, capacity)
	}
	stop.Demand = int(demand)
}

func (r *reader) setWindow(line demo.Line, stop *Stop, ready, due float64) {
	if due < ready {
		r.fail(line, "the due date %v is before the ready time %v", due, ready)
	}
	stop.Ready, stop.Due = ready, due
}
