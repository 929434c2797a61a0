package cdcl

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/kernel/store"
)

// maxRecompiled limits the variables, and the scopes' total length, of a model
// that is compiled again during a search. It does not pay for a larger one.
const maxRecompiled = 1 << 13

// simplifyIfDue leaves what the root decides out of a search that is proving
// long, and does so again ever more rarely, with probing. It reports whether it did.
func (s *Search) simplifyIfDue() bool {
	if s.domains.Level() > 0 || s.pace.failures < max(s.simplifyAt, restartScale) || s.Options.Trace != nil {
		return false
	}
	if s.simplifyAt > 0 || s.pace.solutions > 0 || s.Optimise || s.model.Optional > 0 || len(s.assumed.lits) > 0 || s.Relaxation != nil || !s.recompile() {
		s.engine.Simplify()
	}
	if s.pace.modes.isLong() && s.consistent {
		s.probe()
	}
	s.simplifyAt = 2 * s.pace.failures
	return true
}

// recompile moves the run to an engine for only the values left at the root, if
// they are under half of all. Their state then lies close together in memory.
func (s *Search) recompile() bool {
	var declared, left int64
	scopes := len(s.Problem.Vars)
	for _, c := range s.model.Constraints {
		scopes += len(c.Scope())
	}
	if scopes > maxRecompiled {
		return false
	}
	for i, x := range s.Problem.Vars {
		if side := store.ViewOf(x).Side; s.domains.Encoded(side) {
			declared, left = declared+s.model.Domains[i].Size(), left+s.domains.Size(side)
		}
	}
	if 2*left >= declared || left > maxRecompiled {
		return false
	}
	narrowed := s.model.Problem
	narrowed.Domains = make([]csp.Domain, len(s.Problem.Vars))
	for i, x := range s.Problem.Vars {
		narrowed.Domains[i] = s.domains.Domain(x).Intersect(s.model.Domains[i])
	}
	e, err := constraint.Compile(narrowed, s.Run.Options.Custom, s.Stop)
	s.Err = err
	if err != nil {
		return true
	}
	e.Domains.Meter = s.domains.Meter
	s.use(e)
	s.consistent = e.Restart(s.Stop) // the domains imply the assumptions
	return true
}
