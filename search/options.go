package search

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/custom"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/propagate"
)

// Options say how to search. The zero value is the fast default, on one goroutine.
type Options struct {
	Algorithm  Algorithm
	VarOrder   VarOrder
	ValueOrder ValueOrder
	// AC3 makes the model arc consistent once before a textbook algorithm starts.
	// Auto always propagates first.
	AC3 bool
	// Hint is a solution, or part of one, to try first. It may be wrong. Its
	// literals are the first decisions, in order, apart from those ruled out by then.
	// A solution is the first that is found, also without the variables that others define.
	Hint []csp.Literal
	// Seed drives every random choice.
	Seed uint64
	// NodeLimit, if positive, ends each call with [ErrNodeLimit] after so many nodes.
	NodeLimit int64
	// Workers is the number of goroutines that search; 0 means 1. With more,
	// counts and verdicts stay the same but the order of solutions may not.
	Workers int

	// Trace receives each step of the search, and ends it with [ErrStopped] by
	// returning false. A traced search has one worker.
	Trace func(Event) bool
	// Progress is called many times a second during a long search, never
	// concurrently, with a rough guess at the fraction done.
	Progress func(stats Stats, fraction float64)
	// Log receives each better solution's value and each better bound, when optimising,
	// and the standing at the start of each objective after the first.
	Log func(Standing)
	// Gap, if positive, stops optimising once [Standing.Gap] is no larger: 0.01 is 1%. It is at most 1.
	Gap float64

	// The remaining options need the algorithm to be Auto.

	Learning Learning
	// Incremental has the calls that do not optimise keep what they learn, also when the model gains
	// variables or constraints. Each then runs the learning search alone, on one worker, and
	// which solution comes first depends on the calls before it. It cannot be traced.
	Incremental bool
	// Brancher, if set, is asked for each decision first.
	Brancher Brancher
	// Phases are branched on in turn, before the remaining variables.
	Phases []Phase
	// FreeSearch makes the Brancher, Phases and orders advice: the search takes
	// turns between them and its own choices.
	FreeSearch bool
	// Neighbourhoods are added to those that the solver finds for itself when
	// optimising. With any, its strategies take turns even if FreeSearch is off.
	Neighbourhoods []Neighbourhood
	// Restarts returns the number of failures allowed before the n-th restart,
	// from 0. Unless it grows without bound, the search may never end. If nil,
	// the search restarts only while it makes its own choices.
	Restarts func(n int) int64
}

// An Algorithm is a way to search.
type Algorithm uint8

// The algorithms. All are complete.
const (
	Auto            Algorithm = iota // full propagation, and learning when it pays
	Brute                            // generate and test
	Backtracking                     // test each value against earlier variables
	Backjumping                      // Backtracking that returns to the cause of a dead end
	ForwardChecking                  // filter later variables after each value
	MAC                              // maintain arc consistency by AC-3
)

// A VarOrder says which variable to branch on next. Ties go to the earliest.
type VarOrder uint8

// The variable orders.
const (
	DefaultVarOrder = VarOrder(walk.DefaultVarOrder) // InputOrder for the textbook algorithms; Auto makes its own choices
	InputOrder      = VarOrder(walk.InputOrder)      // as declared or listed
	MRV             = VarOrder(walk.MRV)             // the fewest values left
	Degree          = VarOrder(walk.Degree)          // the most neighbours in the constraints
	DomWDeg         = VarOrder(walk.DomWDeg)         // the fewest values per failure of its constraints
	RandomVar       = VarOrder(walk.RandomVar)       // any
	SmallestMin     = VarOrder(walk.SmallestMin)     // the least value left
	LargestMax      = VarOrder(walk.LargestMax)      // the greatest value left
	MRVDegree       = VarOrder(walk.MRVDegree)       // MRV, with ties broken by Degree
)

// A ValueOrder says which value to try first.
type ValueOrder uint8

// The value orders. For the textbook algorithms, LowerHalf is MinValue and
// UpperHalf is MaxValue.
const (
	DefaultValueOrder = ValueOrder(walk.DefaultValueOrder) // MinValue for the textbook algorithms; Auto makes its own choices
	MinValue          = ValueOrder(walk.MinValue)          // the least
	MaxValue          = ValueOrder(walk.MaxValue)          // the greatest
	LeastConstraining = ValueOrder(walk.LeastConstraining) // the one that removes the fewest other values
	RandomValue       = ValueOrder(walk.RandomValue)       // any
	LowerHalf         = ValueOrder(walk.LowerHalf)         // split the domain and try the lower part
	UpperHalf         = ValueOrder(walk.UpperHalf)         // split the domain and try the upper part
)

// Learning says whether the search learns a clause from each failure.
type Learning uint8

// The settings for learning.
const (
	LearningAuto = Learning(walk.LearningAuto) // when failures pile up without solutions
	LearningOn   = Learning(walk.LearningOn)
	LearningOff  = Learning(walk.LearningOff)
)

// A Neighbourhood is a way to look near a solution: each of Vars keeps its value
// with the chance Kept, from 0 to 1, and the rest is searched again.
type Neighbourhood struct {
	Vars []csp.Var
	Kept float64
}

// A Phase is some variables and how to branch on them.
type Phase struct {
	Vars       []csp.Var
	VarOrder   VarOrder
	ValueOrder ValueOrder
}

func (o *Options) validate(p *snapshot.Problem) error {
	if o.Algorithm > MAC || o.Learning > LearningOff {
		return errors.New("unknown algorithm or learning setting")
	}
	if o.Workers < 0 || o.NodeLimit < 0 {
		return errors.New("the workers and the node limit cannot be negative")
	}
	if o.Gap < 0 || o.Gap > 1 || math.IsNaN(o.Gap) {
		return errors.New("the gap must be from 0 to 1, such as 0.01 for 1%")
	}
	if o.Algorithm != Auto && (o.Learning == LearningOn || o.Brancher != nil || len(o.Phases)+len(o.Neighbourhoods) > 0 || o.Restarts != nil) {
		return errors.New("learning, branchers, phases, neighbourhoods and restarts need the algorithm Auto")
	}
	if o.Incremental && !o.mayKeep() {
		return errors.New("an incremental solver needs the algorithm Auto, learning, and no trace")
	}
	for _, phase := range append([]Phase{{nil, o.VarOrder, o.ValueOrder}}, o.Phases...) {
		if phase.VarOrder > MRVDegree || phase.ValueOrder > UpperHalf {
			return errors.New("unknown variable or value order")
		}
		for _, x := range phase.Vars {
			if err := p.Owns(x); err != nil {
				return fmt.Errorf("phase: %w", err)
			}
		}
	}
	for _, n := range o.Neighbourhoods {
		if n.Kept < 0 || n.Kept > 1 || math.IsNaN(n.Kept) {
			return errors.New("neighbourhood: the chance of keeping a value must be from 0 to 1")
		}
		for _, x := range n.Vars {
			if err := p.Owns(x); err != nil {
				return fmt.Errorf("neighbourhood: %w", err)
			}
		}
	}
	return p.OwnsAll("hint", o.Hint)
}

// mayKeep reports whether the options allow the search that keeps what it learns.
func (o *Options) mayKeep() bool {
	return o.Algorithm == Auto && o.Learning != LearningOff && o.Trace == nil
}

// Luby returns the restart schedule scale × 1, 1, 2, 1, 1, 2, 4, 1, … of Luby,
// Sinclair and Zuckerman, for [Options.Restarts].
func Luby(scale int64) func(n int) int64 {
	return func(n int) int64 { return scale * walk.Luby(n) }
}

// forEngines returns a copy of the options that shares no slice with them.
func (o *Options) forEngines() walk.Options {
	w := walk.Options{
		VarOrder: walk.VarOrder(o.VarOrder), ValueOrder: walk.ValueOrder(o.ValueOrder), Learning: walk.Learning(o.Learning),
		Hint: slices.Clone(o.Hint), Seed: o.Seed, NodeLimit: o.NodeLimit, FreeSearch: o.FreeSearch, Restarts: o.Restarts,
		Custom: custom.For[propagate.Setup, propagate.Store, propagate.Propagator](),
	}
	for _, p := range o.Phases {
		w.Phases = append(w.Phases, walk.Phase{Vars: slices.Clone(p.Vars), VarOrder: walk.VarOrder(p.VarOrder), ValueOrder: walk.ValueOrder(p.ValueOrder)})
	}
	for _, n := range o.Neighbourhoods {
		w.Neighbourhoods = append(w.Neighbourhoods, walk.Neighbourhood{Vars: slices.Clone(n.Vars), Kept: n.Kept})
	}
	if brancher := o.Brancher; brancher != nil {
		w.Brancher = func(n *walk.Node) (csp.Literal, bool) { return brancher.Branch((*Node)(n)) }
	}
	if trace := o.Trace; trace != nil {
		w.Trace = func(e walk.Event) bool {
			return trace(Event{Kind: EventKind(e.Kind), Depth: e.Depth, Literal: e.Literal, Constraint: e.Constraint, Because: e.Because, Solution: e.Solution})
		}
	}
	return w
}
