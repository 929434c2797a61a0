package flatten

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// state says what a constraint needs. A new kind of constraint gets a case here.
func (s *statement) state(c csp.Constraint) {
	if logic, ok := spec.Of(c).(spec.Logic); ok {
		s.need(s.connect(logic))
		return
	}
	x := s.sumsOf(c.Scope())
	switch k := spec.Of(c).(type) {
	case csp.Literal:
		s.need(comparison{x[0].minus(constant(k.Value())), spec.Op(k.Op())})
	case spec.In:
		s.need(s.member(x[0], k.Set.(csp.Domain)))
	case spec.Linear:
		s.need(comparison{weighted(k.Coefs, x).minus(constant(k.Constant)), k.Op})
	case spec.Times:
		s.times(x[0], x[1], x[2])
	case spec.Div:
		s.gives(s.division("int_div", x[0], x[1]), x[2])
	case spec.Mod:
		s.gives(s.division("int_mod", x[0], x[1]), x[2])
	case spec.Abs:
		s.gives(s.call("int_abs", 0, x[0].reach(), x[0]), x[1])
	case spec.Power:
		s.power(x[0], x[1], x[2])
	case spec.Max:
		s.gives(s.extremum("array_int_maximum", spec.FunctionOf(x).Arguments), spec.FunctionOf(x).Result)
	case spec.Min:
		s.gives(s.extremum("array_int_minimum", spec.FunctionOf(x).Arguments), spec.FunctionOf(x).Result)
	case spec.Lex:
		s.lex(spec.HalvesOf(x), k.Strict)
	case spec.Increasing:
		for i := 1; i < len(x); i++ {
			s.need(x[i-1].atMost(x[i]))
		}
	case spec.Element:
		s.element(spec.Lookup[sum]{Array: near(k.Values, x[1]), Index: x[0], Result: x[1]})
	case spec.ElementVar:
		s.element(spec.LookupOf(x))
	case spec.Table:
		s.table(x, k.Rows)
	case spec.Regular:
		s.regular(x, k)
	case spec.AllDifferent:
		s.different(x)
	case spec.AllDifferentExcept:
		for i, j := range pairs(len(x)) {
			s.need(s.anyOf(x[i].is(k.Exempt), x[i].differs(x[j])))
		}
	case spec.Cardinality:
		scope := spec.CountsOf(k, x)
		for i, value := range k.Values {
			s.load(scope.Counted, spec.Load{Value: value, Weights: slices.Repeat([]int{1}, len(scope.Counted))}, scope.Counts[i])
		}
	case spec.Load:
		s.load(spec.FunctionOf(x).Arguments, k, spec.FunctionOf(x).Result)
	case spec.BinPacking:
		scope := spec.PackingOf(k, x)
		s.positions(scope.Bins, len(scope.Loads))
		for bin, load := range scope.Loads {
			s.load(scope.Bins, spec.Load{Value: bin, Weights: k.Sizes}, load)
		}
	case spec.Inverse:
		lists := spec.HalvesOf(x)
		s.undoes(lists.First, lists.Second)
		s.undoes(lists.Second, lists.First)
	case spec.NoOverlap:
		s.noOverlap(spec.TasksOf(k, x), k.Setups)
	case spec.Cumulative:
		s.cumulative(spec.ResourceOf(k, x))
	case spec.Pausing:
		s.pausing(k, x[0], x[1])
	case spec.Rectangles:
		axes := spec.AxesOf(x)
		for i, j := range pairs(len(axes[0].Starts)) {
			s.need(s.anyOf(append(s.apart(axes[0], i, j), s.apart(axes[1], i, j)...)...))
		}
	case spec.Circuit:
		s.circuit(x, k.Optional)
	case spec.Routes:
		s.routes(spec.FleetOf(x))
	case spec.Along:
		s.along(spec.QuantityOf(x), k)
	case spec.Kinds:
		s.mix(spec.MixOf(k, x))
	case spec.Duration:
		s.duration(spec.TimingOf(x), k)
	case spec.Fare:
		s.fare(x, k)
	case spec.Func, csp.Constraint:
		s.tabulate(c)
	default:
		refuse("%T cannot be written as FlatZinc", k)
	}
}

func pairs(n int) func(yield func(i, j int) bool) {
	return func(yield func(i, j int) bool) {
		for i := range n {
			for j := i + 1; j < n; j++ {
				if !yield(i, j) {
					return
				}
			}
		}
	}
}

func (w *writer) connect(logic spec.Logic) condition {
	parts := make([]condition, len(logic.Parts))
	for i, part := range logic.Parts {
		parts[i] = w.truthOf(part.(csp.Constraint))
	}
	switch logic.Connective {
	case spec.Or:
		return w.anyOf(parts...)
	case spec.And:
		return w.allOf(parts...)
	case spec.Not:
		return parts[0].truth(w).not()
	case spec.Implies:
		return w.implies(parts[0], parts[1])
	case spec.Iff:
		return equivalence{parts[0].truth(w), parts[1].truth(w)}
	}
	var odd condition = never
	for _, part := range parts {
		odd = equivalence{odd.truth(w).not(), part.truth(w)}
	}
	return odd
}

// times multiplies by 0 where the product would be too large for the result, and so for a solver.
func (s *statement) times(x, y, result sum) {
	reach := result.reach()
	if s.isRequired || x.reach()*y.reach() < csp.MaxValue {
		s.gives(s.product(x, y), result)
		return
	}
	magnitude := func(v sum) sum { return s.value(s.call("int_abs", 0, v.reach(), v)) }
	room := s.value(s.call("int_div", 0, reach, constant(reach), s.clamped(magnitude(x), 1, csp.MaxValue)))
	fits := s.anyOf(x.is(0), magnitude(y).atMost(room))
	s.need(fits)
	s.gives(s.call("int_times", -reach, reach, x, s.onlyIf(fits, y)), result)
}

// division divides by 1 in place of 0, where the constraint fails anyway.
func (s *statement) division(predicate string, x, y sum) function {
	s.need(y.isNot(0))
	if !s.isRequired || y.isConstant() {
		lo, hi := y.bounds()
		y = s.named(y.plus(s.indicator(y.is(0))), lo, max(hi, 1))
	}
	return s.call(predicate, -x.reach(), x.reach(), x, y)
}

// power takes each small exponent in turn, since not every solver has int_pow. Any other leaves only 0 and ±1.
func (s *statement) power(base, exponent, result sum) {
	reach := max(result.reach(), 1)
	largest := bits.Len64(uint64(reach))
	lo, hi := exponent.bounds()
	for k := max(lo, 0); k <= min(hi, int64(largest)); k++ {
		root := int64(sort.Search(int(min(base.reach(), csp.MaxValue)), func(b int) bool {
			raised, _ := spec.Raise(int64(b)+1, k)
			return raised > reach
		}))
		factor, raised := s.clamped(base, -root, root), constant(1)
		for range k {
			raised = s.value(s.product(raised, factor))
		}
		s.need(s.implies(exponent.is(int(k)), s.allOf(base.equals(factor), result.equals(raised))))
	}
	if lo >= 0 && hi <= int64(largest) {
		return
	}
	isSmall := s.allOf(exponent.atLeast(constant(0)), exponent.atMost(constant(largest)))
	isOdd := s.value(s.call("int_mod", -1, 1, exponent, constant(2))).isNot(0)
	s.need(s.anyOf(isSmall,
		s.allOf(base.is(1), result.is(1)),
		s.allOf(base.is(-1), result.equals(constant(1).minus(s.indicator(isOdd).times(2)))),
		s.allOf(base.is(0), constant(0).below(exponent), result.is(0)),
		s.allOf(s.anyOf(base.below(constant(-1)), constant(1).below(base)), exponent.below(constant(0)), result.is(0))))
}

func (s *statement) lex(lists spec.Halves[sum], strict bool) {
	rest := known(!strict)
	for i, a := range slices.Backward(lists.First) {
		rest = s.allOf(a.atMost(lists.Second[i]), s.anyOf(a.below(lists.Second[i]), rest))
	}
	s.need(rest)
}

func near(values []int, x sum) []sum {
	sums := make([]sum, len(values))
	for i, v := range values {
		sums[i] = x.near(v)
	}
	return sums
}

func (s *statement) element(l spec.Lookup[sum]) {
	if len(l.Array) == 0 {
		s.need(never)
		return
	}
	s.gives(s.entry(s.array(l.Array), s.within(l.Index, 0, int64(len(l.Array)-1))), l.Result)
}

// table takes distinct rows. If it is required, one of them is the solution's, and a variable can say which.
func (s *statement) table(x []sum, rows [][]int) {
	if !s.isRequired || len(rows) < 2 {
		matches := make([]condition, len(rows))
		for i, row := range rows {
			cells := make([]condition, len(row))
			for j, v := range row {
				cells[j] = x[j].is(v)
			}
			matches[i] = s.allOf(cells...)
		}
		s.need(s.anyOf(matches...))
		return
	}
	row := variable{s.identifier("v_"), 1, int64(len(rows))}
	s.print(&s.variables, "var 1..%d: %s%s;\n", row.hi, row.name, introduced)
	for j := range x {
		column := make([]int, len(rows))
		for i := range rows {
			column[i] = rows[i][j]
		}
		s.gives(s.entry(s.array(near(column, x[j])), row.sum().minus(constant(1))), x[j])
	}
}

// regular looks up each state from the one before. They are numbered from 1, and 0 has rejected.
func (s *statement) regular(x []sum, r spec.Regular) {
	states, values := []int{r.Start}, []int(nil)
	for step, to := range r.Next {
		states, values = append(states, step.From, to), append(values, step.Value)
	}
	states = slices.Compact(slices.Sorted(slices.Values(states)))
	alphabet := csp.Values(values...).Intersect(csp.Range(-csp.MaxValue, csp.MaxValue))
	symbols := slices.Collect(alphabet.All())
	number := func(state int) int {
		if i, isState := slices.BinarySearch(states, state); isState {
			return i + 1
		}
		return 0
	}
	if len(x) > 0 && len(symbols) == 0 {
		s.need(never)
		return
	}
	if int64(len(states))*int64(len(symbols)) > maxBytes/16 {
		refuse("the automaton has too many pairs of a state and a value")
	}
	next := make([]sum, (len(states)+1)*len(symbols)+1)
	for step, to := range r.Next {
		if symbol, ok := slices.BinarySearch(symbols, step.Value); ok {
			next[number(step.From)*len(symbols)+symbol] = constant(number(to))
		}
	}
	transitions, state := s.array(next), constant(number(r.Start))
	for _, read := range x {
		state = s.value(s.entry(transitions, state.times(int64(len(symbols))).plus(s.rank(read, alphabet))))
	}
	var accepting []int
	for _, final := range r.Accepting {
		accepting = append(accepting, number(final))
	}
	s.need(s.member(state, csp.Values(accepting...).Intersect(csp.Range(1, len(states)))))
}

// rank needs x in a set, and returns its position there.
func (s *statement) rank(x sum, set csp.Domain) sum {
	lo, hi := int64(set.Min()), int64(set.Max())
	if set.Size() == hi-lo+1 {
		return s.within(x, lo, hi).minus(constant(lo))
	}
	s.need(s.member(x, set))
	var passed []sum
	for _, v := range slices.Collect(set.All())[1:] {
		passed = append(passed, s.indicator(x.atLeast(constant(v))))
	}
	return total(passed...)
}

func (s *statement) different(x []sum) {
	for i, j := range pairs(len(x)) {
		s.need(x[i].differs(x[j]))
	}
}

func (s *statement) load(x []sum, l spec.Load, result sum) {
	parts := make([]sum, len(x))
	for i, weight := range l.Weights {
		parts[i] = s.onlyIf(x[i].is(l.Value), constant(weight))
	}
	s.need(total(parts...).equals(result))
}

// positions is [statement.within] for 0..n-1 and a list.
func (s *statement) positions(x []sum, n int) []sum {
	inside := make([]sum, len(x))
	for i := range x {
		inside[i] = s.within(x[i], 0, int64(n-1))
	}
	return inside
}

// undoes needs g[f[i]] = i.
func (s *statement) undoes(f, g []sum) {
	if len(g) > 0 {
		back := s.array(g)
		for i, j := range s.positions(f, len(f)) {
			s.gives(s.entry(back, j), constant(i))
		}
	}
}
