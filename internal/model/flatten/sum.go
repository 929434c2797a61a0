package flatten

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
)

// Integers: sums of the file's variables, and functions of those.

// A variable has been declared, and lies in lo..hi.
type variable struct {
	name   string
	lo, hi int64
}

type term struct {
	coef int64
	variable
}

// A sum never changes. It has each variable once.
type sum struct {
	terms []term
	k     int64
}

func constant[N int | int64](k N) sum { return sum{k: int64(k)} }

func (v variable) sum() sum {
	if v.lo == v.hi {
		return constant(v.lo)
	}
	return sum{terms: []term{{1, v}}}
}

func (w *writer) sumsOf(vars []csp.Var) []sum {
	sums := make([]sum, len(vars))
	for i, x := range vars {
		negated, offset := x.View()
		sums[i] = w.values[x.Index()]
		if negated {
			sums[i] = sums[i].times(-1)
		}
		sums[i].k += int64(offset)
	}
	return sums
}

func weighted(coefs []int64, sums []sum) (total sum) {
	var all []term
	for i, s := range sums {
		total.k += coefs[i] * s.k
		for _, t := range s.terms {
			all = append(all, term{coefs[i] * t.coef, t.variable})
		}
	}
	slices.SortFunc(all, func(a, b term) int { return cmp.Or(len(a.name)-len(b.name), cmp.Compare(a.name, b.name)) })
	for _, t := range all {
		if last := len(total.terms) - 1; last >= 0 && total.terms[last].name == t.name {
			total.terms[last].coef += t.coef
		} else {
			total.terms = append(total.terms, t)
		}
	}
	total.terms = slices.DeleteFunc(total.terms, func(t term) bool { return t.coef == 0 })
	return total
}

func total(sums ...sum) sum      { return weighted(slices.Repeat([]int64{1}, len(sums)), sums) }
func (s sum) plus(t sum) sum     { return total(s, t) }
func (s sum) minus(t sum) sum    { return weighted([]int64{1, -1}, []sum{s, t}) }
func (s sum) times(by int64) sum { return weighted([]int64{by}, []sum{s}) }
func (s sum) isConstant() bool   { return len(s.terms) == 0 }

func (s sum) bounds() (lo, hi int64) {
	lo, hi = s.k, s.k
	for _, t := range s.terms {
		lo, hi = lo+min(t.coef*t.lo, t.coef*t.hi), hi+max(t.coef*t.lo, t.coef*t.hi)
	}
	return lo, hi
}

// reach returns the greatest magnitude.
func (s sum) reach() int64 {
	lo, hi := s.bounds()
	return max(-lo, hi)
}

func hull(sums []sum) (lo, hi int64) {
	lo, hi = sums[0].bounds()
	for _, s := range sums {
		a, b := s.bounds()
		lo, hi = min(lo, a), max(hi, b)
	}
	return lo, hi
}

func (s sum) asVariable() (name string, ok bool) {
	if len(s.terms) != 1 || s.terms[0].coef != 1 || s.k != 0 {
		return "", false
	}
	return s.terms[0].name, true
}

// linear returns the arguments of int_lin_eq and the like, which compare s with 0.
func (s sum) linear() string {
	coefs := list(s.terms, func(t term) string { return strconv.FormatInt(t.coef, 10) })
	return fmt.Sprintf("%s, %s, %d", coefs, list(s.terms, func(t term) string { return t.name }), -s.k)
}

func list[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return "[" + strings.Join(texts, ",") + "]"
}

// once returns the name of what a definition gives, which add declares the first time.
func (w *writer) once(definition string, add func(name string)) string {
	name, known := w.defined[definition]
	if !known {
		name = w.identifier("v_")
		w.defined[definition] = name
		add(name)
	}
	return name
}

const introduced = " :: var_is_introduced"

// define returns the variable that a call gives, in the place of its #.
func (w *writer) define(domain, call string) string {
	return w.once(call, func(name string) {
		w.print(&w.variables, "var %s: %s%s;\n", domain, name, introduced)
		w.post(strings.Replace(call, "#", name, 1))
	})
}

func (w *writer) post(call string) { w.print(&w.constraints, "constraint %s;\n", call) }

func (w *writer) declareEqual(v variable, s sum, annotation string) {
	w.print(&w.variables, "var %d..%d: %s%s;\n", v.lo, v.hi, v.name, annotation)
	s.equals(v.sum()).require(w)
}

// declareOutput prints s under a name.
func (w *writer) declareOutput(name string, s sum) {
	lo, hi := s.bounds()
	w.declareEqual(variable{name, lo, hi}, s, " :: output_var")
}

// named returns a number or a variable that equals s, which is known to lie in lo..hi.
func (w *writer) named(s sum, lo, hi int64) sum {
	if _, isVariable := s.asVariable(); isVariable || s.isConstant() {
		return s
	}
	name := w.once(s.linear(), func(name string) { w.declareEqual(variable{name, lo, hi}, s, introduced) })
	return variable{name, lo, hi}.sum()
}

// atom returns s as an argument of a call.
func (w *writer) atom(s sum) string {
	lo, hi := s.bounds()
	s = w.named(s, lo, hi)
	if name, ok := s.asVariable(); ok {
		return name
	}
	return strconv.FormatInt(s.k, 10)
}

// A function is a call of a builtin, with # for its result, which lies in lo..hi.
type function struct {
	call   string
	lo, hi int64
}

func (w *writer) call(predicate string, lo, hi int64, arguments ...sum) function {
	call := predicate + "("
	for _, x := range arguments {
		call += w.atom(x) + ", "
	}
	return function{call + "#)", lo, hi}
}

// value returns the result of a function, which must have one in every solution.
func (w *writer) value(f function) sum {
	if f.lo == f.hi {
		return constant(f.lo)
	}
	return variable{w.define(fmt.Sprintf("%d..%d", f.lo, f.hi), f.call), f.lo, f.hi}.sum()
}

// gives needs a function's result to be a sum.
func (s *statement) gives(f function, result sum) {
	if s.isRequired {
		s.post(strings.Replace(f.call, "#", s.atom(result), 1))
	} else {
		s.need(s.value(f).equals(result))
	}
}

func (w *writer) product(x, y sum) function {
	a, b := x.bounds()
	c, d := y.bounds()
	return w.call("int_times", min(a*c, a*d, b*c, b*d), max(a*c, a*d, b*c, b*d), x, y)
}

// onlyIf returns x while a condition holds, and otherwise 0.
func (w *writer) onlyIf(c condition, x sum) sum {
	switch holds := w.indicator(c); {
	case x.isConstant():
		return holds.times(x.k)
	case holds.isConstant():
		return x.times(holds.k)
	default:
		return w.value(w.product(holds, x))
	}
}

// extremum takes array_int_maximum or array_int_minimum.
func (w *writer) extremum(predicate string, sums []sum) function {
	lo, hi := hull(sums)
	return function{fmt.Sprintf("%s(#, %s)", predicate, list(sums, w.atom)), lo, hi}
}

// clamped returns the value in lo..hi that is nearest to x, or lo if there is none.
func (w *writer) clamped(x sum, lo, hi int64) sum {
	least, greatest := x.bounds()
	hi = max(lo, hi)
	if least < lo {
		least, greatest = lo, max(greatest, lo)
		x = w.value(w.call("int_max", least, greatest, x, constant(lo)))
	}
	if greatest > hi {
		x = w.value(w.call("int_min", min(least, hi), hi, x, constant(hi)))
	}
	return x
}

// An array has been declared, and has at least one entry.
type array struct {
	name, predicate string
	lo, hi          int64
}

func (w *writer) array(entries []sum) array {
	a, part, kind := array{predicate: "array_int_element"}, &w.parameters, "int"
	if slices.ContainsFunc(entries, func(s sum) bool { return !s.isConstant() }) {
		a.predicate, part, kind = "array_var_int_element", &w.variables, "var int"
	}
	text := list(entries, w.atom)
	a.name = w.once(text, func(name string) { w.print(part, "array [1..%d] of %s: %s = %s;\n", len(entries), kind, name, text) })
	a.lo, a.hi = hull(entries)
	return a
}

// entry counts from 0.
func (w *writer) entry(a array, index sum) function {
	return function{fmt.Sprintf("%s(%s, %s, #)", a.predicate, w.atom(index.plus(constant(1))), a.name), a.lo, a.hi}
}
