package vrp

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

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
	problem problem
	weights [][]float64
	depots  []int // as the file numbers them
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
	{"VEHICLES", "", func(f *vrplib, e *entry) { f.Vehicles = likeVehicles(f.limit(e.Line, whole(e.key)), Unlimited) }},
	{"TYPE", "", (*vrplib).readType},
	{"DEPOT_SECTION", "", (*vrplib).readDepots},

	{"DISTANCE", "", func(f *vrplib, e *entry) { f.MaxWork = cmp.Or(f.value(e, amount), Unlimited) }},
	{"CAPACITY", "DEMAND_SECTION", byVehicle(func(f *vrplib, v *Vehicle, l demo.Line) { v.Capacity = f.numbers(l, whole("CAPACITY"))[0] })},
	{"VEHICLES_MAX_DISTANCE", "", byVehicle(func(f *vrplib, v *Vehicle, l demo.Line) { v.MaxLength = f.limit(l, amount("VEHICLES_MAX_DISTANCE")) })},
	{"VEHICLES_MAX_DURATION", "", byVehicle(func(f *vrplib, v *Vehicle, l demo.Line) { v.MaxDuration = f.limit(l, amount("VEHICLES_MAX_DURATION")) })},
	{"VEHICLES_FIXED_COST", "", byVehicle(func(f *vrplib, v *Vehicle, l demo.Line) { v.FixedCost = f.numbers(l, amount("cost"))[0] })},
	{"VEHICLES_UNIT_DISTANCE_COST", "", byVehicle(func(f *vrplib, v *Vehicle, l demo.Line) { v.DistanceCost = f.numbers(l, amount("cost"))[0] })},
	{"VEHICLES_DEPOT", "", byVehicle((*vrplib).readHome)},
	{"VEHICLES_ALLOWED_CLIENTS", "", byVehicle((*vrplib).readClients)},

	{"EDGE_WEIGHT_TYPE", "", func(f *vrplib, e *entry) { f.metric = metrics[f.choice(e, slices.Sorted(maps.Keys(metrics))...)] }},
	{"EDGE_WEIGHT_FORMAT", "", func(f *vrplib, e *entry) { f.layout = layouts[f.choice(e, slices.Sorted(maps.Keys(layouts))...)] }},
	{"EDGE_WEIGHT_SECTION", "EDGE_WEIGHT_TYPE", (*vrplib).readWeights},
	{"DISPLAY_DATA_SECTION", "", func(f *vrplib, e *entry) { f.readPlaces(e, 2) }},
	{"NODE_COORD_SECTION", "", func(f *vrplib, e *entry) { f.readPlaces(e, f.metric.dimensions) }},

	{"DEMAND_SECTION", "", (*vrplib).readDemands},
	{"TIME_WINDOW_SECTION", "", (*vrplib).readWindows},
	{"SERVICE_TIME", "", (*vrplib).readService},
	{"PRIZE_SECTION", "", func(f *vrplib, e *entry) {
		f.byStop(e, func(stop *Stop, _ demo.Line, v []float64) { stop.Prize = v[0] }, amount("prize"))
	}},
}

// A problem is a TYPE: the entries that it must have, whether it is one tour, and how its published results round EUC_2D.
type problem struct {
	needs    []string
	tour     bool
	rounding rounding
}

var loaded, timed = []string{"CAPACITY"}, []string{"TIME_WINDOW_SECTION"}

var problems = map[string]problem{
	"TSP": {tour: true}, "ATSP": {tour: true}, "TSPTW": {needs: timed, tour: true},
	"VRP": {}, "CVRP": {needs: loaded}, "ACVRP": {needs: loaded}, "DCVRP": {needs: loaded},
	"VRPTW": {needs: timed}, "CVRPTW": {needs: slices.Concat(loaded, timed)},
	"HFVRP": {needs: loaded, rounding: thousandths}, "MDVRP": {rounding: thousandths},
	"MDVRPTW": {needs: timed, rounding: thousandths}, "SDVRPTW": {needs: timed, rounding: thousandths},
	"PCVRPTW": {needs: []string{"TIME_WINDOW_SECTION", "PRIZE_SECTION"}, rounding: tenthsDown},
}

func readVRPLIB(lines []demo.Line) (Instance, error) {
	f := &vrplib{Instance: Instance{MaxWork: Unlimited, FirstName: 1}, end: lines[len(lines)-1], depots: []int{1}, metric: metrics["EUC_2D"], layout: layouts["FULL_MATRIX"]}
	f.found = f.entries(lines, func(word string) string {
		for _, m := range meanings { // what is the same for all vehicles or stops may also be listed for each
			if word == m.key || word == m.key+"_SECTION" && (strings.HasPrefix(m.key, "VEHICLES_") || m.key == "CAPACITY" || m.key == "SERVICE_TIME") {
				return m.key
			}
		}
		return ""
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
	f.Depots = len(f.depots)
	f.Stops[0], f.Stops[f.depots[0]-1] = f.Stops[f.depots[0]-1], f.Stops[0]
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
func (f *vrplib) limit(line demo.Line, what field) float64 {
	limit := f.numbers(line, what)[0]
	if limit == 0 {
		f.fail(line, "%s is 0: for no limit, leave it out", what.name)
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
	f.Vehicles = likeVehicles(n-1, Unlimited)
}

func (f *vrplib) readType(e *entry) {
	f.problem = problems[f.choice(e, slices.Sorted(maps.Keys(problems))...)]
	f.require(f.problem.needs...)
	if f.problem.tour {
		f.Vehicles = f.Vehicles[:1]
	}
}

// nodes reads a list of them, which may end with -1.
func (f *vrplib) nodes(line demo.Line, what string) (nodes []int) {
	for _, word := range line.Words {
		switch node := int(f.number(line, word, integer(what))); {
		case node == -1:
		case node < 1 || node > len(f.Stops):
			f.fail(line, "the %s %d is not one of 1..%d", what, node, len(f.Stops))
		default:
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (f *vrplib) readDepots(e *entry) {
	var depots []int
	for _, line := range e.data {
		depots = append(depots, f.nodes(line, "depot")...)
	}
	depots = slices.Compact(slices.Sorted(slices.Values(depots)))
	if len(depots) > 1 && depots[len(depots)-1] != len(depots) {
		f.fail(e.Line, "several depots must be the first nodes, 1 to %d", len(depots))
	}
	if len(depots) > 1 && f.found["VEHICLES_DEPOT"] == nil {
		f.fail(e.Line, "with several depots, a VEHICLES_DEPOT_SECTION must say where each vehicle starts")
	}
	if len(depots) > 0 {
		f.depots = depots
	}
}

// byVehicle reads a value for all vehicles, or a section with a line for each.
func byVehicle(read func(f *vrplib, v *Vehicle, values demo.Line)) func(*vrplib, *entry) {
	return func(f *vrplib, e *entry) {
		if e.isSection {
			f.require("VEHICLES")
			f.rows(e, "vehicle", len(f.Vehicles), func(i int, line demo.Line) {
				line.Words = line.Words[1:]
				read(f, &f.Vehicles[i], line)
			})
			return
		}
		for i := range f.Vehicles {
			read(f, &f.Vehicles[i], e.Line)
		}
	}
}

func (f *vrplib) readHome(v *Vehicle, line demo.Line) {
	node := int(f.numbers(line, whole("depot"))[0])
	v.Depot = slices.Index(f.depots, node)
	if v.Depot < 0 {
		f.fail(line, "node %d is not in the DEPOT_SECTION", node)
	}
}

func (f *vrplib) readClients(v *Vehicle, line demo.Line) {
	v.Serves = []int{}
	for _, node := range f.nodes(line, "client") {
		if node == 1 { // which changes places with the depot
			node = f.depots[0]
		} else if node == f.depots[0] {
			continue
		}
		v.Serves = append(v.Serves, node-1)
	}
}

// byStop reads a section that has a line for each stop.
func (f *vrplib) byStop(e *entry, take func(stop *Stop, line demo.Line, values []float64), fields ...field) {
	f.rows(e, "node", len(f.Stops), func(i int, line demo.Line) {
		take(&f.Stops[i], line, f.numbers(line, append([]field{whole("node")}, fields...)...)[1:])
	})
}

func (f *vrplib) readPlaces(e *entry, dimensions int) {
	f.Mapped = true
	f.byStop(e, func(stop *Stop, _ demo.Line, v []float64) {
		v = append(v, 0)
		stop.Place = Point{v[0], v[1], v[2]}
	}, []field{coordinate("x"), coordinate("y"), coordinate("z")}[:dimensions]...)
}

func (f *vrplib) readDemands(e *entry) {
	largest := slices.MaxFunc(f.Vehicles, func(a, b Vehicle) int { return cmp.Compare(a.Capacity, b.Capacity) }).Capacity
	if f.found["PRIZE_SECTION"] != nil { // a stop that fits no vehicle can be skipped
		largest = Unlimited
	}
	f.byStop(e, func(stop *Stop, line demo.Line, v []float64) {
		f.setDemand(line, stop, v[0], largest)
		switch {
		case v[0] == 0:
		case slices.Contains(f.depots, stop.Name):
			f.fail(line, "node %d has a demand, but is the depot; DEPOT_SECTION can name another", stop.Name)
		case f.found["TYPE"] == nil: // or it has said whether there is one
			f.require("CAPACITY")
		}
	}, whole("demand"))
}

func (f *vrplib) readWindows(e *entry) {
	f.Timed = true
	f.byStop(e, func(stop *Stop, line demo.Line, v []float64) { f.setWindow(line, stop, v[0], v[1]) }, amount("ready time"), amount("due date"))
	// Counting from the first window leaves room for fine ticks, even if times are seconds since 1970.
	origin := math.Floor(slices.MinFunc(f.Stops, func(a, b Stop) int { return cmp.Compare(a.Ready, b.Ready) }).Ready)
	for i := range f.Stops {
		f.Stops[i].Ready -= origin
		f.Stops[i].Due -= origin
	}
}

func (f *vrplib) readService(e *entry) {
	if e.isSection {
		f.byStop(e, func(stop *Stop, _ demo.Line, v []float64) { stop.Service = v[0] }, amount("service time"))
		return
	}
	for i := range f.Stops {
		if !slices.Contains(f.depots, i+1) {
			f.Stops[i].Service = f.value(e, amount)
		}
	}
}
