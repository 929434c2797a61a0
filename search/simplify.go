package search

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/store"
)

// maxRecompiled limits the variables, and the scopes' total length, of a model
// that is compiled again during a search, since compiling cannot be cancelled.
const maxRecompiled = 1 << 13

// simplifyIfDue leaves what the root decides out of a search that is proving
// long, and does so again ever more rarely. It reports whether it did.
func (t *trailed) simplifyIfDue() bool {
	p := &t.pace
	if t.domains.Level() > 0 || p.failures < max(p.simplifyAt, restartScale) || t.options.Trace != nil {
		return false
	}
	if p.simplifyAt > 0 || t.solutions > 0 || !t.recompile() {
		t.engine.Simplify()
	}
	p.simplifyAt = 2 * p.failures
	return true
}

// recompile moves the run to an engine for only the values left at the root, if
// they are under half of all. Their state then lies close together in memory.
func (t *trailed) recompile() bool {
	var declared, left int64
	scopes := len(t.problem.Vars)
	for _, c := range t.problem.Constraints {
		scopes += len(c.Scope())
	}
	if scopes > maxRecompiled {
		return false
	}
	for _, x := range t.problem.Vars {
		if side := store.ViewOf(x).Side; t.domains.Spelt(side) {
			declared, left = declared+x.Domain().Size(), left+t.domains.Size(side)
		}
	}
	if 2*left >= declared || left > maxRecompiled {
		return false
	}
	domains := make([]csp.Domain, len(t.problem.Vars))
	for i, x := range t.problem.Vars {
		domains[i] = t.domains.Domain(x)
	}
	engine, err := bridge.NewEngine(*t.problem, domains)
	if t.err = err; err != nil {
		return true
	}
	engine.Domains().Work = t.domains.Work
	t.use(engine)
	t.setLearning(t.learning)
	t.consistent = engine.Restart(t.stop) // the domains imply the assumptions
	return true
}
