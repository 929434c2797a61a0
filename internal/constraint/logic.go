package constraint

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Logic, after Tseitin. A part that is not a literal gets a Boolean b, with the
// part posted under b and its negation under not b; the connective is then
// clauses over literals. The model's variables determine every such Boolean, so
// it never multiplies solutions. The size is linear in the formula.

// postAs makes con's truth be holds whenever guard is true.
func (c *compiler) postAs(con csp.Constraint, holds bool, guard store.Lit) {
	if holds {
		c.post(con, guard)
		return
	}
	switch s := spec.Of(con).(type) {
	case csp.Literal:
		c.post(s.Not(), guard)
	case spec.Logic:
		c.postLogic(s, false, guard)
	case spec.In:
		x := con.Scope()[0]
		for lo, hi := range s.Set.Ranges() {
			c.excludeRange(x, int64(lo), int64(hi), guard)
		}
	case spec.Linear:
		s.Op, s.Constant = s.Op.Negate(s.Constant)
		c.Linear(engine.NewSum(c.Domains, con.Scope(), s), guard)
	default:
		c.Trial(csp.Func(func(values []int) bool { return !con.Holds(values) }, con.Scope()...), guard)
	}
}

// reify returns a literal that is true exactly when part holds.
func (c *compiler) reify(part spec.Spec) store.Lit {
	switch s := spec.Of(part).(type) {
	case csp.Literal:
		return c.Literal(s)
	case spec.Logic:
		if s.Connective == spec.Not {
			return c.reify(s.Parts[0]).Not()
		}
	}
	if known := c.shared(part); known != nil && known.reified {
		return known.truth
	}
	b := c.Domains.NewBool()
	c.equate(b, part)
	return b
}

// equate makes l true exactly when part holds.
func (c *compiler) equate(l store.Lit, part spec.Spec) {
	switch known := c.shared(part); {
	case c.Stopping():
		return
	case known == nil:
	case known.reified:
		c.parity([]store.Lit{l, known.truth}, false, store.True)
		return
	default:
		known.reified, known.truth = true, l
	}
	if s, ok := spec.Of(part).(spec.Logic); ok {
		// Reifying the parts once serves both directions; twice would double at each depth.
		lits := c.reifyAll(s.Parts)
		c.connect(s.Connective, lits, true, l)
		c.connect(s.Connective, lits, false, l.Not())
		return
	}
	c.postAs(part.(csp.Constraint), true, l)
	c.postAs(part.(csp.Constraint), false, l.Not())
}

func (c *compiler) reifyAll(parts []spec.Spec) []store.Lit {
	lits := make([]store.Lit, len(parts))
	for i, part := range parts {
		lits[i] = c.reify(part)
	}
	return lits
}

// postLogic needs no new Boolean for the common shapes.
func (c *compiler) postLogic(s spec.Logic, holds bool, guard store.Lit) {
	always := holds && guard == store.True
	switch {
	case s.Connective == spec.Not:
		c.postPart(s.Parts[0], !holds, guard)
	case s.Connective == spec.And && holds, s.Connective == spec.Or && !holds:
		for _, part := range s.Parts {
			c.postPart(part, holds, guard)
		}
	case s.Connective == spec.Implies && always:
		c.postPart(s.Parts[1], true, c.reify(s.Parts[0]))
	case s.Connective == spec.Iff && always:
		a, b := s.Parts[0], s.Parts[1]
		if _, ok := spec.Of(b).(csp.Literal); ok {
			a, b = b, a
		}
		c.equate(c.reify(a), b)
	default:
		c.connect(s.Connective, c.reifyAll(s.Parts), holds, guard)
	}
}

// connect posts the clauses of a connective over literals.
func (c *compiler) connect(connective spec.Connective, lits []store.Lit, holds bool, guard store.Lit) {
	switch connective {
	case spec.Or:
		c.AnyOf(lits, holds, guard)
	case spec.Not:
		c.AnyOf(lits, !holds, guard)
	case spec.Implies:
		c.AnyOf([]store.Lit{lits[0].Not(), lits[1]}, holds, guard)
	case spec.And:
		negated := make([]store.Lit, len(lits))
		for i, l := range lits {
			negated[i] = l.Not()
		}
		c.AnyOf(negated, !holds, guard)
	case spec.Xor:
		c.parity(lits, holds, guard)
	case spec.Iff:
		c.parity(lits, !holds, guard)
	}
}

// parity makes an odd or an even number of the literals true, through a chain of partial sums.
func (c *compiler) parity(lits []store.Lit, odd bool, guard store.Lit) {
	if len(lits) < 2 {
		c.AnyOf(lits, odd, guard)
		return
	}
	differ := func(a, b, guard store.Lit) {
		c.Clause(guard.Not(), a, b)
		c.Clause(guard.Not(), a.Not(), b.Not())
	}
	sum, last := lits[0], lits[len(lits)-1]
	for _, l := range lits[1 : len(lits)-1] {
		next := c.Domains.NewBool()
		differ(sum, l, next)
		differ(sum, l.Not(), next.Not())
		sum = next
	}
	if !odd {
		last = last.Not()
	}
	differ(sum, last, guard)
}

func (c *compiler) postIn(x csp.Var, s spec.In, guard store.Lit) {
	gap := int64(-csp.MaxValue)
	for lo, hi := range s.Set.Ranges() {
		c.excludeRange(x, gap, int64(lo)-1, guard)
		gap = int64(hi) + 1
	}
	c.excludeRange(x, gap, csp.MaxValue, guard)
}

// excludeRange keeps x out of lo..hi. A short range goes value by value, which leaves holes.
func (c *compiler) excludeRange(x csp.Var, lo, hi int64, guard store.Lit) {
	const short = 64
	w := store.ViewOf(x)
	lo, hi = max(lo, c.Domains.Min(w)), min(hi, c.Domains.Max(w))
	if lo > hi {
		return
	}
	below, above := c.Domains.AtMost(w, lo-1), c.Domains.AtLeast(w, hi+1)
	if below == store.False || above == store.False || hi-lo >= short {
		c.Clause(guard.Not(), below, above)
		return
	}
	for v := lo; v <= hi; v++ {
		c.Clause(guard.Not(), c.Literal(x.Ne(int(v))))
	}
}
