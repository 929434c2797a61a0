package flatzinc

// Wide variables: those whose bounds are known, but beyond the solver's values, as a total cost's
// often are. The solver's sums have 64 bits, so each becomes a sum of ordinary variables: the one
// that an equation or a function defines it by or, failing that, two digits in a large base.

import (
	"errors"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

const (
	digitBase  = 1 << 30
	factorBase = 1 << 15 // so that the product of two digits is a value
	// maxCopied bounds the terms of definitions that are written out in other definitions and rules.
	maxCopied = 1 << 24
)

// A sum is k + coefs·vars, and lies within its bounds.
type sum struct {
	coefs  []int64
	vars   []csp.Var
	k      int64
	bounds interval
}

func (s sum) expr() csp.Expr { return csp.WeightedSum(s.coefs, s.vars) }

func (s sum) in(solution csp.Solution) int64 {
	total := s.k
	for i, x := range s.vars {
		total += s.coefs[i] * int64(solution.Value(x))
	}
	return total
}

func (s sum) compared(op csp.Op, k int64) csp.Constraint {
	return compare(s.expr(), op, k-s.k)
}

// A widening is a builder's account of the wide variables.
type widening struct {
	bounds      []interval        // by variable
	definitions map[int32][]*rule // has each wide variable, with the rules that could define it
	sums        map[int32]sum
	pending     map[int32]bool // its definition is being written out
	spent       map[*rule]bool // as a definition
	copied      int
}

// findWide returns the variables that can be wide: every rule on them has a form for sums.
func findWide(bounds []interval, rules []rule) widening {
	w := widening{bounds: bounds, definitions: map[int32][]*rule{}, sums: map[int32]sum{}, pending: map[int32]bool{}, spent: map[*rule]bool{}}
	for id, a := range bounds {
		if !a.fits() && a.reach() < exact {
			w.definitions[int32(id)] = nil
		}
	}
	for i := 0; i < len(rules) && len(w.definitions) > 0; i++ {
		r := &rules[i]
		for place, t := range r.terms {
			switch {
			case !w.isWide(t):
			case r.form != linear && r.form != member && r.wide == nil:
				delete(w.definitions, t.id)
			case r.wide != nil && place == len(r.terms)-1:
				w.definitions[t.id] = slices.Insert(w.definitions[t.id], 0, r)
			case r.form == linear && r.op == csp.Eq && r.control == always && abs(r.coefs[place]) == 1:
				w.definitions[t.id] = append(w.definitions[t.id], r)
			}
		}
	}
	return w
}

func (w *widening) isWide(t term) bool {
	_, wide := w.definitions[t.id]
	return wide
}

var errInexact = errors.New("arithmetic out of range: the terms could add up to 2^61 or more")

// add adds coef·other to s, but not to its bounds.
func (b *builder) add(s *sum, coef int64, other sum) {
	scaled := func(v int64) int64 {
		if math.Abs(float64(coef)*float64(v)) >= maxConstant {
			b.fault = errInexact
		}
		return coef * v
	}
	for _, c := range other.coefs {
		s.coefs = append(s.coefs, scaled(c))
	}
	s.vars, s.k = append(s.vars, other.vars...), s.k+scaled(other.k)
	b.copied += len(other.vars) - 1
	if abs(s.k) > maxConstant || b.copied > maxCopied {
		b.fault, *s = errInexact, sum{}
	}
}

func (b *builder) minus(x, y sum) (difference sum) {
	b.add(&difference, 1, x)
	b.add(&difference, -1, y)
	return difference
}

func single(x csp.Var) sum {
	return sum{coefs: []int64{1}, vars: []csp.Var{x}, bounds: interval{float64(x.Domain().Min()), float64(x.Domain().Max())}}
}

// sumOf returns any term as a sum.
func (b *builder) sumOf(t term) sum {
	switch {
	case t.isConstant():
		return sum{k: t.offset, bounds: interval{float64(t.offset), float64(t.offset)}}
	case !b.isWide(t):
		return single(b.variable(t))
	case t != term{id: t.id}: // an index that its bounds have not kept within its array
		b.fault = errInexact
	}
	if _, known := b.sums[t.id]; !known {
		b.define(t.id)
	}
	return b.sums[t.id]
}

// define finds the sum of a wide variable. One whose definition leads back to itself gets digits.
func (b *builder) define(id int32) {
	x, bounds := b.file.Vars[id], b.bounds[id]
	first := slices.IndexFunc(b.definitions[id], func(r *rule) bool { return !b.spent[r] })
	if first < 0 || b.pending[id] {
		b.settle(id, b.digits(x.Name, bounds, digitBase))
		return
	}
	r := b.definitions[id][first]
	b.spent[r], b.pending[id] = true, true
	var value sum
	if r.form == linear {
		place := slices.Index(r.terms, term{id: id})
		for r.terms[place].id != id || abs(r.coefs[place]) != 1 { // it may occur twice
			place++
		}
		value.k = r.k * r.coefs[place]
		for i, t := range r.terms {
			if i != place {
				b.add(&value, -r.coefs[i]*r.coefs[place], b.sumOf(t))
			}
		}
	} else {
		value = b.resultOf(r)
	}
	if digits, known := b.sums[id]; known {
		b.model.Add(b.minus(digits, value).compared(csp.Eq, 0))
	} else {
		b.settle(id, value)
	}
}

func (b *builder) settle(id int32, s sum) {
	s.bounds = b.bounds[id]
	b.sums[id] = s
	b.model.Add(s.compared(csp.Ge, int64(s.bounds.lo)), s.compared(csp.Le, int64(s.bounds.hi)))
	if domain := b.file.Vars[id].Domain; len(domain) > 1 {
		b.model.Add(s.within(domain))
	}
}

func (s sum) within(set []syntax.Range) csp.Constraint {
	var options []csp.Constraint
	for _, r := range set {
		if lo, hi := max(r.Lo, int64(s.bounds.lo)), min(r.Hi, int64(s.bounds.hi)); lo <= hi {
			options = append(options, csp.And(s.compared(csp.Ge, lo), s.compared(csp.Le, hi)))
		}
	}
	return csp.Or(options...)
}

// digits adds variables that write each number within the bounds in one way, the highest first.
func (b *builder) digits(name string, bounds interval, base int64) sum {
	s, weight := sum{bounds: bounds}, int64(1)
	if bounds.reach() >= exact {
		b.fault = errInexact
		return s
	}
	for bounds.reach() >= float64(weight)*float64(base) {
		weight *= base
	}
	domain := csp.Range(int(math.Floor(bounds.lo/float64(weight))), int(math.Floor(bounds.hi/float64(weight))))
	for ; weight > 0; weight /= base {
		s.coefs, s.vars = append(s.coefs, weight), append(s.vars, b.model.IntVar(name+".digit", domain))
		domain = csp.Range(0, int(base-1))
	}
	return s
}

// inDigits returns digits that equal s.
func (b *builder) inDigits(name string, s sum, base int64) sum {
	digits := b.digits(name, s.bounds, base)
	b.model.Add(b.minus(digits, s).compared(csp.Eq, 0))
	return digits
}

// wideConstraint is [builder.constraint] for a rule on a wide variable.
func (b *builder) wideConstraint(r *rule) csp.Constraint {
	switch r.form {
	case member:
		return b.sumOf(r.terms[0]).within(r.set)
	case linear:
		var total sum
		for i, t := range r.terms {
			b.add(&total, r.coefs[i], b.sumOf(t))
		}
		return total.compared(r.op, r.k)
	}
	return b.minus(b.resultOf(r), b.sumOf(r.terms[len(r.terms)-1])).compared(csp.Eq, 0)
}

// resultOf returns the value of a function, whose last term is left aside.
func (b *builder) resultOf(r *rule) sum {
	arguments := make([]sum, len(r.terms)-1)
	for i := range arguments {
		arguments[i] = b.sumOf(r.terms[i])
	}
	return r.wide(b, arguments)
}
