package anneal

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A Score is better with fewer faults, and only then with a lower cost.
type Score struct{ Faults, Cost float64 }

// Plus adds to the cost.
func (a Score) Plus(cost float64) Score { return Score{a.Faults, a.Cost + cost} }

// Beats reports whether a is better than b.
func (a Score) Beats(b Score) bool {
	const noise = 1e-6 // from adding the same weights in another order
	return a.Faults < b.Faults-noise || a.Faults <= b.Faults+noise && a.Cost < b.Cost
}

// Unread is the part of a problem that a list has not taken, and so leaves to the evaluator.
type Unread struct {
	Domains     []csp.Domain
	Constraints []csp.Constraint // each a conjunct
	Cost        snapshot.Cost    // 0 without an objective
}

// Divide returns the whole problem, within some domains. It narrows those by the
// constraints on one variable, and reports false if one is then empty.
func (s *Search) Divide(domains []csp.Domain) (u *Unread, ok bool) {
	p := s.Task.Asked()
	u = &Unread{Domains: slices.Clone(domains)}
	for _, c := range p.Constraints {
		u.Constraints = snapshot.Conjuncts(c, u.Constraints)
	}
	u.Take(func(c csp.Constraint) bool {
		x, values, ok := snapshot.Permitted(c)
		if ok {
			u.Domains[x] = u.Domains[x].Intersect(values)
		}
		return ok
	})
	u.Cost.Constant = s.Task.Terms.Constant
	for _, term := range s.Task.Terms.Terms {
		u.Cost.Coefs, u.Cost.Vars = append(u.Cost.Coefs, term.Coef*term.Side.Sign()), append(u.Cost.Vars, p.Vars[term.Side.Var().ModelIndex()])
	}
	return u, !slices.ContainsFunc(u.Domains, func(d csp.Domain) bool { return d.Size() == 0 })
}

// Take removes the constraints that a list reads.
func (u *Unread) Take(read func(csp.Constraint) bool) {
	u.Constraints = slices.DeleteFunc(u.Constraints, read)
}

// Domain returns that of the variable behind x.
func (u *Unread) Domain(x csp.Var) csp.Domain { return u.Domains[x.Index()] }

// Seen returns the values of a view.
func (u *Unread) Seen(x csp.Var) csp.Domain { return snapshot.Seen(x, u.Domain(x)) }

// HasGaps reports whether a domain lacks a value between its bounds.
func HasGaps(d csp.Domain) bool { return d.Size() <= int64(d.Max())-int64(d.Min()) }

// Evaluate makes the evaluator of what is unread. It reports false if that is too large, or if it is stopped.
func (s *Search) Evaluate(u *Unread, list evaluator.List) bool {
	p := s.Task.Model.Problem
	p.Constraints, p.Domains, p.Costs = u.Constraints, u.Domains, []snapshot.Cost{u.Cost}
	s.Evaluator = evaluator.New(&p, list, s.Random, s.Task.Stop)
	return s.Evaluator != nil
}

// RaiseWeights makes the evaluator's violations count for more. The list has so many faults of its own.
func (s *Search) RaiseWeights(faults int) { s.NoteFaults(faults + s.Evaluator.RaiseWeights()) }
