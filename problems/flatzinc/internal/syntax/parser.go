package syntax

// A recursive-descent parser for the grammar in MiniZinc's "Specification of
// FlatZinc", in one pass and linear time. It also takes the older forms in that
// document's examples: x[i], and arrays of variables without a list of elements.

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxUnlisted limits the variables that arrays declare without listing them,
// since those take memory out of proportion to the file.
const maxUnlisted = 1 << 21

var jsonObject = regexp.MustCompile(`^\s*\{\s*"`)

type parser struct {
	lexer
	*File
	names     map[string]Expr
	stack     []Expr // the items of the lists being parsed
	depth     int
	annotated []Annotation
	unlisted  int64
}

// Parse reads a whole model. An error is an [*Error].
func Parse(source string) (*File, error) {
	// Growing the tables step by step would be most of the work.
	vars := strings.Count(source, "\nvar ")
	p := &parser{
		lexer: lexer{source: strings.TrimPrefix(source, "\uFEFF"), line: 1},
		names: make(map[string]Expr, vars),
		File: &File{
			Vars:        make([]Variable, 0, vars),
			Constraints: make([]Constraint, 0, strings.Count(source, "constraint ")),
			Arrays:      make([][]Expr, 0, strings.Count(source, "([")+strings.Count(source, ",[")),
		},
	}
	p.names["false"], p.names["true"] = Expr{Bool, 0}, Expr{Bool, 1}
	if jsonObject.MatchString(p.source) {
		return nil, &Error{1, "this is FlatZinc-JSON, which is not read: compile the model without --fzn-format json"}
	}
	for p.next(); p.kind != end && p.text != "solve"; p.expect(";") {
		switch p.text {
		case "predicate":
			p.predicate()
		case "constraint":
			p.constraint()
		default:
			p.declaration()
		}
	}
	p.solve()
	if p.err != nil {
		return nil, p.err
	}
	return p.File, nil
}

func (p *parser) predicate() {
	p.next()
	p.name()
	p.expect("(")
	for p.kind != end && p.text != ")" && p.text != ";" {
		p.next()
	}
	p.expect(")")
}

func (p *parser) constraint() {
	c := Constraint{Line: p.line}
	p.next()
	c.Name = p.name()
	p.expect("(")
	c.Args = p.list(")", false)
	for _, a := range p.annotations() {
		switch a.Name {
		case "domain", "domain_propagation":
			c.Strength = DomainStrength
		case "bounds", "bounds_propagation", "boundsZ", "boundsR", "boundsD":
			c.Strength = BoundsStrength
		}
	}
	p.Constraints = append(p.Constraints, c)
}

func (p *parser) solve() {
	p.SolveLine = p.line
	if !p.accept("solve") {
		p.unexpected("a solve item")
	}
	p.Search = slices.Clone(p.annotations())
	switch {
	case p.accept("minimize"):
		p.Goal, p.Objective = Minimize, p.expr(false)
	case p.accept("maximize"):
		p.Goal, p.Objective = Maximize, p.expr(false)
	case !p.accept("satisfy"):
		p.unexpected("satisfy, minimize or maximize")
	}
	if !p.Objective.IsScalar() {
		p.fail("the objective must be an integer")
	}
	p.expect(";")
	if p.kind != end {
		p.unexpected("nothing after the solve item")
	}
}

// A declared type is that of a scalar, or of an array's elements.
type declaredType struct {
	isVar      bool
	introduced bool
	kind       Kind    // Int, Bool, Set or Other
	domain     []Range // of an Int or a Bool
}

var (
	everything = []Range{Everything}
	boolean    = []Range{{0, 1}}
)

func (p *parser) declaredType() declaredType {
	t := declaredType{isVar: p.accept("var")}
	isSet := p.accept("set")
	if isSet {
		p.expect("of")
	}
	switch {
	case p.accept("int"):
		t.domain = everything
	case p.accept("bool"):
		t.kind, t.domain = Bool, boolean
	case p.accept("float"):
		t.kind = Other
	case p.kind == integer || p.kind == float || p.text == "{":
		switch e := p.expr(false); e.Kind {
		case Set:
			t.domain = p.Sets[e.N]
		case Other:
			t.kind = Other
		default:
			p.unexpected(`".."`)
		}
	default:
		p.unexpected("a FlatZinc type or item (compile a MiniZinc model with minizinc -c)")
	}
	if t.isVar && t.kind == Other {
		p.fail("float variables are not supported: Whittle solves over integers and Booleans")
	}
	if isSet && t.kind != Other {
		t.kind = Set
	}
	return t
}

func (p *parser) declaration() {
	line, isArray, length := p.line, p.accept("array"), int64(1)
	if isArray {
		p.expect("[")
		if p.integer() != 1 {
			p.fail("an array's indices must start at 1")
		}
		p.expect("..")
		length = max(p.integer(), 0)
		p.expect("]")
		p.expect("of")
	}
	t := p.declaredType()
	p.expect(":")
	if _, taken := p.names[p.text]; taken {
		p.fail("%.80s is declared twice", p.text)
	}
	name := p.name()
	annotations := p.annotations()
	t.introduced = slices.ContainsFunc(annotations, func(a Annotation) bool { return a.Name == "var_is_introduced" })

	var value Expr
	switch {
	case p.accept("="):
		value = p.expr(false)
		p.checkValue(name, t, value, isArray, length, line)
	case !t.isVar:
		p.unexpected(`"=" and the parameter's value`)
	case t.kind == Set:
		p.fail("set variables must be compiled to Booleans: flatten the model with minizinc -c --solver whittle")
	case isArray:
		value = p.unlistedArray(name, t, length)
	default:
		value = p.addVar(name, t)
	}
	if p.err != nil {
		return
	}
	p.names[name] = value
	for _, a := range annotations {
		if a.Name == "output_var" || a.Name == "output_array" {
			p.output(Output{Name: name, Values: p.elements(value), Bool: t.kind == Bool, Line: line}, isArray, a)
			break
		}
	}
}

func (p *parser) addVar(name string, t declaredType) Expr {
	p.Vars = append(p.Vars, Variable{name, t.domain, t.kind == Bool, t.introduced})
	return Expr{Var, int64(len(p.Vars) - 1)}
}

func (p *parser) unlistedArray(name string, t declaredType, length int64) Expr {
	if length > maxUnlisted-p.unlisted {
		p.fail("arrays without a list of elements may declare %d variables in all", maxUnlisted)
		return Expr{}
	}
	p.unlisted += length
	items := make([]Expr, length)
	for i := range items {
		items[i] = p.addVar(name[:min(len(name), 40)]+"["+strconv.Itoa(i+1)+"]", t)
	}
	return p.addArray(items)
}

// elements returns an array's items, or else the value alone.
func (p *parser) elements(e Expr) []Expr {
	if e.Kind == Array {
		return p.Arrays[e.N]
	}
	return []Expr{e}
}

// checkValue checks the value given to a name. The declared domain binds it too,
// which becomes a constraint.
func (p *parser) checkValue(name string, t declaredType, value Expr, isArray bool, length int64, line int) {
	items := p.elements(value)
	if isArray != (value.Kind == Array) {
		p.fail("the value of %.80s is not of its declared type", name)
	} else if int64(len(items)) != length {
		p.fail("%.80s is declared with %d elements but given %d", name, length, len(items))
	}
	bounded := t.kind == Int && !slices.Equal(t.domain, everything)
	var domain Expr
	if bounded {
		domain = p.addSet(t.domain)
	}
	for _, item := range items {
		kind := item.Kind
		if kind == Var && t.isVar {
			kind = Int
			if p.Vars[item.N].Bool {
				kind = Bool
			}
		}
		if kind != t.kind && (t.kind != Other || kind != Int && kind != Set) {
			p.fail("the value of %.80s is not of its declared type", name)
		}
		if bounded {
			p.Constraints = append(p.Constraints, Constraint{Name: "set_in", Args: []Expr{item, domain}, Line: line})
		}
	}
}

func (p *parser) output(out Output, isArray bool, a Annotation) {
	if slices.ContainsFunc(out.Values, func(e Expr) bool { return e.Kind == Other }) {
		p.fail("%.80s cannot be output: floats are not supported", out.Name)
	}
	if isArray {
		out.Dims = p.dimensions(a, len(out.Values))
		if out.Dims == nil {
			p.fail("output_array needs index ranges that fit the %d elements of %.80s", len(out.Values), out.Name)
		}
	}
	p.Outputs = append(p.Outputs, out)
}

// dimensions returns the index ranges in an output_array annotation, or nil unless they span length elements.
func (p *parser) dimensions(a Annotation, length int) []Range {
	if len(a.Args) != 1 || a.Args[0].Kind != Array {
		return nil
	}
	var dims []Range
	size := 1.0
	for _, e := range p.Arrays[a.Args[0].N] {
		if e.Kind != Set || len(p.Sets[e.N]) > 1 {
			return nil
		}
		r := Range{1, 0}
		if len(p.Sets[e.N]) == 1 {
			r = p.Sets[e.N][0]
		}
		dims = append(dims, r)
		size *= math.Max(float64(r.Hi)-float64(r.Lo)+1, 0)
	}
	if size != float64(length) {
		return nil
	}
	return dims
}
