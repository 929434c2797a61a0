// Package setter is what the puzzle generators share: their random numbers and
// their questions to package search. Every search has a limit on its nodes, so
// that generating is bounded and yet does not depend on the clock.
package setter

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/search"
)

// The most nodes for each kind of search.
const (
	fillNodes   = 30_000
	refuteNodes = 1_000
	proofNodes  = 200_000
)

// ErrDiscard ends one attempt at a puzzle. The generator makes another.
var ErrDiscard = errors.New("this attempt came to nothing")

// Random returns the random numbers for puzzle i of a seed.
func Random(seed uint64, i int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(i))
	return rand.New(rand.NewChaCha8(key))
}

// ErrZeroGenerator is the error of a generator that was declared instead of made.
var ErrZeroGenerator = errors.New("a Generator must come from NewGenerator")

// Shuffled shuffles items in place and returns them.
func Shuffled[T any](rng *rand.Rand, items []T) []T {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// CheckGrade refuses a grade that does not exist.
func CheckGrade(g deduce.Grade) error {
	if g < deduce.AnyGrade || g > deduce.Extreme {
		return fmt.Errorf("unknown grade %d", g)
	}
	return nil
}

// RandomSolution returns some solution of m. Its error is [deduce.ErrNoSolution]
// if there is none, and [ErrDiscard] if none was found in time.
func RandomSolution(ctx context.Context, m *csp.Model, rng *rand.Rand, order search.VarOrder, assume []csp.Literal) (csp.Solution, error) {
	solver, err := search.New(m, search.Options{
		VarOrder: order, ValueOrder: search.RandomValue, FreeSearch: true, Seed: rng.Uint64(), NodeLimit: fillNodes,
	})
	if err != nil {
		return csp.Solution{}, err
	}
	result, err := solver.Solve(ctx, assume...)
	switch {
	case errors.Is(err, search.ErrNodeLimit):
		err = ErrDiscard
	case result.Status == search.None:
		err = deduce.ErrNoSolution
	}
	return result.Solution, err
}

// A Prover answers questions on one model, which it compiles when first asked.
type Prover struct {
	Model          *csp.Model
	quick, patient *search.Solver
}

func (p *Prover) compileQuick() (err error) {
	if p.quick == nil {
		p.quick, err = search.New(p.Model, search.Options{NodeLimit: refuteNodes})
	}
	return err
}

// Refutes reports whether a short search shows that no solution meets the assumptions.
func (p *Prover) Refutes(ctx context.Context, assume ...csp.Literal) (bool, error) {
	if err := p.compileQuick(); err != nil {
		return false, err
	}
	count, err := p.quick.Count(ctx, 1, assume...)
	if errors.Is(err, search.ErrNodeLimit) {
		return false, nil
	}
	return err == nil && count == 0, err
}

// Complete returns a solution that meets the assumptions, or [ErrDiscard] if a
// short search finds none.
func (p *Prover) Complete(ctx context.Context, assume ...csp.Literal) (csp.Solution, error) {
	if err := p.compileQuick(); err != nil {
		return csp.Solution{}, err
	}
	result, err := p.quick.Solve(ctx, assume...)
	if errors.Is(err, search.ErrNodeLimit) || result.Status == search.None {
		err = ErrDiscard
	}
	return result.Solution, err
}

// ProveUnique returns nil only if search shows that exactly one solution meets
// the assumptions. If it does not, the error is [ErrDiscard].
func (p *Prover) ProveUnique(ctx context.Context, assume ...csp.Literal) (err error) {
	if p.patient == nil {
		if p.patient, err = search.New(p.Model, search.Options{NodeLimit: proofNodes}); err != nil {
			return err
		}
	}
	count, err := p.patient.Count(ctx, 2, assume...)
	if errors.Is(err, search.ErrNodeLimit) || err == nil && count != 1 {
		return ErrDiscard
	}
	return err
}
