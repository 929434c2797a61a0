package anneal

import (
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Values has no list, and makes only the evaluator's own moves. It suits any model but
// one with routes, which no change of a few values keeps whole.
var Values = Kind(func(p *snapshot.Problem) bool { return !heuristic.Has[spec.Routes](p) }, newValues)

// values ignores the cost until it has loaded a solution.
type values struct {
	*Search
	loaded bool
}

const (
	workPerInput  = 1000 // in the first round, for up to a thousand
	hotShare      = 0.3  // of a typical change in the cost
	coldShare     = 0.1  // of a small one
	stallPatience = 200_000
)

func newValues(s *Search) Moves {
	p := s.Task.Asked()
	p.Domains = s.Task.Implied
	s.Evaluator = evaluator.New(p, evaluator.List{}, s.Random, s.Task.Stop)
	if s.Evaluator == nil {
		return nil
	}
	v := &values{Search: s}
	v.note()
	return v
}

func (v *values) note() {
	e := v.Evaluator
	v.NoteFaults(e.Violated())
	if e.Violated() == 0 {
		v.Record(e.Cost())
	}
}

func (v *values) Load(solution func(x int) int) {
	v.Evaluator.Load(solution)
	v.Evaluator.Keep()
	v.loaded = true
	v.note()
}

func (v *values) Round(int) Round {
	if !v.loaded {
		return Round{}
	}
	typical, small := v.Evaluator.WeighCost()
	return Round{Hot: max(hotShare*typical, coldShare*small), Cold: coldShare * small, Length: workPerInput * int64(min(v.Evaluator.Searched(), 1000)+1)}
}

func (v *values) Move(allowance float64) {
	if v.Evaluator.Try(allowance, v.heat) {
		v.note()
	}
}

func (*values) Write([]int) {}

func (v *values) State() heuristic.State {
	if v.Evaluator.Searched() == 0 || v.IsFruitless() {
		return heuristic.Finished
	}
	return v.StallsAfter(stallPatience)
}
