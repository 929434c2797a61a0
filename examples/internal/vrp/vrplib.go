package vrp

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/whittle/whittle/examples/internal/demo"
)

// A vrplib is a file that is being read. Until its end, the stops are in the order of their numbers.
type vrplib struct {
	reader
	Instance
	found   map[string]*entry
	end     demo.Line
	metric  metric
	layout  layout
	weights [][]float64
	depot   int
}

// A keyword's meaning is how to read its entry, and what other entry that needs.
type meaning struct {
	key, needs string
	read       func(f *vrplib, e *entry)
}

// meanings has every keyword that is understood. They are read in this order, whatever the file's.
var meanings = []meaning{
	{key: "NAME"}, {key: "COMMENT"}, {key: "BEST_KNOWN"}, {key: "NODE_COORD_TYPE"}, {key: "DISPLAY_DATA_TYPE"}, {key: "EOF"},
	{"DIMENSION", "", (*vrplib).readDimension},
	{"TYPE", "", (*vrplib).readType},

	{"VEHICLES", "", func(f *vrplib, e *entry) { f.Vehicles.Count = f.limit(e, whole) }},
	{"CAPACITY", "DEMAND_SECTION", func(f *vrplib, e *entry) { f.Vehicles.Capacity = f.value(e, whole) }},
	{"DISTANCE", "", func(f *vrplib, e *entry) { f.Vehicles.MaxWork = cmp.Or(f.value(e, amount), Unlimited) }},
	{"VEHICLES_MAX_DISTANCE", "", func(f *vrplib, e *entry) { f.Vehicles.MaxLength = f.limit(e, amount) }},
	{"VEHICLES_MAX_DURATION", "", func(f *vrplib, e *entry) { f.Vehicles.MaxDuration = f.limit(e, amount) }},

	{"EDGE_WEIGHT_TYPE", "", func(f *vrplib, e *entry) { f.metric = metrics[f.choice(e, slices.Sorted(maps.Keys(metrics))...)] }},
	{"EDGE_WEIGHT_FORMAT", "", func(f *vrplib, e *entry) { f.layout = layouts[f.choice(e, slices.Sorted(maps.Keys(layouts))...)] }},
	{"EDGE_WEIGHT_SECTION", "EDGE_WEIGHT_TYPE", (*vrplib).readWeights},
	{"DISPLAY_DATA_SECTION", "", func(f *vrplib, e *entry) { f.readPlaces(e, 2) }},
	{"NODE_COORD_SECTION", "", func(f *vrplib, e *entry) { f.readPlaces(e, f.metric.dimensions) }},

	{"DEPOT_SECTION", "", (*vrplib).readDepot},
	{"DEMAND_SECTION", "", (*vrplib).readDemands},
	{"TIME_WINDOW_SECTION", "", (*vrplib).readWindows},
	{"SERVICE_TIME", "", (*vrplib).readServiceTime},
	{"SERVICE_TIME_SECTION", "", (*vrplib).readServiceTimes},
}

// A problem is a TYPE: the entries that it must have, and whether it is one tour.
type problem struct {
	needs []string
	tour  bool
}

var problems = map[string]problem{
	"TSP": {tour: true}, "ATSP": {tour: true}, "TSPTW": {[]string{"TIME_WINDOW_SECTION"}, true},
	"VRP": {}, "CVRP": {needs: []string{"CAPACITY"}}, "ACVRP": {needs: []string{"CAPACITY"}}, "DCVRP": {needs: []string{"CAPACITY"}},
	"VRPTW": {needs: []string{"TIME_WINDOW_SECTION"}}, "CVRPTW": {needs: []string{"CAPACITY", "TIME_WINDOW_SECTION"}},
}

func readVRPLIB(lines []demo.Line) (Instance, error) {
	f := &vrplib{Instance: Instance{Vehicles: anyVehicles}, end: lines[len(lines)-1], metric: metrics["EUC_2D"], layout: layouts["FULL_MATRIX"]}
	f.found = f.entries(lines, func(key string) bool {
		return slices.ContainsFunc(meanings, func(m meaning) bool { return m.key == key })
	})
	f.require("DIMENSION")
	for _, m := range meanings {
		if e := f.found[m.key]; e != nil && m.read != nil && f.err == nil {
			m.read(f, e)
			f.require(m.needs)
		}
	}
	if f.metric.length == nil {
		f.require("EDGE_WEIGHT_SECTION")
	} else {
		f.require("NODE_COORD_SECTION")
	}
	if f.err != nil {
		return Instance{}, f.err
	}
	f.Stops[0], f.Stops[f.depot] = f.Stops[f.depot], f.Stops[0]
	f.measure()
	return f.Instance, f.err
}

func (f *vrplib) require(keys ...string) {
	for _, key := range keys {
		if key != "" && f.found[key] == nil {
			f.fail(f.end, "the file ends with no %s", key)
		}
	}
}

// limit refuses 0, which some programs write for no limit.
func (f *vrplib) limit(e *entry, kind func(name string) field) float64 {
	limit := f.value(e, kind)
	if limit == 0 {
		f.fail(e.Line, "%s is 0: for no limit, leave it out", e.key)
	}
	return limit
}

func (f *vrplib) readDimension(e *entry) {
	n := f.value(e, whole)
	if n < 2 || n > maxStops {
		f.fail(e.Line, "the DIMENSION must be 2 to %d", maxStops)
		return
	}
	for i := range int(n) {
		f.Stops = append(f.Stops, Stop{Name: i + 1})
	}
}

func (f *vrplib) readType(e *entry) {
	p := problems[f.choice(e, slices.Sorted(maps.Keys(problems))...)]
	f.require(p.needs...)
	if p.tour {
		f.Vehicles.Count = 1
	}
}

// byStop reads a section that has a line for each stop.
func (f *vrplib) byStop(e *entry, take func(stop *Stop, line demo.Line, values []float64), fields ...field) {
	f.rows(e, "node", len(f.Stops), fields, func(i int, line demo.Line, values []float64) { take(&f.Stops[i], line, values) })
}

func (f *vrplib) readPlaces(e *entry, dimensions int) {
	f.Mapped = true
	f.byStop(e, func(stop *Stop, _ demo.Line, v []float64) {
		v = append(v, 0)
		stop.Place = Point{v[0], v[1], v[2]}
	}, []field{coordinate("x"), coordinate("y"), coordinate("z")}[:dimensions]...)
}

func (f *vrplib) readDepot(e *entry) {
	given := false
	for _, line := range e.data {
		for _, word := range line.Words {
			switch node := int(f.number(line, word, field{name: "depot", whole: true, signed: true})); {
			case node == -1:
			case node < 1 || node > len(f.Stops):
				f.fail(line, "the depot %d is not one of 1..%d", node, len(f.Stops))
			case given:
				f.fail(line, "a second depot is not supported")
			default:
				f.depot, given = node-1, true
			}
		}
	}
}

func (f *vrplib) readDemands(e *entry) {
	f.byStop(e, func(stop *Stop, line demo.Line, v []float64) {
		f.setDemand(line, stop, v[0], f.Vehicles.Capacity)
		switch {
		case v[0] == 0:
		case stop == &f.Stops[f.depot]:
			f.fail(line, "node %d has a demand, but is the depot; DEPOT_SECTION can name another", stop.Name)
		case f.found["TYPE"] == nil: // or it has said whether there is one
			f.require("CAPACITY")
		}
	}, whole("demand"))
}

func (f *vrplib) readWindows(e *entry) {
	const maxWithDuration = 1024 // stops, since the model then ties each one's time to every other's
	if f.Vehicles.MaxDuration != Unlimited && len(f.Stops) > maxWithDuration {
		f.fail(e.Line, "with windows and a VEHICLES_MAX_DURATION, there may be at most %d stops", maxWithDuration)
	}
	f.Timed = true
	f.byStop(e, func(stop *Stop, line demo.Line, v []float64) { f.setWindow(line, stop, v[0], v[1]) }, amount("ready time"), amount("due date"))
	// Counting from the first window leaves room for fine ticks, even if times are seconds since 1970.
	origin := math.Floor(slices.MinFunc(f.Stops, func(a, b Stop) int { return cmp.Compare(a.Ready, b.Ready) }).Ready)
	for i := range f.Stops {
		f.Stops[i].Ready -= origin
		f.Stops[i].Due -= origin
	}
}

func (f *vrplib) readServiceTime(e *entry) {
	if f.found["SERVICE_TIME_SECTION"] != nil {
		f.fail(e.Line, "there cannot be both a SERVICE_TIME and a SERVICE_TIME_SECTION")
	}
	service := f.value(e, amount)
	for i := range f.Stops {
		if i != f.depot {
			f.Stops[i].Service = service
		}
	}
}

func (f *vrplib) readServiceTimes(e *entry) {
	f.byStop(e, func(stop *Stop, _ demo.Line, v []float64) { stop.Service = v[0] }, amount("service time"))
}
