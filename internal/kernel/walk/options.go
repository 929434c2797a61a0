package walk

import (
	"math/bits"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
)

// Options are those of search.Options that the engines read; their comments are there.
type Options struct {
	VarOrder   VarOrder
	ValueOrder ValueOrder
	Hint       []csp.Literal
	Seed       uint64
	NodeLimit  int64
	Trace      func(Event) bool
	Learning   Learning
	Brancher   func(*Node) (csp.Literal, bool)
	Phases     []Phase
	FreeSearch bool
	Restarts   func(n int) int64

	Neighbourhoods []Neighbourhood

	Custom engine.Custom // not an option: the same for every solver
}

// Neighbourhood is search.Neighbourhood.
type Neighbourhood struct {
	Vars []csp.Var
	Kept float64
}

// Phase is search.Phase.
type Phase struct {
	Vars       []csp.Var
	VarOrder   VarOrder
	ValueOrder ValueOrder
}

// VarOrder is search.VarOrder.
type VarOrder uint8

// The values of VarOrder.
const (
	DefaultVarOrder VarOrder = iota
	InputOrder
	MRV
	Degree
	DomWDeg
	RandomVar
	SmallestMin
	LargestMax
	MRVDegree
)

// RankBySizeThenDegree is least for the variable that MRVDegree takes. The degree's share is less than one value.
func RankBySizeThenDegree(size int64, degree float64) float64 { return float64(size) + 1/(degree+2) }

// ValueOrder is search.ValueOrder.
type ValueOrder uint8

// The values of ValueOrder.
const (
	DefaultValueOrder ValueOrder = iota
	MinValue
	MaxValue
	LeastConstraining
	RandomValue
	LowerHalf
	UpperHalf
)

// Learning is search.Learning.
type Learning uint8

// The values of Learning.
const (
	LearningAuto Learning = iota
	LearningOn
	LearningOff
)

// Guided reports whether the user said how to branch.
func (o *Options) Guided() bool { return o.Brancher != nil || len(o.Phases) > 0 || o.Ordered() }

// Ordered reports whether the user chose an order for all the variables.
func (o *Options) Ordered() bool {
	return o.VarOrder != DefaultVarOrder || o.ValueOrder != DefaultValueOrder
}

// LastPhase returns the phase of all the variables.
func (o *Options) LastPhase(vars []csp.Var) Phase { return Phase{vars, o.VarOrder, o.ValueOrder} }

// Luby returns the n-th of 1, 1, 2, 1, 1, 2, 4, 1, … (Luby, Sinclair and Zuckerman).
func Luby(n int) int64 {
	i := uint64(max(n, 0)) + 1
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len64(i)-1) - 1
	}
	return int64(i+1) / 2
}
