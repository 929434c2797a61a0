package main

import (
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/vrp"
	"github.com/whittle/whittle/search"
)

const timed = `SMALL

VEHICLE
NUMBER     CAPACITY
  3         10

CUSTOMER
CUST NO.  XCOORD.   YCOORD.    DEMAND   READY TIME  DUE DATE   SERVICE TIME
    0      10         10          0          0        100          0
    1      13         14          4         40         50          5
    2      15         11          3          0         12          5
    3       4          9          5         20         30          5
    4       7          2          2         60         70          5
    5      12          3          6         10         25          5
    6       3         16          3          0         90          5
`

const explicit = "DIMENSION: 3\nCAPACITY: 2\nDISTANCE: 15.0\nSERVICE_TIME: 2\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: LOWER_ROW\nEDGE_WEIGHT_SECTION\n3\n4 5\nDEMAND_SECTION\n1 0\n2 1\n3 1\n"

// Vehicle 1 is the cheapest, but holds only one of its clients. Node 6 is not worth its prize.
const mixed = `TYPE: HFVRP
DIMENSION: 6
VEHICLES: 4
NODE_COORD_SECTION
1 0 0
2 100 0
3 3 4
4 -6 8
5 100 7
6 100 500
DEMAND_SECTION
1 0
2 0
3 4
4 4
5 8
6 1
PRIZE_SECTION
1 0
2 0
3 0
4 0
5 0
6 20.5
DEPOT_SECTION 1 2
CAPACITY_SECTION
1 5
2 5
3 9
4 9
VEHICLES_DEPOT_SECTION
1 1
2 1
3 2
4 2
VEHICLES_FIXED_COST_SECTION
1 1
2 2
3 4
4 4
VEHICLES_UNIT_DISTANCE_COST_SECTION
1 0.5
2 1
3 2
4 2
VEHICLES_ALLOWED_CLIENTS_SECTION
1 3 4
2 3 4 5 6
3 3 4 5 6
4 3 4 5 6
`

// A vehicle cannot hold both loads.
const paired = `3 9 1
0 0 0 0 0 99 0 0 0
1 0 1 5 0 99 1 0 3
2 0 -2 5 0 99 1 0 4
3 0 2 -5 0 99 1 1 0
4 0 -1 -5 0 99 1 2 0
`

func TestFleetsAreWrittenAsPublishedSolutionsAre(t *testing.T) {
	for text, want := range map[string]string{
		// 1 + 20/2, 2 + 10, 4 + 2*14, and 20.5.
		mixed: "Route #1: 3\nRoute #2: 2\nRoute #3: 4\nCost: 75.5\n",
		strings.Replace(paired, "1 0 1 5 0 99", "1 0 1 5 0 1", 1):                                                  "Route #1: 1 3 2 4\nCost: 8\n",
		"DIMENSION: 2\nVEHICLES_FIXED_COST: 7\nVEHICLES_UNIT_DISTANCE_COST: 0\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n": "Route #1: 1\nCost: 7\n",
	} {
		for _, spell := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer(" ", "\t", "\n", "\r\n\r\n")} {
			p, err := example.Solve(t.Context(), parse(t, "North side\n"+strings.ToLower(spell.Replace(text))), search.Options{}, io.Discard)
			require.NoError(t, err)
			assert.Equal(t, want, p.Sol())
			require.NoError(t, xml.Unmarshal([]byte(p.SVG()), new(struct{})))
		}
	}
}

// drive returns the cost of a route, and whether it keeps the rules in real numbers.
func drive(in vrp.Instance, route []int) (cost int, ok bool) {
	const noise = 1e-6
	var load, length, work, waited float64
	depot, before := in.Stops[0], 0
	clock, delay := depot.Ready, math.Inf(1) // the most by which setting out can be put off
	for _, i := range append(slices.Clone(route), 0) {
		stop, step := in.Stops[i], in.Stops[before].Service+in.Length(before, i)
		cost, load, length, work = cost+in.Costs[before][i], load+float64(stop.Demand), length+in.Length(before, i), work+step
		if in.Timed {
			waited += max(stop.Ready-clock-step, 0)
			clock = max(clock+step, stop.Ready)
			delay = min(delay, waited+stop.Due-clock)
			if clock > stop.Due+noise {
				return 0, false
			}
		}
		before = i
	}
	v := in.Vehicles[0]
	return cost, load <= v.Capacity && length <= v.MaxLength+noise && work <= in.MaxWork+noise && work+max(waited-delay, 0) <= v.MaxDuration+noise
}

// shortest tries every route, and then every way to divide the customers between the best ones.
// It returns math.MaxInt32 if there is no plan.
func shortest(in vrp.Instance) int {
	one := slices.Repeat([]int{math.MaxInt32}, 1<<(len(in.Stops)-1))
	var extend func(route []int, set, load int)
	extend = func(route []int, set, load int) {
		if cost, ok := drive(in, route); ok {
			one[set] = min(one[set], cost)
		}
		for stop := 1; stop < len(in.Stops); stop++ {
			if more := load + in.Stops[stop].Demand; !slices.Contains(route, stop) && float64(more) <= in.Vehicles[0].Capacity {
				extend(append(route, stop), set|1<<(stop-1), more)
			}
		}
	}
	extend(nil, 0, 0)
	best := slices.Clone(one)
	for range min(len(in.Vehicles), len(in.Stops)) - 1 {
		for set := len(best) - 1; set > 0; set-- {
			for part := set; part > 0; part = (part - 1) & set {
				best[set] = int(min(int64(best[set]), int64(one[part])+int64(best[set^part])))
			}
		}
	}
	return best[len(best)-1]
}

// checkRoutes returns the length of a plan that serves each customer once.
func checkRoutes(t testing.TB, in vrp.Instance, routes [][]int) (total int) {
	for _, route := range routes {
		length, ok := drive(in, route)
		require.True(t, ok, route)
		total += length
	}
	served := slices.Sorted(slices.Values(slices.Concat(routes...)))
	require.Len(t, served, len(in.Stops)-1)
	for i, stop := range served {
		require.Equal(t, i+1, stop)
	}
	return total
}

func model(in vrp.Instance) (*csp.Model, csp.Routes) {
	p := newProblem(in)
	return p.model, p.vars.Routes
}

func parse(t testing.TB, text string) vrp.Instance {
	in, err := example.Parse(strings.NewReader(text))
	require.NoError(t, err)
	return in
}

func TestPrintedPlanIsValidAndShortest(t *testing.T) {
	for _, text := range []string{sample, timed, explicit} {
		in := parse(t, text)
		var out strings.Builder
		p, err := example.Solve(t.Context(), in, search.Options{}, &out)
		require.NoError(t, err)
		require.NoError(t, xml.Unmarshal([]byte(p.SVG()), new(struct{})))
		var routes [][]int
		for line := range strings.Lines(out.String()) {
			if words := strings.Fields(line); words[0] == "route" {
				var route []int
				for _, word := range words[2 : len(words)-4] {
					name, _ := strconv.Atoi(word)
					route = append(route, slices.IndexFunc(in.Stops, func(s vrp.Stop) bool { return s.Name == name }))
				}
				routes = append(routes, route)
			}
		}
		require.Equal(t, shortest(in), checkRoutes(t, in, routes))
		assert.True(t, strings.HasSuffix(out.String(), fmt.Sprintf("objective %d bound %[1]d\n", shortest(in))), out.String())
	}
}

func TestEachLimitAndKindOfWeight(t *testing.T) {
	for name, want := range map[string]string{
		"max_distance": "98", "max_duration": "174", "time_windows": "152", "service_times": "112", "lower_col": "152", "att": "294",
		"rounded_limit": "[[2] [3 4 5]]", "exact": "[[2 5] [3 4]]", "unknown_key": "line 5: STOPS_PER_ROUTE is not supported",
	} {
		file, err := os.ReadFile(filepath.Join("testdata", "vrp_"+name+".vrp"))
		require.NoError(t, err)
		for _, spell := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer(" : ", ":", "\n", "\t\r\n"), strings.NewReplacer(" : ", " ", " ", ";", "EOF", "")} {
			in, err := example.Parse(strings.NewReader(spell.Replace(string(file))))
			if name == "unknown_key" {
				assert.ErrorContains(t, err, want)
				continue
			}
			require.NoError(t, err)
			var out strings.Builder
			p, err := example.Solve(t.Context(), in, search.Options{}, &out)
			require.NoError(t, err)
			if want[0] != '[' {
				assert.True(t, strings.HasSuffix(out.String(), "objective "+want+" bound "+want+"\n"), "%s: %s", name, &out)
				continue
			}
			routes := p.routes()
			for _, route := range routes {
				slices.Sort(route)
				for i, stop := range route {
					route[i] = in.Stops[stop].Name
				}
			}
			slices.SortFunc(routes, slices.Compare)
			assert.Equal(t, want, fmt.Sprint(routes), name)
		}
	}
}

func TestRandomLimitsAgainstBruteForce(t *testing.T) {
	solvable := 0
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 4))
		text := fmt.Sprintf("TYPE: VRP\nDIMENSION: 6\nEDGE_WEIGHT_TYPE: %s\nDEPOT_SECTION\n%d\n", []string{"EUC_2D", "EXACT_2D", "FLOOR_2D", "MAN_2D"}[r.IntN(4)], 1+r.IntN(6))
		section := func(key string, row func() string) {
			text += key + "_SECTION\n"
			for _, node := range r.Perm(6) {
				text += fmt.Sprintln(node+1, row())
			}
		}
		section("NODE_COORD", func() string { return fmt.Sprint(r.IntN(9), r.IntN(9)) })
		section("SERVICE_TIME", func() string { return fmt.Sprint(float64(r.IntN(20)) / 10) })
		if r.IntN(2) == 0 {
			section("TIME_WINDOW", func() string {
				ready := r.IntN(2) * r.IntN(30)
				return fmt.Sprint(ready, []int{ready + 12, 60, 999_999_999}[r.IntN(3)])
			})
		}
		for _, key := range []string{"DISTANCE", "VEHICLES_MAX_DISTANCE", "VEHICLES_MAX_DURATION"} {
			if r.IntN(2) == 0 {
				text += fmt.Sprintln(key, ":", 15+float64(r.IntN(30))/2)
			}
		}
		in := parse(t, text)
		if requireShortest(t, in, text) {
			solvable++
		}
	}
	require.Greater(t, solvable, 50)
}

func requireShortest(t *testing.T, in vrp.Instance, text string) (solvable bool) {
	var out strings.Builder
	p, err := example.Solve(t.Context(), in, search.Options{}, &out)
	best := shortest(in)
	if best == math.MaxInt32 {
		require.EqualError(t, err, "no plan is possible", text)
		return false
	}
	require.NoError(t, err, text)
	require.Equal(t, best, checkRoutes(t, in, p.routes()), text)
	require.True(t, strings.HasSuffix(out.String(), fmt.Sprintf("objective %d bound %[1]d\n", best)), text)
	return true
}

// Each limit is what the best tour needs, rounded up or down to the last decimal that the file has.
func TestALimitMayBeTight(t *testing.T) {
	for seed := range uint64(96) {
		r := rand.New(rand.NewPCG(seed, 5))
		unit, decimals := []float64{1, 1000, 1e6}[seed%3], math.Pow10(r.IntN(4))
		text := fmt.Sprintf("TYPE: VRP\nDIMENSION: 5\nVEHICLES: %d\nEDGE_WEIGHT_TYPE: %s\nNODE_COORD_SECTION\n", 1+r.IntN(2), []string{"EUC_2D", "MAN_2D"}[r.IntN(2)])
		for node := range 5 {
			text += fmt.Sprintln(node+1, math.Round(99*unit*decimals*r.Float64())/decimals, math.Round(99*unit*decimals*r.Float64())/decimals)
		}
		free := parse(t, text)
		tour, err := example.Solve(t.Context(), free, search.Options{}, io.Discard)
		require.NoError(t, err)
		length, from := 0.0, 0
		for _, to := range append(tour.routes()[0], 0) {
			length, from = length+free.Length(from, to), to
		}
		for _, round := range []func(float64) float64{math.Floor, math.Ceil} {
			limit := round(length*decimals) / decimals
			windows := func(ready, due float64) string {
				return fmt.Sprintf("TIME_WINDOW_SECTION\n1 %f %f\n2 0 2e9\n3 0 2e9\n4 0 2e9\n5 0 2e9\n", ready, due)
			}
			limited := text + []string{
				fmt.Sprintf("VEHICLES_MAX_DISTANCE: %f", limit), windows(0, limit), windows(0, 2e9) + fmt.Sprintf("VEHICLES_MAX_DURATION: %f", limit),
				strings.ReplaceAll(windows(1.5e9, 1.5e9+round(length)), " 0 ", []string{" 0 ", " 1.4e9 "}[r.IntN(2)]), // seconds since 1970
			}[seed%4]
			requireShortest(t, parse(t, limited), limited)
		}
	}
}

// Rounded down to tenths, the way to the first customer and on to the second would be in time.
func TestSolomonsWindowsBindRealTimes(t *testing.T) {
	in := parse(t, "VEHICLE\n2 9\n0 0 0 0 0 99 0\n1 5 1 1 0 6 0\n2 10 0 1 0 10 0")
	p, err := example.Solve(t.Context(), in, search.Options{}, io.Discard)
	require.NoError(t, err)
	assert.Len(t, p.routes(), 2)
}

// With 400 customers, legs have no literals.
func TestManyCustomersOfWhomTwoShareAVehicle(t *testing.T) {
	random, places, demands := rand.New(rand.NewPCG(1, 1)), "NODE_COORD_SECTION\n", "DEMAND_SECTION\n"
	for stop := range 400 {
		places += fmt.Sprintln(stop+1, 1000*random.Float64(), 1000*random.Float64())
		demands += fmt.Sprintln(stop+1, min(stop, 1+random.IntN(9)))
	}
	in := parse(t, "DIMENSION: 400\nCAPACITY: 60\n"+places+demands)
	first := func(m *csp.Model, routes csp.Routes) [][]int {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		result, _ := search.Solve(ctx, m, search.Options{Log: func(now search.Standing) {
			if now.Found && strings.HasSuffix(now.String(), "routes") {
				cancel()
			}
		}})
		return result.Solution.Routes(routes)
	}
	plain := checkRoutes(t, in, first(model(in)))
	m, routes := model(in)
	m.Add(csp.Equal(routes.Vehicle[5], routes.Vehicle[6]))
	sharing := func() int {
		plan := first(m, routes)
		assert.True(t, together(plan, 5, 6))
		return checkRoutes(t, in, plan)
	}
	assert.Less(t, sharing(), plain*11/10)
	m.Satisfy()
	sharing()
}

func TestATitleOrAnEqualsSignChangesNothing(t *testing.T) {
	for _, title := range []string{"Round 3", "C1_2_1", "A-n32-k5", "101", "Week 12, north"} {
		for _, text := range []string{sample, timed} {
			assert.Equal(t, parse(t, text).Costs, parse(t, title+"\n"+strings.ReplaceAll(text, ":", "=")).Costs)
		}
	}
}

func TestALegThatIsPricedOutLeavesTheOthersTheirFractions(t *testing.T) {
	in := parse(t, "TYPE: ATSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_SECTION\n2147483647 1.45 9999999\n1.1 0 1.4\n1.4 1.1 0")
	assert.Equal(t, []int{0, 145, 999999900}, in.Costs[0])
}

func TestBadFileGetsItsLineAndCause(t *testing.T) {
	for _, c := range [][4]string{
		{sample, "13 4\nDEPOT_SECTION\n1\n-1\n", "", "line 31: DEMAND_SECTION lacks node 13 of 13"},
		{sample, "DEMAND_SECTION", "EOF", "line 20: the file goes on after EOF"},
		{sample, "DEMAND_SECTION", "SERVICE_TIME_SECTION", "line 35: the file ends with no DEMAND_SECTION"},
		{sample, "CAPACITY : 20", "", "line 35: the file ends with no CAPACITY"},
		{sample, "3 27 93", "3 27", "line 8: 2 values, but there should be 3: node, x, y"},
		{sample, "3 27 93", "3 NaN 93", `line 8: x "NaN" is not a number`},
		{sample, "3 27 93", "4 27 93", "line 9: node 4 comes a second time"},
		{sample, "\n3 7\n", "\n3 -7\n", "line 22: demand -7 is negative"},
		{sample, "\n3 7\n", "\n3 21\n", "line 22: the demand 21 is over the capacity 20"},
		{sample, ": 13", ": 5000", "line 2: the DIMENSION must be 2 to 4096"},
		{sample, ": 20", ":", "line 4: 0 values, but there should be 1: CAPACITY"},
		{sample, ": 20", ": 20\n30", "line 5: these numbers are in no section"},
		{sample, "EUC_2D", "XRAY1", `line 3: the EDGE_WEIGHT_TYPE "XRAY1" is not supported`},
		{sample, "NAME : bakery", "TYPE : OVRP", `line 1: the TYPE "OVRP" is not supported`},
		{sample, "NAME : bakery", "max_stops: 3", "line 1: max_stops is not supported"},
		{sample, "NAME : bakery", "BREAKS 3", "line 1: BREAKS is not supported"},
		{sample, "NAME : bakery", "Longest route: 12 km", "line 1: Longest is not supported"},
		{sample, "NAME : bakery", "MAX-DISTANCE 12", "line 1: MAX-DISTANCE is not supported"},
		{sample, "NAME : bakery", "route_length;12.5;", "line 1: route_length is not supported"},
		{sample, "NAME : bakery", "2 stops: 12", "line 1: these numbers are in no section"},
		{timed, "SMALL", "SMALL\nmaximum duration 50", "line 2: maximum is not supported"},
		{sample, "NAME : bakery", "VEHICLES : 0", "line 1: VEHICLES is 0"},
		{sample, "DEPOT_SECTION\n1", "DEPOT_SECTION 2", "line 21: node 2 has a demand, but is the depot"},
		{sample, "DEPOT_SECTION", "BACKHAUL_SECTION", "line 33: BACKHAUL_SECTION is not supported"},
		{sample, "1\n-1", "1\n3\n-1", "line 33: several depots must be the first nodes, 1 to 2"},
		{mixed, "VEHICLES: 4\n", "", "the file ends with no VEHICLES"},
		{mixed, "VEHICLES: 4", "VEHICLES: 5", "line 30: CAPACITY lacks vehicle 5 of 5"},
		{mixed, "TYPE: HFVRP", "CAPACITY: 9", "line 26: a second CAPACITY"},
		{mixed, "VEHICLES_DEPOT_SECTION\n1 1\n2 1\n3 2\n4 2\n", "", "with several depots, a VEHICLES_DEPOT_SECTION must say"},
		{mixed, "DEPOT_SECTION\n1 1", "DEPOT_SECTION\n1 3", "node 3 is not in the DEPOT_SECTION"},
		{mixed, "1 3 4", "1 3 9", "the client 9 is not one of 1..6"},
		{paired, "0 99 1 0 3", "0 99 1 0 4", "line 3: its partner 4 is missing, or does not name 1 in turn"},
		{paired, "0 99 1 0 3", "0 99 1 0 0", "line 3: a customer must have either a pickup or a delivery"},
		{paired, "3 9 1", "3 9 2", "line 1: the speed 2 is not supported"},
		{paired, "4 0 -1 -5 0 99 1 2 0\n", "", "line 4: its partner 4 is missing"},
		{explicit, "4 5", "4", "line 9: 2 weights, but the DIMENSION and EDGE_WEIGHT_FORMAT need 3"},
		{explicit, "EXPLICIT", "EUC_2D", "line 7: an EDGE_WEIGHT_SECTION needs the EDGE_WEIGHT_TYPE EXPLICIT"},
		{timed, "CUSTOMER", "DISTANCE 40", "line 7: DISTANCE is no part of Solomon's format"},
		{timed, "0         90          5", "", "line 15: 4 values, but there should be 7"},
		{timed, "40         50", "40         30", "line 10: the due date 30 is before the ready time 40"},
		{timed, "  3         10\n", "", "line 8: 7 values, but there should be 2: vehicles, capacity"},
		{"VEHICLE\n2 10", "", "", "line 2: the file ends before its first customer"},
		{"6 6\n1 2", "", "", "line 2: the file ends with no DIMENSION"},
	} {
		_, err := example.Parse(strings.NewReader(strings.Replace(c[0], c[1], c[2], 1)))
		assert.ErrorContains(t, err, c[3])
	}
}
