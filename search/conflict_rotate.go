package search

// Model rotation (Belov and Marques-Silva). An assignment that breaks exactly one member of
// a conflict proves that member needed. Changing one variable often mends it and breaks
// exactly one other, which is then needed too, with no search. A cycle of n inequalities
// so takes a search or two, and not n.

import (
	"context"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// These bounds keep a rotation far cheaper than the search that it may save.
const (
	maxRotatedScope  = 32
	maxRotatedValues = 64      // of a larger domain, only those that make a sum tight are tried
	maxRotatedReads  = 1 << 12 // of values, to test all the constraints on a variable
)

// A membership is what is known of a constraint's part in a conflict.
type membership uint8

const (
	doubtful membership = iota
	needed
	dropped
	unconditional // it is no candidate, and always holds
)

// A rotator knows the candidates of a conflict, and after them the constraints that always hold.
type rotator struct {
	problem     *snapshot.Problem
	constraints []csp.Constraint
	members     []membership
	uses        [][]int // by variable: its constraints
	reads       []int   // by variable: the sizes of their scopes, added up
	values      []int
	scratch     []int
}

func newRotator(p *snapshot.Problem, candidates, always []csp.Constraint) *rotator {
	r := &rotator{
		problem: p, constraints: slices.Concat(candidates, always),
		members: append(make([]membership, len(candidates)), slices.Repeat([]membership{unconditional}, len(always))...),
		uses:    make([][]int, len(p.Vars)), reads: make([]int, len(p.Vars)),
	}
	for i, c := range r.constraints {
		scope := c.Scope()
		for _, x := range scope {
			if uses := r.uses[x.Index()]; len(uses) == 0 || uses[len(uses)-1] != i {
				r.uses[x.Index()] = append(uses, i)
				r.reads[x.Index()] += len(scope)
			}
		}
	}
	return r
}

// rotate marks as needed the only member that the values break, and all that follow from it.
func (r *rotator) rotate(ctx context.Context, broken int) {
	r.members[broken] = needed
	c := r.constraints[broken]
	if len(c.Scope()) > maxRotatedScope {
		return
	}
	for _, view := range c.Scope() {
		x := view.Index()
		if r.reads[x] > maxRotatedReads || ctx.Err() != nil {
			continue
		}
		before := r.values[x]
		for _, v := range r.mends(c, x) {
			r.values[x] = v
			if next, ok := r.onlyBroken(x, broken); ok && r.members[next] == doubtful {
				r.rotate(ctx, next)
			}
		}
		r.values[x] = before
	}
}

// mends returns values of x that may make c hold.
func (r *rotator) mends(c csp.Constraint, x int) (values []int) {
	domain := r.problem.Domains[x]
	if domain.Size() <= maxRotatedValues {
		return slices.Collect(domain.All())
	}
	for part, sum := range snapshot.Stated[spec.Linear]([]csp.Constraint{c}) {
		missing, slope := sum.Constant, int64(0)
		for i, y := range part.Scope() {
			missing -= sum.Coefs[i] * int64(snapshot.Through(y, r.values[y.Index()]))
			if y.Index() == x {
				slope += sum.Coefs[i] * int64(snapshot.Through(y, 1)-snapshot.Through(y, 0))
			}
		}
		if slope == 0 {
			continue
		}
		tight := int64(r.values[x]) + missing/slope
		for _, v := range []int64{tight, tight - 1, tight + 1} {
			if int64(int(v)) == v && domain.Contains(int(v)) {
				values = append(values, int(v))
			}
		}
	}
	return values
}

// onlyBroken returns the constraint on x that does not hold, if the mended one does and there is just one.
func (r *rotator) onlyBroken(x, mended int) (broken int, ok bool) {
	if !r.holds(mended) {
		return 0, false
	}
	for _, i := range r.uses[x] {
		if r.members[i] != dropped && !r.holds(i) {
			if ok {
				return 0, false
			}
			broken, ok = i, true
		}
	}
	return broken, ok
}

func (r *rotator) holds(i int) bool {
	r.scratch = r.scratch[:0]
	for _, x := range r.constraints[i].Scope() {
		r.scratch = append(r.scratch, snapshot.Through(x, r.values[x.Index()]))
	}
	return r.constraints[i].Holds(r.scratch)
}
