package table

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Element of an array of constants, as clauses.

type elementKind spec.Element

func (k elementKind) Post(g engine.Posting, v []store.View) {
	values, index, result := k.Values, v[0], v[1]
	if k.ByBounds {
		postByBounds(g, values, index, result)
		return
	}
	if g.Mapping(index, 0, int64(len(values))-1, result, func(i int64) (int64, bool) { return int64(values[i]), true }) {
		return
	}
	g.Confine(index, 0, int64(len(values))-1)
	g.Add(&lookup{values, index, result}, engine.OnBounds, engine.Costly)
}

func (k elementKind) Relax(rows *relax.Rows, scope []csp.Var) {
	l := spec.LookupOf(store.ViewsOf(scope))
	rows.Equate(func(w *relax.Draft, sign int64) {
		w.Function(sign, l.Index, l.Result, func(i int64) int64 { return int64(k.Values[i]) })
	})
}
