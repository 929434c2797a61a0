package cdcl

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
)

// Presolve returns the model that a run's general search works on. A trace sees it as written.
func Presolve(r *walk.Run) (*presolve.Model, error) {
	if r.Options.Trace != nil {
		return presolve.AsWritten(*r.Problem), nil
	}
	var branchedOn []csp.Var
	for _, p := range r.Options.Phases {
		branchedOn = append(branchedOn, p.Vars...)
	}
	for _, n := range r.Options.Neighbourhoods {
		branchedOn = append(branchedOn, n.Vars...)
	}
	if r.Options.Ordered() {
		branchedOn = append(branchedOn, r.Problem.Vars...)
	}
	return presolve.Reduce(*r.Problem, branchedOn, r.Stop)
}

// NewOn compiles a model that stands for a run's problem, for a search with options of its own.
func NewOn(r *walk.Run, m *presolve.Model, options *walk.Options) (*Search, error) {
	e, err := constraint.Compile(m.Problem, r.Options.Custom, r.Stop)
	if err != nil {
		return nil, err
	}
	s := &Search{Run: r, Options: options, model: m, compiled: e, compiledSides: len(e.Domains.Lower)}
	s.brancher.init(s)
	s.learner.modes = &s.pace.modes
	s.use(e)
	s.observe()
	return s, nil
}
