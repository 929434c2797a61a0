package flatzinc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

// A printed is fixed text, then the value of x or of a wide variable, if there is one.
type printed struct {
	text   string
	x      csp.Var
	wide   *sum
	isBool bool
}

// addOutput lays out one line. Arrays print as arrayNd(...), which every version of MiniZinc reads.
func (p *Problem) addOutput(b *builder, out syntax.Output) {
	text, closing := []byte(out.Name+" = "), ";\n"
	if out.Dims != nil {
		text, closing = fmt.Appendf(text, "array%dd(", len(out.Dims)), "]);\n"
		for _, r := range out.Dims {
			text = fmt.Appendf(text, "%d..%d, ", r.Lo, r.Hi)
		}
		text = append(text, '[')
	}
	for i, e := range out.Values {
		if i > 0 {
			text = append(text, ", "...)
		}
		switch e.Kind {
		case syntax.Var:
			p.addVariable(b, string(text), termOf(e), out.Bool)
			text = text[:0]
		case syntax.Set:
			text = append(text, setText(b.file.Sets[e.N])...)
		default:
			text = appendValue(text, e.N, out.Bool)
		}
	}
	p.layout = append(p.layout, printed{text: string(text) + closing})
}

func (p *Problem) addVariable(b *builder, text string, t term, isBool bool) {
	if !b.isWide(t) {
		x := b.variable(t)
		p.outputs, p.layout = append(p.outputs, x), append(p.layout, printed{text: text, x: x, isBool: isBool})
		return
	}
	value := b.sumOf(t)
	if b.file.Goal == syntax.Satisfy { // so that outputs differ only if the values do
		value = b.inDigits(b.file.Vars[t.id].Name, value, digitBase)
	}
	p.outputs, p.layout = append(p.outputs, value.vars...), append(p.layout, printed{text: text, wide: &value})
}

func setText(set []syntax.Range) string {
	if len(set) == 1 {
		return fmt.Sprintf("%d..%d", set[0].Lo, set[0].Hi)
	}
	var members []string // the file listed them all
	for _, r := range set {
		for i := range r.Hi - r.Lo + 1 {
			members = append(members, strconv.FormatInt(r.Lo+i, 10))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

func appendValue(text []byte, v int64, isBool bool) []byte {
	if isBool {
		return strconv.AppendBool(text, v != 0)
	}
	return strconv.AppendInt(text, v, 10)
}

// Format returns a solution of the model as MiniZinc expects it: a line
// "name = value;" for each output, without the separator that follows them.
func (p *Problem) Format(solution csp.Solution) string {
	text := make([]byte, 0, 256)
	for _, part := range p.layout {
		text = append(text, part.text...)
		if part.x != (csp.Var{}) {
			text = appendValue(text, int64(solution.Value(part.x)), part.isBool)
		} else if part.wide != nil {
			text = appendValue(text, part.wide.in(solution), false)
		}
	}
	return string(text)
}
