package flatten

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// The model's variables, and their names.

// reserved returns the words of MiniZinc and of Gecode's reader, and the annotations that a file uses.
func reserved() map[string]int {
	taken := map[string]int{}
	for word := range strings.FieldsSeq(`ann annotation any array bool case constraint default diff div else elseif endif enum
		false float function if in include infinity int intersect let list maximize minimize mod not of op opt output par
		predicate record satisfy set show show_cond solve string subset superset symdiff test then true tuple type union
		var variant_record where xor output_array output_var var_is_introduced v_`) {
		taken[word] = 1
	}
	return taken
}

// identifier returns a new one that is as like a name as FlatZinc allows.
func (w *writer) identifier(name string) string {
	isOther := func(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z') }
	stem := strings.Join(strings.FieldsFunc(name, isOther), "_")
	if stem == "" || stem[0] <= '9' || stem[0] == '_' {
		stem = "x" + stem
	}
	id := stem
	for w.taken[id] > 0 {
		id = fmt.Sprintf("%s_%d", strings.TrimSuffix(stem, "_"), w.taken[stem])
		w.taken[stem]++
	}
	w.taken[id] = 1
	return id
}

// asComment keeps a user's text on one line.
func asComment(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) || r == '\uFFFD' }) {
		return strconv.Quote(text)
	}
	return text
}

// declareAll gives each variable its value, and prints all that tell solutions apart.
func (w *writer) declareAll(p *snapshot.Problem) {
	shownWhile := map[csp.Var]csp.Literal{} // the zero Literal is for never
	for x, unless := range p.Model.Auxiliaries() {
		shownWhile[x] = unless
	}
	for _, unless := range p.Model.Auxiliaries() {
		delete(shownWhile, unless.Var())
	}
	var shown []csp.Var
	for _, x := range p.Vars {
		if while, isAuxiliary := shownWhile[x]; !isNumber(x) && (!isAuxiliary || while != csp.Literal{}) {
			shown = append(shown, x)
		}
	}
	outputs, ids := outputsOf(shown), make([]string, len(p.Vars))
	annotations := slices.Repeat([]string{introduced}, len(p.Vars))
	for i, o := range outputs { // first, so that they have the pick of the names
		outputs[i].name = w.identifier(o.name)
		for _, x := range o.vars {
			_, isAuxiliary := shownWhile[x]
			switch {
			case isAuxiliary:
			case o.ranges == "":
				ids[x.Index()], annotations[x.Index()] = outputs[i].name, " :: output_var"
			default:
				annotations[x.Index()] = ""
			}
		}
	}
	for i, x := range p.Vars {
		w.values = append(w.values, w.declare(x, ids[i], annotations[i]))
	}
	for _, o := range outputs {
		w.output(o, ids, shownWhile)
	}
}

// isNumber reports whether x is as [csp.Model.Const] makes it.
func isNumber(x csp.Var) bool {
	return x.Domain().Size() == 1 && x.String() == strconv.Itoa(x.Domain().Min())
}

func (w *writer) declare(x csp.Var, id, annotation string) sum {
	d := x.Domain()
	if isNumber(x) {
		return constant(d.Min())
	}
	if id == "" {
		id = w.identifier(x.String())
	}
	v := variable{name: id}
	if d.Size() > 0 {
		v.lo, v.hi = int64(d.Min()), int64(d.Max())
	}
	domain, isExact := setLiteral(d)
	if !isExact {
		domain = fmt.Sprintf("%d..%d", v.lo, v.hi)
	}
	w.print(&w.variables, "var %s: %s%s;%s\n", domain, id, annotation, remark(x, id))
	if !isExact {
		w.member(v.sum(), d).require(w)
	}
	return v.sum()
}

// remark returns a comment with what an identifier and numbers do not tell of a variable.
func remark(x csp.Var, id string) string {
	var parts []string
	if x.String() != id {
		parts = append(parts, x.String())
	}
	if d := x.Domain(); d.Size() > 0 && x.Label(d.Min()) != strconv.Itoa(d.Min()) {
		for v := range d.All() {
			parts = append(parts, fmt.Sprintf("%d is %s", v, x.Label(v)))
		}
	}
	if parts == nil {
		return ""
	}
	return " % " + asComment(strings.Join(parts, ", "))
}

// An output is one variable, or an array with the ranges of its indices.
type output struct {
	name, ranges string
	vars         []csp.Var
}

// output prints an array, or a variable that means nothing at times. It is then printed as its least value.
func (w *writer) output(o output, ids []string, shownWhile map[csp.Var]csp.Literal) {
	values := w.sumsOf(o.vars)
	for i, x := range o.vars {
		if while, isAuxiliary := shownWhile[x]; isAuxiliary {
			least, _ := values[i].bounds()
			values[i] = w.onlyIf(w.truthOf(while), values[i].minus(constant(least))).plus(constant(least))
		}
	}
	if o.ranges != "" {
		entries := list(values, w.atom)
		w.print(&w.variables, "array [1..%d] of var int: %s :: output_array([%s]) = %s;\n", len(values), o.name, o.ranges, entries)
	} else if ids[o.vars[0].Index()] == "" {
		w.declareOutput(o.name, values[0])
	}
}

// outputsOf makes an array of neighbours with names such as q[1] or x[2,3], if they fill one in order.
func outputsOf(vars []csp.Var) (outputs []output) {
	for len(vars) > 0 {
		name, first := splitName(vars[0])
		indices := [][]int{first}
		for _, x := range vars[1:] {
			other, index := splitName(x)
			if first == nil || other != name || len(index) != len(first) || slices.Compare(index, indices[len(indices)-1]) <= 0 {
				break
			}
			indices = append(indices, index)
		}
		if ranges := rangesOf(indices); ranges != "" {
			outputs = append(outputs, output{name, ranges, vars[:len(indices)]})
		} else {
			for i, x := range vars[:len(indices)] {
				outputs = append(outputs, output{x.String(), "", vars[i : i+1]})
			}
		}
		vars = vars[len(indices):]
	}
	return outputs
}

// splitName returns no index unless the name ends in a few numbers in brackets.
func splitName(x csp.Var) (name string, index []int) {
	const maxDimensions = 6
	name, rest, _ := strings.Cut(x.String(), "[")
	rest, isClosed := strings.CutSuffix(rest, "]")
	for text := range strings.SplitSeq(strings.ReplaceAll(rest, "][", ","), ",") {
		i, err := strconv.ParseInt(text, 10, 30)
		if err != nil || !isClosed || len(index) == maxDimensions {
			return name, nil
		}
		index = append(index, int(i))
	}
	return name, index
}

// rangesOf returns those that rising indices fill, if there are any.
func rangesOf(indices [][]int) string {
	var ranges []string
	size := int64(1)
	for axis := range indices[0] {
		lo, hi := indices[0][axis], indices[0][axis]
		for _, index := range indices {
			lo, hi = min(lo, index[axis]), max(hi, index[axis])
		}
		ranges, size = append(ranges, fmt.Sprintf("%d..%d", lo, hi)), min(size*int64(hi-lo+1), 1<<31)
	}
	if size != int64(len(indices)) {
		return ""
	}
	return strings.Join(ranges, ",")
}
