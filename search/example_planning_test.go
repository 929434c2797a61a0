package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func Example_routes() {
	minutes := [][]int{ // the depot is stop 0
		{0, 12, 20, 15, 9, 40},
		{13, 0, 10, 22, 18, 45},
		{22, 10, 0, 14, 25, 38},
		{15, 21, 14, 0, 11, 30},
		{9, 18, 26, 12, 0, 36},
		{40, 45, 38, 30, 36, 25}, // skipping stop 5 costs 25
	}
	day, early := csp.Range(0, 120), csp.Range(0, 20)

	m := csp.NewModel()
	vans := m.Routes("vans", 6, 5) // stop 5 is optional
	vans.Load("crates", []int{0, 4, 3, 5, 2, 1}, 9)
	served := vans.Time("served", minutes, []csp.Domain{day, day, day, early, day, day})
	m.Add(csp.Equal(vans.Vehicle[1], vans.Vehicle[4]))
	m.MinimizeSum(vans.Cost(minutes).Plus(30, vans.Used))

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Standing.Best, result.Solution.Routes(vans), result.Solution.Value(served[3]))
	// Output: optimal 171 [[1 2 4] [3]] 15
}

func Example_fleet() {
	km := [][]int{ // the depots are 0 and 1
		{0, 20, 5, 7, 18, 22, 40},
		{20, 0, 17, 15, 4, 6, 35},
		{5, 17, 0, 4, 15, 19, 38},
		{7, 15, 4, 0, 12, 16, 36},
		{18, 4, 15, 12, 0, 5, 33},
		{22, 6, 19, 16, 5, 0, 30},
		{40, 35, 38, 36, 33, 30, 0},
	}
	m := csp.NewModel()
	fleet := m.Fleet("fleet", km,
		csp.VehicleKind{Name: "van", Count: 2, Capacity: []int{6}, FixedCost: 10, DistanceCost: 1},
		csp.VehicleKind{Name: "lorry", Count: 1, Start: 1, End: 1, Capacity: []int{12}, FixedCost: 20, DistanceCost: 2})
	fleet.Load("crates", []int{0, 0, 3, 3, 7, 4, 1})
	fleet.Service(2, 10)
	fleet.Window(3, csp.Range(20, 30))
	fleet.SoftWindow(2, 0, 8, 3) // each minute after 8 costs 3
	fleet.SoftWindow(5, 0, 4, 1)
	fleet.Optional(6, 25) // skipping it costs 25
	plan := fleet.Plan()
	m.MinimizeSum(plan.Total)

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Standing.Best, result.Solution.Trips(plan))
	// Output: optimal 103 [{0 [2 3]} {1 [5 4]}]
}

func Example_binPacking() {
	sizes := []int{44, 24, 24, 22, 21, 17, 8, 8, 6, 6}

	m := csp.NewModel()
	bins, loads := m.IntVars("bin", len(sizes), csp.Range(0, 4)), m.IntVars("load", 5, csp.Range(0, 61))
	m.Add(csp.BinPacking(bins, sizes, loads))
	last := m.IntVar("last", csp.Range(0, 4))
	m.Add(csp.Max(bins, last))
	m.Minimize(last)

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution.Value(last)+1, "bins")
	// Output: optimal 3 bins
}
