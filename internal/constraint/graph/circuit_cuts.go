package graph

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/store"
)

func (k circuitKind) Relax(rows *relax.Rows, scope []csp.Var) {
	if next := store.ViewsOf(scope); !k.Optional {
		rows.Separate(func(s relax.Solution) { cutSubtours(rows, s, next) })
	}
}

// cutSubtours says of each piece of the solution's graph that some arc must leave it
// (Dantzig, Fulkerson and Johnson). The pieces are those met while joining nodes by
// their heaviest arcs first.
func cutSubtours(r *relax.Rows, shareOf relax.Solution, next []store.View) {
	type arc struct {
		from, to int
		is       store.Lit
		flow     float64
	}
	var arcs, used []arc
	for from, x := range next {
		for to := range r.Domains.Left(x) {
			is, flow, known := shareOf(x, to)
			if !known {
				return
			}
			a := arc{from, int(to), is, flow}
			arcs = append(arcs, a)
			if a.flow > relax.Noise {
				used = append(used, a)
			}
		}
	}
	slices.SortStableFunc(used, func(a, b arc) int { return cmp.Compare(b.flow, a.flow) })
	piece := make([]int, len(next))
	for node := range piece {
		piece[node] = node
	}
	for _, join := range used {
		into, old := piece[join.from], piece[join.to]
		if into == old || r.Closed() {
			continue
		}
		size, outflow := 0, 0.0
		for node := range piece {
			if piece[node] == old || piece[node] == into {
				piece[node], size = into, size+1
			}
		}
		leaves := func(a arc) bool { return piece[a.from] == into && piece[a.to] != into }
		for _, a := range used {
			if leaves(a) {
				outflow += a.flow
			}
		}
		r.Domains.Read(len(used))
		if size < len(next) && outflow < 0.95 {
			w := r.Draft().Constant(1)
			for _, a := range arcs {
				if leaves(a) {
					w.Literal(-1, a.is)
				}
			}
			r.Add(w)
			r.Domains.Change(len(arcs))
		}
	}
}
