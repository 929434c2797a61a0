package model

// Declaring variables and arrays.

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/scan"
)

// An awaited variable is listed under "Variables", which has kept its place.
type awaited struct {
	position int
	at       token
}

// declareAll takes the declarations, and returns the constraints and the objective.
func (rd *reader) declareAll(trees []tree) (rest []tree) {
	isArray := map[string]bool{}
	for _, t := range trees {
		subjects, _, _ := splitAtIn(t.terms)
		for _, subject := range subjects {
			isArray[subject.text] = isArray[subject.text] || subject.shape == indexing && len(t.clauses) == 0
		}
	}
	for _, t := range trees {
		switch {
		case t.let != nil:
		case t.listsVariables:
			rd.await(t.terms)
		case t.objective() != "":
			rest = append(rest, t)
		case len(t.clauses) > 0:
			t.checkCommas()
			if !rd.declareByLoop(t, isArray) {
				rest = append(rest, t)
			}
		default:
			t.checkCommas()
			t.terms = rd.declareAmong(t)
			if len(t.terms) > 0 {
				rest = append(rest, t)
			}
		}
	}
	for _, v := range rd.Variables {
		if missing, ok := rd.awaited[v.Name]; ok {
			missing.at.fail(`%q is listed, but has no values: write "%s in 1..4"`, v.Name, v.Name)
		}
	}
	for _, t := range rest {
		if rd.isVariable(t.label.text) && rd.names[t.label.text].hi <= 1 && rd.names[t.label.text].kind != named {
			t.label.fail(`%v may be a label or a condition: write "%s -> …", or use another label`, t.label, t.label.text)
		}
	}
	if len(rd.Variables) == 0 {
		first := token{line: 1, column: 1}
		if len(rest) > 0 {
			first = rest[0].tokens[0]
		}
		first.fail(`there is no variable: declare some on a line of their own, as in "A, B in 1..4" or "x[1..n] in 1..4"`)
	}
	for i, v := range rd.Variables {
		if v.kind == named {
			rd.Variables[i].labels = &rd.labels
		}
	}
	return rest
}

// declareAmong takes a statement's declarations, and returns its other terms.
func (rd *reader) declareAmong(t tree) (others []*term) {
	width := len(t.terms)
	if !slices.ContainsFunc(t.terms, func(t *term) bool { return !t.isCondition() }) { // as in "A in 1..3, B in {2, 5}"
		width = 1
	}
	for part := range slices.Chunk(t.terms, width) {
		if subjects, in, values := splitAtIn(part); in.mark == "∈" && slices.ContainsFunc(subjects, rd.isNew) {
			rd.declare(subjects, values)
		} else {
			others = append(others, part...)
		}
	}
	return others
}

// declareByLoop takes "for i in 1..n: q[i] in 1..i" where no other line declares q, and reports whether it did.
func (rd *reader) declareByLoop(t tree, isArray map[string]bool) bool {
	subjects, in, values := splitAtIn(t.terms)
	if in.mark != "∈" || len(subjects) != 1 || subjects[0].shape != indexing || isArray[subjects[0].text] || rd.isKnown(subjects[0].token) {
		return false
	}
	isAllNew := true
	rd.loop(t.clauses, t.terms, true, func() {
		cells := rd.leaves(subjects)
		fresh := slices.DeleteFunc(slices.Clone(cells), func(cell value) bool { return rd.isVariable(cell.name) })
		isAllNew = isAllNew && len(fresh) == len(cells)
		if len(fresh) > 0 {
			domain, k := rd.domain(values)
			rd.declareEach(fresh, subjects[0], domain, k)
		}
	})
	return isAllNew
}

// isNew reports whether what stands before an "in" names variables that are yet to be declared.
func (rd *reader) isNew(t *term) bool {
	if !t.isName() && t.shape != indexing {
		return false
	}
	v, isData := rd.data[t.asIndexing().text]
	if !isData {
		return t.shape == indexing || !rd.isVariable(t.text)
	}
	if v.form == single {
		t.fail("%v has a let, so it cannot be a variable too", t.token)
	}
	for v.form == list && len(v.items) > 0 {
		v = v.items[0]
	}
	return t.isName() && v.form == symbol && !rd.isVariable(v.name)
}

func (rd *reader) await(terms []*term) {
	for _, name := range rd.leaves(terms) {
		if _, isRepeat := rd.awaited[name.name]; name.form != symbol || isRepeat {
			name.source.start().fail("a new variable's name should stand here")
		}
		if !rd.isVariable(name.name) {
			rd.awaited[name.name] = awaited{len(rd.Variables), name.source.token}
			rd.Variables = append(rd.Variables, Variable{Name: name.name})
		}
	}
}

// typeWord matches what people write for a kind of value, which would otherwise pass for one value's name.
var typeWord = scan.Pattern(`^(?i:bool(ean)?s?|int(eger)?s?|digits|numbers|naturals|colou?rs|domain)$|^[ℕℤ𝔹]$`)

func (rd *reader) declare(subjects, typed []*term) {
	if only := typed[0]; len(typed) == 1 && only.isName() && only.quote == 0 && !rd.isKnown(only.token) {
		if typeWord().MatchString(only.text) || len(subjects) > 1 || subjects[0].shape == indexing {
			only.fail(`%v is no list: give the values, as in 1..9 or {true, false}, or name them with "let %s = …"; one value alone is written {%[2]s}`, only.token, only.text)
		}
		rd.note(int(only.line), "%v has no let, so it is read as the name of one value", only.token)
	}
	domain, k := rd.domain(typed)
	for i := 0; i < len(subjects); i++ {
		t := subjects[i]
		switch _, isData := rd.data[t.text]; {
		case t.shape == indexing && !isData && slices.ContainsFunc(t.operands, func(index *term) bool { return rd.value(index).isList() }):
			rd.declareArray(t, domain, k)
		case t.isDots():
			rd.declareEach(rd.between(subjects[:i], t, subjects[i+1:]), t, domain, k)
		case t.isName() || t.shape == indexing:
			rd.declareEach(rd.leaves(subjects[i:i+1]), t, domain, k)
		default:
			t.start().fail(notAName)
		}
	}
	rd.spend(min(len(subjects), maxNodes/len(unwrap(typed))+1)*len(unwrap(typed)), subjects[0].token)
}

const notAName = "a variable's name should stand here; one with spaces or signs needs quotes"

func (rd *reader) declareEach(names []value, t *term, domain csp.Domain, k kind) {
	for _, name := range names {
		if name.form != symbol {
			t.start().fail(notAName)
		}
		at := t.as(nameMark, name.name)
		if rd.names[name.name] == nil {
			rd.noteNamesake(at)
		}
		rd.newVariable(at, domain, k)
	}
}

func (rd *reader) declareArray(t *term, domain csp.Domain, k kind) {
	if rd.names[t.text] != nil {
		t.fail("%v names something else already", t.token)
	}
	axes := rd.axes(t)
	array := Array{Name: t.text, First: len(rd.Variables)}
	for _, a := range axes {
		array.Axes = append(array.Axes, a.keys)
	}
	var cells func(keys []string) value
	cells = func(keys []string) value {
		if len(keys) == len(axes) {
			name := cellName(t.text, keys)
			delete(rd.awaited, name) // an array's variables lie together
			rd.newVariable(t.as(nameMark, name), domain, k)
			return value{form: symbol, name: name, source: t}
		}
		row := value{form: list, axis: axes[len(keys)], source: t}
		for _, key := range row.axis.keys {
			row.items = append(row.items, cells(append(keys, key)))
		}
		return row
	}
	rd.data[t.text], rd.Arrays = cells(nil), append(rd.Arrays, array)
}

func (rd *reader) newVariable(name token, domain csp.Domain, k kind) {
	rd.tick()
	switch known := rd.names[name.text]; {
	case rd.isVariable(name.text):
		name.fail("%v is declared twice", name)
	case known != nil && rd.isTaken[int(known.constant)]:
		name.fail("%v cannot name both a variable and a value", name)
	case len(rd.Variables) == maxVariables:
		name.fail(tooMany, maxVariables)
	}
	if k == named {
		rd.step(domain.Size(), name) // the model lists each variable's names
	}
	place, isAwaited := rd.awaited[name.text]
	if !isAwaited {
		place.position, rd.Variables = len(rd.Variables), append(rd.Variables, Variable{})
	}
	delete(rd.awaited, name.text)
	e := newExpr(variable).within(int64(domain.Min()), int64(domain.Max()))
	e.kind, e.constant, e.set, e.isGround = k, int64(place.position), domain, false
	rd.names[name.text], rd.Variables[place.position] = e, Variable{Name: name.text, Domain: domain, kind: k}
}
