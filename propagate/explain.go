package propagate

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/store"
)

func (e *engine) Explain(position int, need store.Lit, out []store.Lit) []store.Lit {
	return e.explain(&e.domains.Trail[position], position, need, out)
}

func (e *engine) ExplainConflict(out []store.Lit) []store.Lit {
	conflict := &e.domains.Conflict
	return append(e.explain(conflict, len(e.domains.Trail), conflict.Lit, out), conflict.Not())
}

func (e *engine) explain(event *store.Event, position int, need store.Lit, out []store.Lit) []store.Lit {
	d := e.domains
	switch why := event.Why; why.Kind() {
	case store.FromClause:
		return e.clauses.Explain(why.A, need.Side, out)
	case store.FromRow:
		return e.explainRow(&e.rows[why.A], int(why.B), position, need, out)
	case store.FromScope:
		p := &e.propagators[why.A]
		for _, x := range p.scope {
			out = d.DomainBefore(store.ViewOf(x).Side, position, out)
		}
		if d.LowerBefore(p.guard.Side, position) >= p.guard.Min {
			out = append(out, p.guard)
		}
		return out
	default:
		return d.Explain(event, need, out)
	}
}

func (e *engine) Lengthy(why store.Reason) bool {
	const long = 48
	switch why.Kind() {
	case store.FromRow:
		return len(e.rows[why.A].terms) > long
	case store.FromScope:
		return len(e.propagators[why.A].scope) > long
	}
	return why.Kind() == store.Path
}

func (e *engine) Observe(observer func(bridge.Inference)) {
	e.observer, e.domains.Explaining = observer, true
}

// report tells the observer of an event, unless it is a decision or only keeps
// a variable's bounds and values aligned.
func (e *engine) report(position int) {
	event := &e.domains.Trail[position]
	if event.Why.Owner() == store.NoOwner && event.Why.Kind() != store.FromClause {
		return
	}
	if _, named := e.domains.Literal(event.Lit, e.Vars); named {
		e.observer(e.inference(event, e.Explain(position, event.Lit, nil)))
	}
}

func (e *engine) Failure() bridge.Inference {
	conflict := &e.domains.Conflict
	because := e.ExplainConflict(nil)
	if _, named := e.domains.Literal(conflict.Lit, e.Vars); named {
		because = because[:len(because)-1]
	}
	return e.inference(conflict, because)
}

// inference puts an event and its reason into the model's terms. A Boolean of
// the engine's own gives way to its reason in turn.
func (e *engine) inference(event *store.Event, because []store.Lit) bridge.Inference {
	d := e.domains
	var in bridge.Inference
	in.Literal, _ = d.Literal(event.Lit, e.Vars)
	if owner := event.Why.Owner(); owner != store.NoOwner {
		in.Constraint = e.Constraints[owner]
	}
	seen := map[store.Lit]bool{}
	for i := 0; i < len(because); i++ {
		l := because[i]
		if seen[l] || d.AtLeast(store.View{Side: l.Side}, int64(l.Min)) == store.True {
			continue
		}
		seen[l] = true
		if literal, named := d.Literal(l, e.Vars); named {
			in.Because = append(in.Because, literal)
		} else if cause := d.Cause(l); cause >= 0 {
			because = e.Explain(cause, l, because)
		}
	}
	in.Because = joinBounds(in.Because)
	return in
}

// joinBounds writes x ≥ v followed by x ≤ v as x = v.
func joinBounds(literals []csp.Literal) []csp.Literal {
	for i := len(literals) - 2; i >= 0; i-- {
		if l := literals[i]; l.Op() == csp.Ge && i+1 < len(literals) && literals[i+1] == l.Var().Le(l.Value()) {
			literals = slices.Replace(literals, i, i+2, l.Var().Eq(l.Value()))
		}
	}
	return literals
}
