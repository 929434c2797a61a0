// Package custom runs a user's propagator, behind two checks. It refuses a
// variable outside the scope, since reasons and wake-ups would miss it and
// solutions could be lost. And the constraint's test catches what the propagator lets by.
package custom

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Host runs one user's propagator in the engine.
type Host struct {
	Context *engine.Context // while it runs

	posting            engine.Posting
	setup              engine.Setup
	propagate          func() bool
	scope              []int // the variables' indices, ascending
	watched            bool
	firstCell, endCell store.Cell
}

// A Handle is what propagate.Setup and propagate.Store are made of.
type Handle = struct{ host *Host }

// HostOf returns the host behind a handle.
func HostOf(h Handle) *Host { return h.host }

// A maker is propagate.Propagating.
type maker[Setup, Propagator any] interface{ NewPropagator(*Setup) Propagator }

// For returns the way to post users' propagators, given the Setup, Store and Propagator of package propagate.
func For[Setup, Store ~Handle, Propagator interface{ Propagate(*Store) bool }]() engine.Custom {
	brings := func(s spec.Spec) bool {
		_, ok := s.(maker[Setup, Propagator])
		return ok
	}
	return engine.Custom{Brings: brings, Post: post[Setup, Store, Propagator]}
}

func post[Setup, Store ~Handle, Propagator interface{ Propagate(*Store) bool }](g engine.Posting) {
	scope := g.Constraint.Scope()
	h := &Host{posting: g, firstCell: store.Cell(len(g.Domains.Cells))}
	for _, x := range scope {
		h.scope = append(h.scope, x.Index())
	}
	slices.Sort(h.scope)
	h.setup = g.Install(h, scope, g.Guard)
	inner, s := spec.Of(g.Constraint).(maker[Setup, Propagator]).NewPropagator(&Setup{h}), &Store{h}
	if any(inner) == nil {
		g.Fail(errors.New("its propagator is nil"))
	}
	if !h.watched {
		h.Watch(engine.OnDomain, scope)
	}
	h.propagate, h.endCell = func() bool { return inner.Propagate(s) }, store.Cell(len(g.Domains.Cells))
	g.Check(g.Constraint, g.Guard)
}

// Watch is [engine.Setup.Watch] that checks its arguments.
func (h *Host) Watch(change engine.Change, vars []csp.Var) {
	h.watched = true
	switch outside := slices.IndexFunc(vars, func(x csp.Var) bool { return !h.covers(x) }); {
	case change > engine.OnDomain:
		h.posting.Fail(fmt.Errorf("its propagator watches for the unknown change %d", change))
	case outside >= 0:
		h.posting.Fail(fmt.Errorf("its propagator watches %v, which is not in its scope", vars[outside]))
	default:
		h.setup.Watch(change, vars...)
	}
}

// Costly has the propagator wait for the cheap ones.
func (h *Host) Costly() { h.setup.SetCost(engine.Costly) }

// NewCell returns a cell of the propagator's own.
func (h *Host) NewCell(v int64) store.Cell { return h.posting.Domains.NewCell(v) }

// Propagate implements [engine.Propagator].
func (h *Host) Propagate(c *engine.Context) bool {
	h.Context = c
	return h.propagate() && h.posting.Err() == nil
}

func (h *Host) covers(x csp.Var) bool {
	_, found := slices.BinarySearch(h.scope, x.Index())
	return found && h.posting.Owns(x) == nil
}

// Admits reports whether the propagator may use x, and ends the search if not.
func (h *Host) Admits(x csp.Var) bool {
	return h.covers(x) || h.refuse(fmt.Sprintf("%v, which is not in its scope", x))
}

// AdmitsCell is [Host.Admits] for a cell.
func (h *Host) AdmitsCell(c store.Cell) bool {
	return h.firstCell <= c && c < h.endCell || h.refuse("an Int that its Setup did not make")
}

func (h *Host) refuse(what string) bool {
	h.posting.Fail(fmt.Errorf("constraint %s: its propagator uses %s", csp.Describe(h.posting.Constraint), what))
	return false
}
