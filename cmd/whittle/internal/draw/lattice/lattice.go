// Package lattice arranges a graph. Its vertices take places on a staggered lattice, so
// none can hide another, and simulated annealing swaps them about (Davidson and Harel)
// to keep the edges short and clear of other vertices.
package lattice

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A Spot is a place in a picture of a graph. Rows, and neighbours in a row, are 1 apart.
type Spot [2]float64

const (
	clearance = 0.42 // an edge that comes nearer to a vertex passes under it
	passCost  = 8    // of that, in squared lengths
	gravity   = 0.5  // keeps separate parts together
)

type arrangement struct {
	spots      []Spot // of each vertex, and then the free ones
	neighbours [][]int
	edges      [][2]int
	middle     Spot
}

// Arrange returns a spot for each vertex, always the same, with the least coordinates 0.
// It is for up to a hundred vertices, which take a tenth of a second.
func Arrange(vertices int, edges [][2]int) []Spot {
	a := arrangement{neighbours: make([][]int, vertices)}
	for _, e := range edges {
		if u, v := e[0], e[1]; u != v && !slices.Contains(a.neighbours[u], v) {
			a.neighbours[u], a.neighbours[v] = append(a.neighbours[u], v), append(a.neighbours[v], u)
			a.edges = append(a.edges, e)
		}
	}
	columns := max(2, int(math.Ceil(math.Sqrt(1.1*float64(vertices)))))
	for i := range (vertices*6/5 + columns) / columns * columns {
		a.spots = append(a.spots, Spot{float64(i%columns) + float64(i/columns%2)/2, float64(i / columns)})
	}
	a.middle = Spot{float64(columns) / 2, float64(len(a.spots)/columns-1) / 2}
	a.anneal()
	spots, corner := a.spots[:vertices], a.spots[0]
	for _, s := range spots {
		corner = Spot{min(corner[0], s[0]), min(corner[1], s[1])}
	}
	for i, s := range spots {
		spots[i] = Spot{s[0] - corner[0], s[1] - corner[1]}
	}
	return spots
}

func (a *arrangement) anneal() {
	const budget = 3_000_000 // swaps × edges
	random := rand.New(rand.NewPCG(1, 1))
	swaps := min(400*len(a.neighbours), budget/(len(a.edges)+1))
	for i := 0; i < swaps && len(a.edges) > 0; i++ {
		u, v := random.IntN(len(a.neighbours)), random.IntN(len(a.spots))
		temperature := 2 * passCost * math.Pow(0.01, float64(i)/float64(swaps))
		before := a.cost(u) + a.cost(v)
		a.spots[u], a.spots[v] = a.spots[v], a.spots[u]
		if a.cost(u)+a.cost(v)-before > temperature*random.ExpFloat64() {
			a.spots[u], a.spots[v] = a.spots[v], a.spots[u]
		}
	}
}

// cost is the part of the whole that depends on where v is.
func (a *arrangement) cost(v int) (cost float64) {
	if v >= len(a.neighbours) {
		return 0
	}
	here := a.spots[v]
	cost = gravity * (math.Abs(here[0]-a.middle[0]) + math.Abs(here[1]-a.middle[1]))
	for _, w := range a.neighbours[v] {
		there := a.spots[w]
		cost += (here[0]-there[0])*(here[0]-there[0]) + (here[1]-there[1])*(here[1]-there[1])
		for _, other := range a.spots[:len(a.neighbours)] {
			if passesUnder(here, there, other) {
				cost += passCost
			}
		}
	}
	for _, e := range a.edges {
		if passesUnder(a.spots[e[0]], a.spots[e[1]], here) {
			cost += passCost
		}
	}
	return cost
}

func passesUnder(from, to, vertex Spot) bool {
	dx, dy, x, y := to[0]-from[0], to[1]-from[1], vertex[0]-from[0], vertex[1]-from[1]
	squared, along, across := dx*dx+dy*dy, x*dx+y*dy, x*dy-y*dx
	return along > 0 && along < squared && across*across < clearance*clearance*squared
}
