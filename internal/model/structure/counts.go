package structure

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Reading cardinalities, and sums of conditions, as counts of options.

// A Count is distinct literals with limits: on how many of them are true if it is an
// upper bound, and on how many are false if it is a lower one. Either stays right when literals are left out.
type Count struct {
	Literals []csp.Literal
	Limits   []Limit
}

// A Limit on a number says that Weight·number + Rest ≤ 0.
type Limit struct {
	Weight int64 // positive
	Rest   snapshot.Cost
	Owner  int         // the position of the constraint that says so, or Always
	When   csp.Literal // if not zero, the constraint says so only while this holds
}

// Always is the owner of a limit that needs no constraint.
const Always = -1

const (
	maxCounted = 1 << 19 // literals in all, which bounds the time and memory of finding and joining
	maxRest    = 4       // a sum with more terms of other kinds is no count
)

type countReader struct {
	*optionIndex
	upper, lower []Count
	literals     int
}

func (r *countReader) read(c conjunct) {
	limit := Limit{Owner: c.owner}
	if logic, isLogic := spec.Of(c.Constraint).(spec.Logic); isLogic {
		if when, then, ok := Conditional(logic); ok {
			limit.When, c.Constraint = when, then
		}
	}
	s := spec.Of(c.Constraint)
	if logic, isLogic := s.(spec.Logic); isLogic && logic.Connective == spec.Not {
		if sum, isSum := spec.Of(logic.Parts[0]).(spec.Linear); isSum {
			sum.Op, sum.Constant = sum.Op.Negate(sum.Constant)
			s, c.Constraint = sum, logic.Parts[0].(csp.Constraint)
		}
	}
	switch s := s.(type) {
	case spec.Cardinality:
		r.readCardinality(s, c.Scope(), limit)
	case spec.Linear:
		if s.Op == spec.Eq || s.Op == spec.Le {
			r.readAtMost(1, s, c.Scope(), limit)
		}
		if s.Op == spec.Eq || s.Op == spec.Ge {
			r.readAtMost(-1, s, c.Scope(), limit)
		}
	}
}

func (r *countReader) readCardinality(c spec.Cardinality, vars []csp.Var, limit Limit) {
	scope := spec.CountsOf(c, vars)
	if int64(len(scope.Counted))*int64(len(c.Values)) > maxCounted {
		return
	}
	limit.Weight = 1
	for i, v := range c.Values {
		var options []csp.Literal
		for _, x := range scope.Counted {
			if option, ok := r.option(x, v); ok && !r.isInChoice(x) {
				options = append(options, option)
			} else if ok {
				return
			}
		}
		total := scope.Counts[i : i+1]
		limit.Rest = snapshot.Cost{Coefs: []int64{-1}, Vars: total}
		r.add(&r.upper, options, limit)
		limit.Rest = snapshot.Cost{Coefs: []int64{1}, Vars: total, Constant: -int64(len(options))}
		r.add(&r.lower, options, limit)
	}
}

// readAtMost reads sign·terms ≤ sign·constant, which limits how many Booleans leave their cheaper
// states. If those mean that options are not taken it is an upper bound, and otherwise a lower one.
func (r *countReader) readAtMost(sign int64, sum spec.Linear, scope []csp.Var, limit Limit) {
	cheaper := func(i int) (s state, ok bool) {
		lo, hi := snapshot.Bounds(scope[i], r.Domains)
		if sign*sum.Coefs[i] < 0 {
			lo = hi
		}
		s, ok = r.stateOf(scope[i].Eq(lo))
		return s, ok && sum.Coefs[i] != 0
	}
	var isLower bool
	for i := 0; i < len(scope) && limit.Weight == 0; i++ {
		if s, ok := cheaper(i); ok && r.meanings[s].isKnown() {
			limit.Weight, isLower = max(sum.Coefs[i], -sum.Coefs[i]), r.meanings[s].taken
		}
	}
	var options []csp.Literal
	rest := &limit.Rest
	rest.Constant = -sign * sum.Constant
	for i := 0; i < len(scope) && limit.Weight > 0 && len(rest.Vars) <= maxRest; i++ {
		coef := sign * sum.Coefs[i]
		lo, hi := snapshot.Bounds(scope[i], r.Domains)
		s, isBoolean := cheaper(i)
		if m := r.meaningOf(s, isLower); isBoolean && m.taken == isLower && max(coef, -coef) == limit.Weight {
			options = append(options, m.option)
		} else if lo < hi {
			rest.Coefs, rest.Vars = append(rest.Coefs, coef), append(rest.Vars, scope[i])
			continue
		}
		rest.Constant += min(coef*int64(lo), coef*int64(hi))
	}
	switch {
	case limit.Weight == 0 || len(rest.Vars) > maxRest:
	case isLower:
		r.add(&r.lower, options, limit)
	default:
		r.add(&r.upper, options, limit)
	}
}

// meaningOf reads a Boolean that stands for nothing else as an item, in the way that is wanted.
func (r *countReader) meaningOf(s state, taken bool) meaning {
	switch {
	case r.meanings[s].isKnown():
		return r.meanings[s]
	case taken:
		return meaning{r.literal(s), true}
	}
	return meaning{r.literal(s.opposite()), false}
}

func (r *countReader) add(counts *[]Count, options []csp.Literal, limit Limit) {
	slices.SortFunc(options, compareOptions)
	options = slices.Compact(slices.Clone(options))
	isOther := func(option csp.Literal) bool { return r.itemOf(option) != r.itemOf(options[0]) }
	_, greatest := limit.Rest.Range(r.Domains)
	binds := -greatest/limit.Weight < int64(len(options))
	if binds && slices.ContainsFunc(options, isOther) && r.literals+len(options) <= maxCounted {
		r.literals += len(options)
		*counts = append(*counts, Count{options, []Limit{limit}})
	}
}

func compareOptions(a, b csp.Literal) int {
	return cmp.Or(cmp.Compare(a.Var().Index(), b.Var().Index()), cmp.Compare(a.Value(), b.Value()))
}
