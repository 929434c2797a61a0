package model

// Turning terms into expressions, and finding what is wrong with them.

import (
	"slices"
	"strconv"
)

const (
	mixedKinds  = "names and numbers cannot be compared, or share a list"
	notDeclared = "is not declared as a variable, a value or data"
)

// expr checks a term that stands for one value, of any kind.
func (rd *reader) expr(t *term) *expr {
	rd.step(1, t.token)
	return rd.checked(rd.unchecked(t), t.token)
}

// folds reports whether what has no variable is worked out as it is read. A text without data
// keeps its form, since counts are cut into shards by that.
func (rd *reader) folds() bool { return len(rd.data)+len(rd.bindings) > 0 }

// checked holds an expression to the limits, and works it out if it can.
func (rd *reader) checked(e *expr, at token) *expr {
	switch {
	case e.magnitude > maxTotal:
		at.fail("the numbers here may grow beyond the limit of 2^59")
	case e.depth > maxDepth:
		at.fail(tooDeep, maxDepth)
	case e.nodes > maxNodes:
		at.fail(tooLarge, maxNodes)
	case e.isGround && !e.isConstant() && rd.folds():
		if n, defined := e.value(nil); defined {
			return newConstant(n, e.kind)
		}
	}
	return e
}

func (rd *reader) unchecked(t *term) *expr {
	switch t.shape {
	case atom:
		return rd.atom(t)
	case indexing:
		return rd.scalar(rd.index(t), t.token)
	case brackets, bars:
		if len(t.operands) != 1 || t.operands[0].shape == comprehension {
			t.fail(`a list belongs before or after "in", or in a function, and other brackets hold one thing`)
		}
		if t.shape == bars {
			return newAbsolute(rd.number(t.operands[0]))
		}
		return rd.expr(t.operands[0])
	case call:
		return rd.call(t)
	case powerOf:
		return rd.power(t)
	case multiplied:
		return rd.product(t)
	case signed, added:
		return rd.sum(t)
	case compared:
		return rd.comparison(t)
	case denied:
		return newCondition(negation, rd.condition(t.operands[0]))
	case conjoined:
		return rd.join(all, t.operands)
	case disjoined:
		return rd.join(some, t.operands)
	case implied:
		return rd.join(some, []*term{{token: t.token, shape: denied, operands: t.operands[:1]}, t.operands[1]})
	case equivalent:
		return newCondition(isZero, newDifference(rd.condition(t.operands[0]), rd.condition(t.operands[1]), 0))
	}
	t.fail(`a range belongs after "in", or in an array's brackets as in x[1..4]`)
	return nil
}

func (rd *reader) atom(t *term) *expr {
	switch {
	case t.isNumber():
		n, _ := strconv.ParseInt(t.text, 10, 64) // too large, it is the largest, which is past the limit
		return newConstant(n, number)
	case t.isDots():
		t.fail("dots stand in a list, as in 1, …, 9")
	case t.isTruth() && rd.names[t.text] == nil:
		if t.isWord("true") {
			return newConstant(1, truth)
		}
		return newConstant(0, truth)
	}
	return rd.scalar(rd.lookUp(t), t.token)
}

func (rd *reader) number(t *term) *expr { return asNumber(rd.expr(t), t.start()) }

func asNumber(e *expr, at token) *expr {
	if e.kind == named {
		at.fail("%v stands for a name, not a number", at)
	}
	return e
}

func (rd *reader) condition(t *term) *expr { return asCondition(rd.expr(t), t.start()) }

func asCondition(e *expr, at token) *expr {
	isBit := e.kind == number && (e.operation == variable || e.operation == element) && e.lo >= 0 && e.hi <= 1
	switch {
	case e.operation >= isZero:
		return e
	case e.kind != truth && !isBit:
		at.fail("this is a value, not a condition: compare it with something")
	}
	return newCondition(isZero, newSum([]int64{1}, []*expr{e}, -1))
}

// alike checks values that are all numbers, or all names. Each was used at a token.
func (rd *reader) alike(values []value, at func(i int) token) []*expr {
	exprs := make([]*expr, len(values))
	for i, v := range values {
		exprs[i] = rd.scalar(v, at(i))
		if (exprs[i].kind == named) != (exprs[0].kind == named) {
			rd.checkTaken(exprs[0], values[i:i+1])
			rd.checkTaken(exprs[i], values[:1])
			at(i).fail(mixedKinds)
		}
	}
	if i := slices.IndexFunc(exprs, func(e *expr) bool { return !e.isGround }); i >= 0 {
		rd.checkTaken(exprs[i], values)
	}
	return exprs
}

func (rd *reader) sum(t *term) *expr {
	signs := append([]token{{}}, t.operators...)
	if t.shape == signed {
		signs = []token{t.token}
	}
	coefs, operands := make([]int64, len(signs)), make([]*expr, len(signs))
	for i, sign := range signs {
		coefs[i], operands[i] = 1, rd.number(t.operands[i])
		if sign.mark == "-" {
			coefs[i] = -1
		}
	}
	return newSum(coefs, operands, 0)
}

func (rd *reader) product(t *term) *expr {
	t.checkFactors()
	e := rd.number(t.operands[0])
	for i, op := range t.operators {
		operand := rd.number(t.operands[i+1])
		rd.revise(op.mark != "*" && min(e.lo, operand.lo) < 0)
		switch op.mark {
		case "*":
			e = newProduct(e, operand)
		case "/":
			e = newQuotient(e, operand)
		default:
			e = newRemainder(e, operand)
		}
		e = rd.checked(e, op)
	}
	return e
}

func (rd *reader) power(t *term) *expr {
	base, exponent := rd.number(t.operands[0]), rd.whole(t.operands[1])
	if exponent < 0 || exponent > maxNesting {
		t.fail("a power takes an exponent from 0 to %d", maxNesting)
	}
	rd.step(exponent, t.token)
	power := newConstant(1, number)
	for i := range exponent {
		if i == 0 {
			power = base
		} else {
			power = rd.checked(newProduct(power, base), t.token)
		}
	}
	return power
}

// join makes conditions one. Data that decides it stops the reading, so that
// "i < n and x[i+1] > 0" has no index out of range.
func (rd *reader) join(op operation, terms []*term) *expr {
	var parts []*expr
	for _, t := range terms {
		switch e := rd.condition(t); {
		case !e.isGround || !rd.folds():
			parts = append(parts, e)
		case e.holds(nil) == (op == some):
			return e
		}
	}
	return joined(op, parts)
}

func joined(op operation, parts []*expr) *expr {
	if len(parts) == 1 {
		return parts[0]
	}
	return newCondition(op, parts...)
}

// comparison takes a run such as A < B <= C.
func (rd *reader) comparison(t *term) *expr {
	if t.isMembership() {
		return rd.eachIn(t.operands[:1], t.token, t.operands[1:])
	}
	for _, op := range t.operators {
		switch {
		case op.isIn():
			op.fail(`%v cannot be chained with a comparison: join them with "and"`, op)
		case op.mark == "!=" && len(t.operators) > 1:
			op.fail(`%v cannot be chained: use "and", or alldifferent(...)`, op)
		}
	}
	values := make([]value, len(t.operands))
	for i, operand := range t.operands {
		if operand.isName() && !operand.isTruth() || operand.shape == indexing {
			values[i] = rd.value(operand)
		} else {
			values[i] = value{expr: rd.expr(operand)}
		}
	}
	operands := rd.alike(values, func(i int) token { return t.operands[i].start() })
	parts := make([]*expr, len(t.operators))
	for i, op := range t.operators {
		a, b := operands[i], operands[i+1]
		if isOrder := op.mark != "==" && op.mark != "!="; isOrder && a.kind == named && !rd.isOrdered(a, b) {
			op.fail("these names have no order: one list must have them all, in the order in which they first appear")
		}
		checkSides(op, t.operands[i:i+2])
		next := t.operands[i+1]
		isArrow := op.text == "<" && next.shape == signed && !next.spaced && next.operands[0].start().spaced
		if isArrow && a.lo == 0 && a.hi == 1 && b.lo == -1 && b.hi == 0 {
			op.fail(`"<-" is no operator: write "B -> A" for an implication, or "A < -B"`)
		}
		if op.mark[0] == '>' {
			a, b = b, a
		}
		switch op.mark {
		case "==":
			parts[i] = newCondition(isZero, newDifference(a, b, 0))
		case "!=":
			parts[i] = newCondition(notZero, newDifference(a, b, 0))
		case "<", ">":
			parts[i] = newCondition(atMostZero, newDifference(a, b, 1))
		default:
			parts[i] = newCondition(atMostZero, newDifference(a, b, 0))
		}
		rd.checked(parts[i].operands[0], op)
	}
	return joined(all, parts)
}
