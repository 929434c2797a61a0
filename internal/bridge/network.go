package bridge

import (
	"sync/atomic"

	"github.com/whittle/whittle/csp"
)

// A Network is a model as the textbook algorithms see it: an arc for each pair
// of constrained variables, and the other constraints as bare tests. A variable
// is its index. A method that reports false has found a dead end, or else has
// been stopped or has set Err.
type Network interface {
	// Restart unassigns everything and returns to the declared domains, less what
	// the assumptions and the model's literals exclude. The observer may be nil;
	// it stops the work by returning false.
	Restart(stop *atomic.Bool, assume []csp.Literal, observer func(Step) bool) bool
	Err() error
	// Checks counts the tests made since Restart.
	Checks() int64

	Size(x int) int64
	// Nth returns the value of x that has rank smaller ones left.
	Nth(x int, rank int64) int
	Domain(x int) csp.Domain
	Assigned(x int) bool
	// Assign gives x one of its values. Unassign takes back the latest
	// assignment, with every removal since.
	Assign(x, value int)
	Unassign()
	// Require removes the values that l excludes, and their supports if ripple is set.
	Require(l csp.Literal, ripple bool) bool

	// Consistent tests x, just assigned, against the earlier variables. If it
	// fails, it returns those in the first broken constraint, until the next call.
	Consistent(x int) (culprits []int, ok bool)
	// Satisfied tests a complete assignment.
	Satisfied() bool
	// NodeConsistent filters by the constraints on one variable.
	NodeConsistent() bool
	// ForwardCheck filters the neighbours of x, just assigned.
	ForwardCheck(x int) bool
	// AC3 makes every arc consistent. Maintain does so again after x was assigned.
	AC3() bool
	Maintain(x int) bool

	// Degree counts the arcs and wider constraints between x and unassigned
	// variables. If weighted, each counts once more for every dead end it caused.
	Degree(x int, weighted bool) int64
	// RulesOut counts the values of unassigned variables that clash with x = value.
	RulesOut(x, value int) int64
	// Permutation returns, by variable, the views in an all-different that has
	// every variable and as many values, or nil.
	Permutation() []csp.Var
}

// NewNetwork compiles a problem.
var NewNetwork func(Problem) (Network, error)

// A StepKind tells what a [Network] did.
type StepKind uint8

// The kinds of step.
const (
	Revising StepKind = iota // Var is about to be revised against Against
	Removed                  // Inference took values from Var
	Requeued                 // Arcs are queued, since Var has changed
	WipedOut                 // Var has no value left
	Violated                 // Constraint does not hold for the literals in Because
)

// A Step is one thing that a [Network] did.
type Step struct {
	Kind         StepKind
	Var, Against csp.Var
	Inference
	Arcs [][2]csp.Var // each is the variable to revise, then the one to revise it against
}
