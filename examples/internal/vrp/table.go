package vrp

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/examples/internal/demo"
)

// A table is a format with a line for the fleet, then one for each stop.
type table struct {
	name            string
	fleet, customer []field
	rounding        rounding
	paired          bool
}

var solomon = table{
	name: "Solomon's", rounding: tenthsDown, fleet: []field{whole("vehicles"), whole("capacity")},
	customer: []field{whole("customer"), coordinate("x"), coordinate("y"), whole("demand"), amount("ready time"), amount("due date"), amount("service time")},
}

var liLim = table{
	name: "Li and Lim's", rounding: thousandths, paired: true, fleet: append(solomon.fleet[:2:2], amount("speed")),
	customer: slices.Concat(solomon.customer[:3], []field{integer("demand")}, solomon.customer[4:], []field{whole("pickup"), whole("delivery")}),
}

// readTable takes the lines before the first for a title.
func readTable(lines []demo.Line, first int, format table) (Instance, error) {
	var r reader
	var rows []demo.Line
	var partners [][]float64
	in, end := Instance{Depots: 1, MaxWork: Unlimited, Timed: true, Mapped: true, FewestFirst: format.paired}, lines[len(lines)-1]
	for i, line := range lines {
		switch {
		case r.err != nil:
		case i < first && looksLikeRule.MatchString(line.Text):
			r.fail(line, unsupported, line.Words[0])
		case i < first:
		case len(in.Stops) == 0 && !strings.ContainsAny(line.Text, "0123456789"): // a heading
		case !isData(line):
			r.fail(line, "%.30s is no part of %s format", line.Words[0], format.name)
		case in.Vehicles == nil:
			in.Vehicles = r.fleet(line, r.numbers(line, format.fleet...))
		default:
			v := r.numbers(line, format.customer...)
			in.Stops, rows, partners = append(in.Stops, r.customer(line, v, len(in.Stops), in.Vehicles[0].Capacity)), append(rows, line), append(partners, v[7:])
		}
	}
	if len(in.Stops) < 2 {
		r.fail(end, "the file ends before its first customer")
	}
	for stop := 1; format.paired && stop < len(in.Stops); stop++ {
		pickup, delivery := int(partners[stop][0]), int(partners[stop][1])
		switch other := pickup + delivery; {
		case (pickup == 0) == (delivery == 0):
			r.fail(rows[stop], "a customer must have either a pickup or a delivery")
		case other >= len(partners) || !slices.Equal(partners[other], []float64{float64(min(delivery, 1) * stop), float64(min(pickup, 1) * stop)}):
			r.fail(rows[stop], "its partner %d is missing, or does not name %d in turn", other, stop)
		case pickup == 0:
			in.Pairs = append(in.Pairs, [2]int{stop, delivery})
		}
	}
	if r.err != nil {
		return Instance{}, r.err
	}
	in.Length = between(in.Stops, euclidean)
	r.price(end, &in, format.rounding)
	return in, r.err
}

func (r *reader) fleet(line demo.Line, v []float64) []Vehicle {
	if v[0] == 0 {
		r.fail(line, "there are no vehicles")
	}
	if len(v) > 2 && v[2] != 0 && v[2] != 1 {
		r.fail(line, "the speed %v is not supported, only 1", v[2])
	}
	return likeVehicles(v[0], v[1])
}

func (r *reader) customer(line demo.Line, v []float64, name int, capacity float64) Stop {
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
