// Package csp says what a problem is: its variables, their domains, and the
// constraints between them. It solves nothing; package search does that.
//
// A [Model] makes variables and collects constraints:
//
//	m := csp.NewModel()
//	x := m.IntVar("x", csp.Range(1, 9))
//	y := m.IntVar("y", csp.Values(2, 4, 8))
//	m.Add(csp.Less(x, y), csp.Sum(x, y).Eq(9))
//
// A [Var] is a small value. [Var.Plus] and [Var.Neg] give views of it, which
// cost nothing, and [Var.Eq] and its siblings give a [Literal], the simplest
// constraint. [TypedVar] ranges over any comparable Go type. [Func] turns a Go
// function into a constraint, and so does any type that implements [Constraint].
//
// Modelling calls return no errors. The model keeps its first mistake, and
// [Model.Err] and every solver report it.
package csp
