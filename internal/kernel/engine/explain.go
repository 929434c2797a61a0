package engine

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// Explain appends literals that imply need, for the event at a position.
func (e *Engine) Explain(position int, need store.Lit, out []store.Lit) []store.Lit {
	return e.explain(&e.Domains.Trail[position], position, need, out)
}

// ExplainConflict appends true literals that cannot all hold.
func (e *Engine) ExplainConflict(out []store.Lit) []store.Lit {
	conflict := &e.Domains.Conflict
	return append(e.explain(conflict, len(e.Domains.Trail), conflict.Lit, out), conflict.Not())
}

func (e *Engine) explain(event *store.Event, position int, need store.Lit, out []store.Lit) []store.Lit {
	d := e.Domains
	switch why := event.Why; why.Kind() {
	case store.FromClause:
		return e.Clauses.Explain(why.A, need.Side, out)
	case store.FromRow:
		return e.explainRow(&e.rows[why.A], int(why.B), position, need, out)
	case store.FromScope:
		p := &e.propagators[why.A]
		for _, x := range p.scope {
			out = d.DomainBefore(store.ViewOf(x).Side, position, out)
		}
		for _, x := range p.views {
			out = d.DomainBefore(x.Side, position, out)
		}
		if d.LowerBefore(p.guard.Side, position) >= p.guard.Min {
			out = append(out, p.guard)
		}
		return out
	case store.Deferred:
		p := &e.propagators[why.A]
		return append(p.Propagator.(Explainer).Explain(d, why.B, position, need, out), p.guard)
	default:
		return d.Explain(event, need, out)
	}
}

// Lengthy reports whether a reason takes long to explain.
func (e *Engine) Lengthy(why store.Reason) bool {
	const long = 48
	switch why.Kind() {
	case store.FromRow:
		return len(e.rows[why.A].terms) > long
	case store.FromScope:
		return len(e.propagators[why.A].scope) > long
	}
	return why.Kind() == store.Path
}

// Observe has each inference reported as it is made. It turns explaining on.
func (e *Engine) Observe(observer func(snapshot.Inference)) {
	e.observer, e.Domains.Explaining = observer, true
}

// Unobserved keeps inferences from the observer, until the function that it returns is called.
func (e *Engine) Unobserved() (resume func()) {
	observer := e.observer
	e.observer = nil
	return func() { e.observer = observer }
}

// report tells the observer of an event, unless it is a decision or only keeps
// a variable's bounds and values aligned.
func (e *Engine) report(position int) {
	event := &e.Domains.Trail[position]
	if kind := event.Why.Kind(); event.Why.Owner() == store.NoOwner && kind != store.FromClause && kind != store.FromRow && kind != store.Listed {
		return
	}
	if _, named := e.Domains.Literal(event.Lit, e.Vars); named {
		e.observer(e.inference(event, e.Explain(position, event.Lit, nil)))
	}
}

// Failure describes the conflict. Its Literal is the one that could not be set,
// or the zero Literal.
func (e *Engine) Failure() snapshot.Inference {
	conflict := &e.Domains.Conflict
	because := e.ExplainConflict(nil)
	if _, named := e.Domains.Literal(conflict.Lit, e.Vars); named {
		because = because[:len(because)-1]
	}
	return e.inference(conflict, because)
}

// inference puts an event and its reason into the model's terms. A Boolean of
// the engine's own gives way to its reason in turn.
func (e *Engine) inference(event *store.Event, because []store.Lit) snapshot.Inference {
	d := e.Domains
	var in snapshot.Inference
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
