package vrp

import (
	"math"
	"slices"
	"strings"

	"github.com/whittle/whittle/examples/internal/demo"
)

// readSolomon reads the fleet, then a line for each stop. Costs are whole tenths, rounded down.
func readSolomon(lines []demo.Line) (Instance, error) {
	var r reader
	in, end := Instance{Vehicles: anyVehicles, Timed: true, Mapped: true}, lines[len(lines)-1]
	first := slices.IndexFunc(lines, func(l demo.Line) bool { return keyword(l) == "VEHICLE" })
	for i, line := range lines {
		switch {
		case r.err != nil:
		case i < first && looksLikeRule.MatchString(line.Text):
			r.fail(line, unsupported, line.Words[0])
		case i < first: // a title
		case len(in.Stops) == 0 && !strings.ContainsAny(line.Text, "0123456789"): // a heading
		case !isData(line):
			r.fail(line, "%.30s is no part of Solomon's format", line.Words[0])
		case in.Vehicles.Count == Unlimited:
			v := r.numbers(line, whole("vehicles"), whole("capacity"))
			in.Vehicles.Count, in.Vehicles.Capacity = v[0], v[1]
			if v[0] == 0 {
				r.fail(line, "there are no vehicles")
			}
		default:
			in.Stops = append(in.Stops, r.customer(line, len(in.Stops), in.Vehicles.Capacity))
		}
	}
	if len(in.Stops) < 2 {
		r.fail(end, "the file ends before its first customer")
	}
	if r.err != nil {
		return Instance{}, r.err
	}
	in.Length = between(in.Stops, euclidean)
	r.price(end, &in, 10, math.Floor)
	return in, r.err
}

func (r *reader) customer(line demo.Line, name int, capacity float64) Stop {
	v := r.numbers(line, whole("customer"), coordinate("x"), coordinate("y"), whole("demand"), amount("ready time"), amount("due date"), amount("service time"))
	stop := Stop{Name: int(v[0]), Place: Point{X: v[1], Y: v[2]}, Service: v[6]}
	switch {
	case stop.Name != name:
		r.fail(line, "customer %d, but %d should come next", stop.Name, name)
	case name == maxStops:
		r.fail(line, "there are over %d stops", maxStops)
	}
	r.setDemand(line, &stop, v[3], capacity)
	r.setWindow(line, &stop, v[4], v[5])
	return stop
}
