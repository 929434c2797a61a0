package vrp

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/demo"
)

// A metric is an EDGE_WEIGHT_TYPE (Reinelt, TSPLIB 95).
type metric struct {
	dimensions int
	length     func(a, b Point) float64 // nil if the file lists the lengths
	round      func(float64) float64    // to a cost; nil if fractions count
}

// The types that round up have no real length apart from that.
var metrics = map[string]metric{
	"EXPLICIT": {2, nil, nil},
	"EXACT_2D": {2, euclidean, nil}, "EXACT_3D": {3, euclidean, nil},
	"EUC_2D": {2, euclidean, math.Round}, "EUC_3D": {3, euclidean, math.Round},
	"MAN_2D": {2, manhattan, math.Round}, "MAN_3D": {3, manhattan, math.Round},
	"MAX_2D": {2, maximum, math.Round}, "MAX_3D": {3, maximum, math.Round},
	"FLOOR_2D": {2, euclidean, math.Floor},
	"CEIL_2D":  {2, func(a, b Point) float64 { return math.Ceil(euclidean(a, b)) }, nil},
	"ATT":      {2, func(a, b Point) float64 { return math.Ceil(math.Sqrt(squared(a, b) / 10)) }, nil},
	"GEO":      {2, geographical, nil},
}

func squared(a, b Point) float64 {
	return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) + (a.Z-b.Z)*(a.Z-b.Z)
}

func euclidean(a, b Point) float64 { return math.Sqrt(squared(a, b)) }

func manhattan(a, b Point) float64 { return math.Abs(a.X-b.X) + math.Abs(a.Y-b.Y) + math.Abs(a.Z-b.Z) }

func maximum(a, b Point) float64 { return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y), math.Abs(a.Z-b.Z)) }

// geographical takes a latitude and a longitude as DEGREES.MINUTES, and returns kilometres.
func geographical(a, b Point) float64 {
	const pi, radius = 3.141592, 6378.388 // the published optima depend on these very digits
	radians := func(v float64) float64 {
		degrees, minutes := math.Modf(v)
		return pi * (degrees + 5*minutes/3) / 180
	}
	across := math.Cos(radians(a.Y) - radians(b.Y))
	cosine := ((1+across)*math.Cos(radians(a.X)-radians(b.X)) - (1-across)*math.Cos(radians(a.X)+radians(b.X))) / 2
	return math.Floor(radius*math.Acos(max(-1, min(cosine, 1))) + 1)
}

func between(stops []Stop, length func(a, b Point) float64) func(from, to int) float64 {
	return func(from, to int) float64 {
		if from == to {
			return 0
		}
		return length(stops[from].Place, stops[to].Place)
	}
}

// A layout is an EDGE_WEIGHT_FORMAT: the parts of each row that it lists. A triangle
// stands for both, so one by columns reads as the other by rows.
type layout struct{ below, diagonal, above bool }

var layouts = map[string]layout{
	"FUNCTION":    {},
	"FULL_MATRIX": {true, true, true},
	"LOWER_ROW":   {below: true}, "UPPER_COL": {below: true},
	"UPPER_ROW": {above: true}, "LOWER_COL": {above: true},
	"LOWER_DIAG_ROW": {below: true, diagonal: true}, "UPPER_DIAG_COL": {below: true, diagonal: true},
	"UPPER_DIAG_ROW": {diagonal: true, above: true}, "LOWER_DIAG_COL": {diagonal: true, above: true},
}

func (l layout) lists(row, column int) bool {
	return l.below && column < row || l.diagonal && column == row || l.above && column > row
}

func (f *vrplib) readWeights(e *entry) {
	if f.metric.length != nil {
		f.fail(e.Line, "an EDGE_WEIGHT_SECTION needs the EDGE_WEIGHT_TYPE EXPLICIT")
	}
	var listed []float64
	last := e.Line
	for _, last = range e.data {
		for _, word := range last.Words {
			listed = append(listed, f.number(last, word, amount("weight")))
		}
	}
	n, wanted := len(f.Stops), 0
	f.weights = slices.Collect(slices.Chunk(make([]float64, n*n), n))
	for i := range n {
		for j := range n {
			if !f.layout.lists(i, j) {
				continue
			}
			if wanted < len(listed) && i != j {
				f.weights[i][j] = listed[wanted]
				if !f.layout.lists(j, i) {
					f.weights[j][i] = listed[wanted]
				}
			}
			wanted++
		}
	}
	if len(listed) != wanted {
		f.fail(last, "%d weights, but the DIMENSION and EDGE_WEIGHT_FORMAT need %d", len(listed), wanted)
	}
}

// measure gives the legs their lengths and costs.
func (f *vrplib) measure() {
	stops, weights := f.Stops, f.weights
	f.Length = between(stops, f.metric.length)
	if weights != nil {
		f.Length = func(from, to int) float64 { return weights[stops[from].Name-1][stops[to].Name-1] }
	}
	if f.metric.round != nil {
		usual := rounding{1, f.metric.round}
		if f.problem.rounding.scale != 0 {
			usual = f.problem.rounding
		}
		f.price(f.end, &f.Instance, usual)
		return
	}
	longestCost := 1e7 // if that needs fractions
	if weights != nil {
		longestCost = csp.MaxValue // one leg that is priced out must not blur the others
	}
	f.price(f.end, &f.Instance, rounding{max(1, f.precisionOf(f.Length).scale(longestCost)), math.Round})
}

// A rounding makes a cost of a length.
type rounding struct {
	scale float64
	round func(float64) float64
}

var tenthsDown, thousandths = rounding{10, math.Floor}, rounding{1000, math.Round}

func (r *reader) price(end demo.Line, in *Instance, by rounding) {
	in.CostScale = by.scale
	in.Costs = in.matrix(func(from, to int) int {
		cost := by.round(by.scale * in.Length(from, to))
		if cost > csp.MaxValue {
			r.fail(end, "the leg from %d to %d costs over %d", in.Stops[from].Name, in.Stops[to].Name, csp.MaxValue)
		}
		return int(cost)
	})
}
