package vrp

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
)

// Work returns the time from beginning at one stop to reaching the next.
func (in Instance) Work(from, to int) float64 { return in.Stops[from].Service + in.Length(from, to) }

// A Clock counts a real quantity that grows along a route in whole ticks. It rounds steps down,
// so no route is lost, and [Instance.Allows] has the last word. A tick is a millionth of
// the file's unit where that fits, and larger where nothing is lost by it.
type Clock struct {
	Steps   [][]int
	scale   float64
	horizon float64 // no route needs to go past it
}

// noise is the error of floating point, in ticks, that does not count as a fraction.
const noise = 1e-6

// Clock returns a clock for the steps of a quantity, and for the limits on it and the stops' windows.
func (in Instance) Clock(step func(from, to int) float64, limits ...float64) Clock {
	var latestReady, longestRoute float64
	for from, stop := range in.Stops {
		longest := 0.0
		for to := range in.Stops {
			longest = max(longest, step(from, to))
		}
		latestReady, longestRoute = max(latestReady, stop.Ready), longestRoute+longest
		limits = append(limits, stop.Ready, stop.Due)
	}
	c := Clock{horizon: math.Ceil(min(latestReady+2*longestRoute, slices.Max(limits))) + 1} // with room for rounding
	p := in.precisionOf(func(from, to int) float64 { return min(step(from, to), c.horizon) })
	for _, v := range append(limits, c.horizon) {
		p.add(min(v, c.horizon))
	}
	c.scale = p.scale(csp.MaxValue / 4)
	c.Steps = in.matrix(func(from, to int) int { return c.Down(step(from, to)) })
	return c
}

// Limit returns v in ticks, rounded up, or 0 for no limit.
func (c Clock) Limit(v float64) int {
	if v == Unlimited {
		return 0
	}
	return max(int(math.Ceil(min(v, c.horizon)*c.scale-noise)), 1)
}

// Down returns v in ticks, rounded down.
func (c Clock) Down(v float64) int { return int(math.Floor(min(v, c.horizon)*c.scale + noise)) }

// PriceScale returns the power of ten, up to 1,000, that makes the vehicles' costs and the prizes whole numbers.
func (in Instance) PriceScale() float64 {
	var p precision
	for _, v := range in.Vehicles {
		p.add(v.DistanceCost)
		p.add(v.FixedCost * in.CostScale)
	}
	for _, stop := range in.Stops {
		p.add(stop.Prize * in.CostScale)
	}
	return math.Pow10(min(p.places, 3))
}

// A precision is the decimal places, up to six, that some numbers have, and the largest of them.
type precision struct {
	places  int
	largest float64
}

func (p *precision) add(v float64) {
	p.largest = max(p.largest, v)
	for p.places < 6 && math.Abs(math.Remainder(v*math.Pow10(p.places), 1)) > noise {
		p.places++
	}
}

// scale returns the power of ten that makes the numbers whole, or as nearly so as keeps them within most.
func (p precision) scale(most float64) float64 {
	for p.largest*math.Pow10(p.places) > most {
		p.places--
	}
	return math.Pow10(p.places)
}

func (in Instance) precisionOf(leg func(from, to int) float64) (p precision) {
	for from := range in.Stops {
		for to := range in.Stops {
			p.add(leg(from, to))
		}
	}
	return p
}

func (in Instance) matrix(of func(from, to int) int) [][]int {
	rows := make([][]int, len(in.Stops))
	for from := range rows {
		rows[from] = make([]int, len(rows))
		for to := range rows {
			rows[from][to] = of(from, to)
		}
	}
	return rows
}
