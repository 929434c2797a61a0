// Package flatten writes a model as FlatZinc, in the standard builtins alone, which every solver knows.
//
// kinds.go says what each constraint needs, as conditions on sums. Every variable that is added
// on the way has one value in each solution, so none is gained or lost, also under a negation.
package flatten

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

const (
	maxBytes     = 128 << 20
	maxTabulated = 1 << 20 // combinations of values that a function is tried on
)

// A writer gathers the parts of a file, which FlatZinc wants in this order.
type writer struct {
	parameters, variables, constraints, goal bytes.Buffer

	stop     *atomic.Bool
	values   []sum // by variable of the model
	taken    map[string]int
	defined  map[string]string // the names of what has been added, by definition
	truths   map[csp.Constraint]boolean
	required map[csp.Constraint]bool
}

// A refusal unwinds the writer, as a panic that [Write] ends.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// Write writes nothing unless it can state all of the model.
func Write(ctx context.Context, out io.Writer, m *csp.Model) (err error) {
	p, err := snapshot.Take(m)
	if err != nil {
		return err
	}
	stop, release := cancel.Watch(ctx)
	defer release()
	var current csp.Constraint
	defer func() {
		cause := recover()
		r, refused := cause.(refusal)
		switch {
		case refused && ctx.Err() != nil:
			err = cancel.Why(ctx)
		case refused && current != nil:
			err = fmt.Errorf("constraint %s: %w", csp.Describe(current), r.error)
		case refused:
			err = r.error
		case cause != nil:
			panic(cause)
		}
	}()
	w := &writer{stop: stop, taken: reserved(), defined: map[string]string{}, truths: map[csp.Constraint]boolean{}, required: map[csp.Constraint]bool{}}
	w.declareAll(&p)
	for _, current = range p.Constraints {
		w.require(current)
	}
	current = nil
	w.aim(&p)
	_, err = io.Copy(out, io.MultiReader(&w.parameters, &w.variables, &w.constraints, &w.goal))
	return err
}

func (w *writer) heedStop() {
	if cancel.Stopped(w.stop) {
		panic(refusal{cancel.Err})
	}
}

func (w *writer) print(part *bytes.Buffer, format string, args ...any) {
	w.heedStop()
	fmt.Fprintf(part, format, args...)
	if w.parameters.Len()+w.variables.Len()+w.constraints.Len() > maxBytes {
		refuse("the FlatZinc would be larger than %d MiB", maxBytes>>20)
	}
}

// isBuiltIn reports whether c is a pointer that package csp made, and so can be a key.
func isBuiltIn(c csp.Constraint) bool {
	_, ok := c.(interface{ Spec() spec.Spec })
	return ok
}

// require makes c hold.
func (w *writer) require(c csp.Constraint) {
	if isBuiltIn(c) {
		if w.required[c] {
			return
		}
		w.required[c] = true
	}
	if spec.IsNamed(c) {
		w.print(&w.constraints, "%% %s\n", asComment(csp.Describe(c)))
	}
	if and, ok := spec.Of(c).(spec.Logic); ok && and.Connective == spec.And {
		for _, part := range and.Parts {
			w.require(part.(csp.Constraint))
		}
		return
	}
	(&statement{writer: w, isRequired: true}).state(c)
}

// truthOf returns a Boolean that is true exactly when c holds.
func (w *writer) truthOf(c csp.Constraint) boolean {
	if isBuiltIn(c) {
		if known, ok := w.truths[c]; ok {
			return known
		}
	}
	s := &statement{writer: w}
	s.state(c)
	truth := w.allOf(s.needs...)
	if isBuiltIn(c) {
		w.truths[c] = truth
	}
	return truth
}

// A statement is one constraint being written: outright, or else as the conditions of its truth.
type statement struct {
	*writer
	isRequired bool
	needs      []condition
}

// need says that the constraint holds only if the conditions do. It holds if all that it needs do.
func (s *statement) need(conditions ...condition) {
	for _, c := range conditions {
		if s.isRequired {
			c.require(s.writer)
		} else {
			s.needs = append(s.needs, c.truth(s.writer))
		}
	}
}

// within needs x in lo..hi, and returns what then equals x and is never outside.
func (s *statement) within(x sum, lo, hi int64) sum {
	s.need(x.atLeast(constant(lo)), x.atMost(constant(hi)))
	if s.isRequired && !x.isConstant() && lo <= hi {
		return x
	}
	return s.clamped(x, lo, hi)
}

// aim writes the solve item. FlatZinc has one objective, so each of several outweighs all that follow it.
func (w *writer) aim(p *snapshot.Problem) {
	if len(p.Costs) == 0 {
		w.print(&w.goal, "solve satisfy;\n")
		return
	}
	var total sum
	for _, c := range p.Costs {
		cost := weighted(c.Coefs, w.sumsOf(c.Vars)).plus(constant(c.Constant))
		lo, hi := cost.bounds()
		carry, scaled := bits.Mul64(uint64(total.reach()), uint64(max(hi-lo, 0)+1))
		if len(p.Costs) > 1 && (carry != 0 || scaled >= 1<<60 || cost.reach() >= 1<<60) {
			refuse("FlatZinc has one objective, and the sums are too large to be weighed into one")
		}
		total = total.times(hi - lo + 1).plus(cost)
	}
	goal := "minimize"
	if _, maximize := p.Model.Objectives(); maximize {
		goal, total = "maximize", total.times(-1)
	}
	name, isVariable := total.asVariable()
	if !isVariable {
		name = w.identifier("objective")
		w.declareOutput(name, total)
	}
	w.print(&w.goal, "solve %s %s;\n", goal, name)
}

// tabulate states a Go function as the table of the values on which it holds.
func (s *statement) tabulate(c csp.Constraint) {
	scope, size := c.Scope(), int64(1)
	var vars []csp.Var // one view of each variable
	places := make([]int, len(scope))
	for i, x := range scope {
		places[i] = slices.IndexFunc(vars, func(y csp.Var) bool { return x.Index() == y.Index() })
		if places[i] < 0 {
			negated, offset := x.View()
			x = x.Plus(-offset)
			if negated {
				x = x.Neg()
			}
			places[i], vars, size = len(vars), append(vars, x), size*x.Domain().Size()
		}
		if size > maxTabulated {
			refuse("a Go function becomes a table, and %s has more than %d combinations of values", csp.Describe(c), maxTabulated)
		}
	}
	var rows [][]int
	row, values := make([]int, len(vars)), make([]int, len(scope))
	var extend func(place int)
	extend = func(place int) {
		if place < len(vars) {
			for row[place] = range vars[place].Domain().All() {
				extend(place + 1)
			}
			return
		}
		for i, x := range scope {
			values[i] = snapshot.Through(x, row[places[i]])
		}
		s.heedStop()
		if c.Holds(values) {
			rows = append(rows, slices.Clone(row))
		}
	}
	extend(0)
	s.table(s.sumsOf(vars), rows)
}
