package structure

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Cliques returns sets of at least so many variables that x ≠ y makes all different, pair by pair.
// Each grows greedily from a variable that is in none yet, by the neighbour with the most
// neighbours. A clique costs the degrees of its members, and the work is limited.
func Cliques(p *snapshot.Problem, least int) (cliques [][]csp.Var) {
	const maxWork = 1 << 22
	neighbours := unequal(p)
	byDegree := func(x, y int) int { return cmp.Compare(len(neighbours[y]), len(neighbours[x])) }
	var seeds []int
	for x := range neighbours {
		if len(neighbours[x]) >= least-1 {
			seeds = append(seeds, x)
		}
	}
	slices.SortStableFunc(seeds, byDegree)
	covered, work := make([]bool, len(neighbours)), 0
	for _, seed := range seeds {
		if covered[seed] || work > maxWork {
			continue
		}
		clique, left := []csp.Var{p.Vars[seed]}, slices.Clone(neighbours[seed])
		slices.SortStableFunc(left, byDegree)
		for len(left) > 0 && work <= maxWork {
			next := left[0]
			clique, work = append(clique, p.Vars[next]), work+len(left)
			left = slices.DeleteFunc(left, func(x int) bool {
				_, adjacent := slices.BinarySearch(neighbours[next], x)
				return !adjacent
			})
		}
		if len(clique) >= least {
			cliques = append(cliques, clique)
			for _, x := range clique {
				covered[x.Index()] = true
			}
		}
	}
	return cliques
}

// unequal returns, by variable, the others that it must always differ from, in order.
func unequal(p *snapshot.Problem) [][]int {
	neighbours := make([][]int, len(p.Vars))
	for c, stated := range snapshot.Stated[spec.Spec](p.Constraints[p.Optional:]) {
		op := spec.Ne
		if not, ok := stated.(spec.Logic); ok && not.Connective == spec.Not {
			c, stated, op = not.Parts[0].(csp.Constraint), spec.Of(not.Parts[0]), spec.Eq
		}
		s, ok := stated.(spec.Linear)
		if !ok || s.Op != op || len(s.Coefs) != 2 {
			continue
		}
		x, y := c.Scope()[0], c.Scope()[1]
		sumAt := func(v int) int64 {
			return s.Coefs[0]*int64(snapshot.Through(x, v)) + s.Coefs[1]*int64(snapshot.Through(y, v))
		}
		if i, j := x.Index(), y.Index(); i != j && sumAt(0) == s.Constant && sumAt(1) == s.Constant {
			neighbours[i], neighbours[j] = append(neighbours[i], j), append(neighbours[j], i)
		}
	}
	for x, list := range neighbours {
		slices.Sort(list)
		neighbours[x] = slices.Compact(list)
	}
	return neighbours
}
