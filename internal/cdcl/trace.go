package cdcl

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

func (s *Search) observe() {
	if s.Options.Trace != nil {
		s.engine.Observe(func(in snapshot.Inference) {
			s.Emit(walk.Event{Kind: walk.Removed, Depth: s.domains.Level(), Inference: in})
		})
	}
}

func (s *Search) traceLiteral(kind walk.EventKind, l store.Lit) {
	if s.Options.Trace == nil {
		return
	}
	if literal, named := s.domains.Literal(l, s.Problem.Vars); named {
		s.Emit(walk.Event{Kind: kind, Depth: s.domains.Level(), Inference: snapshot.Inference{Literal: literal}})
	}
}

func (s *Search) traceFailure() {
	if s.Options.Trace == nil {
		return
	}
	failure := s.engine.Failure()
	e := walk.Event{Kind: walk.Failed, Depth: s.domains.Level(), Inference: snapshot.Inference{Constraint: failure.Constraint, Because: failure.Because}}
	if failure.Literal != (csp.Literal{}) {
		e.Because = append(e.Because, failure.Literal.Not())
	}
	s.Emit(e)
}
