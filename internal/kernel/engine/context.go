package engine

import (
	"sync/atomic"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A Context is what a running propagator works through. Each method that changes
// a domain reports false if that would leave it empty.
type Context struct {
	Domains *store.Domains
	// FalseReasons counts the reasons so far that held a literal which was not true.
	FalseReasons int

	stop    *atomic.Bool
	running *installed
	id      int32
	changed []int32
	failed  bool
}

// A Reason is a stretch of the listed literals. The zero Reason is the whole scope.
type Reason struct {
	start, end int32
	given      bool
}

// Explaining reports whether anyone will read reasons.
func (s *Context) Explaining() bool { return s.Domains.Explaining }

// Stopping reports whether the search has been cancelled.
func (s *Context) Stopping() bool { return cancel.Stopped(s.stop) }

// Changed returns the numbers from [Setup.WatchWhile] of the variables that have changed since the
// propagator last ran or the search went back. They may repeat.
func (s *Context) Changed() []int32 { return s.changed }

// Int returns the value of a cell.
func (s *Context) Int(c store.Cell) int64 { return s.Domains.Cells[c] }

// SetInt changes a cell.
func (s *Context) SetInt(c store.Cell, v int64) {
	if s.Domains.Cells[c] != v {
		s.Domains.SetCell(c, v)
	}
}

// Fail reports that the constraint cannot hold. It returns false.
func (s *Context) Fail(why Reason) bool { return s.Set(store.False, why) }

// CiteEquals lists the true literal w = v, as its two bounds if it has no Boolean.
func (s *Context) CiteEquals(w store.View, v int64) {
	if l, ok := s.Domains.Existing(w, v); ok {
		s.Domains.List(l)
		return
	}
	s.Domains.List(s.Domains.AtLeast(w, v))
	s.Domains.List(s.Domains.AtMost(w, v))
}

// ReasonFrom makes a reason of the literals listed in the domains since start.
func (s *Context) ReasonFrom(start int32) Reason {
	if guard := s.running.guard; guard != store.True && s.Domains.IsTrue(guard) {
		s.Domains.List(guard)
	}
	return Reason{start, s.Domains.Listed(), true}
}

// Also returns a reason with one more literal. The zero Reason has it already.
func (s *Context) Also(why Reason, l store.Lit) Reason {
	if !why.given {
		return why
	}
	start := s.Domains.Listed()
	s.Domains.Relist(why.start, why.end)
	s.Domains.List(l)
	return Reason{start, s.Domains.Listed(), true}
}

// Set makes a literal of the engine true.
func (s *Context) Set(l store.Lit, why Reason) bool {
	if why.given {
		return s.set(l, store.Because(store.Listed, s.running.owner, why.start, why.end))
	}
	return s.set(l, store.Because(store.FromScope, s.running.owner, s.id, 0))
}

// SetNoted is Set for an [Explainer], which gets its note back if the reason is ever read.
func (s *Context) SetNoted(l store.Lit, note int32) bool {
	return s.set(l, store.Because(store.Deferred, s.running.owner, s.id, note))
}

func (s *Context) set(l store.Lit, why store.Reason) bool {
	s.failed = s.failed || !s.Domains.Set(l, why)
	return !s.failed
}

// Remove takes v from w.
func (s *Context) Remove(w store.View, v int64, why Reason) bool {
	d := s.Domains
	if !d.Contains(w, v) {
		return !s.failed
	}
	if l, ok := d.Existing(w, v); ok {
		return s.Set(l.Not(), why)
	}
	// At a bound, moving the bound saves making a Boolean.
	switch v {
	case d.Min(w):
		return s.Set(d.AtLeast(w, v+1), s.Also(why, d.AtLeast(w, v)))
	case d.Max(w):
		return s.Set(d.AtMost(w, v-1), s.Also(why, d.AtMost(w, v)))
	}
	return s.Set(d.Equals(w, v).Not(), why)
}

// Guarded reports whether the running propagator's constraint must hold.
func (s *Context) Guarded() bool { return s.Domains.IsTrue(s.running.guard) }

// Refute says that the constraint cannot hold, so neither can its guard.
func (s *Context) Refute(why Reason) bool {
	if s.Guarded() {
		return s.Fail(why)
	}
	return s.Set(s.running.guard.Not(), why)
}
