package search

// The values that occur in some solution. Every solution found vouches for one value of each
// variable, so each further search asks for a value that none has shown yet, and aims at such
// values for the other variables too. That takes at most one search for each value that occurs
// and for each gap between them, and far fewer as a rule.

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/packed"
)

// Candidates returns, for each of vars, the values that it has in at least one solution. They
// are all empty if there is no solution. It ignores the objective. If it is cut short it returns
// the error with the values found so far.
//
// It searches many times. [Options.NodeLimit] bounds each search, and [Solver.Stats] tells of the last.
func (s *Solver) Candidates(ctx context.Context, vars []csp.Var, assume ...csp.Literal) ([]csp.Domain, error) {
	c := candidates{Solver: s, vars: vars, found: make([]csp.Domain, len(vars)), open: make([]int64, len(vars))}
	for i, x := range vars {
		c.open[i] = int64(x.Domain().Min())
	}
	first, err := s.check(ctx, assume, s.walkAll) // vars may be auxiliary
	witnesses := map[Status]int{Solved: 1, Unique: 1, Multiple: 2}[first.Status]
	for _, solution := range []csp.Solution{first.Solution, first.Other}[:witnesses] {
		if slices.Contains(solution.Values(vars), csp.NoValue) {
			return c.found, errors.New("candidates were asked for a variable that is not the model's")
		}
		c.note(solution)
	}
	if err != nil || first.Status != Multiple {
		return c.found, err
	}
	c.keeps, c.freshCost = s.options.Incremental || s.keepingPays(), s.cost()
	defer func() { s.kept.Aim = nil }()
	c.assume, c.known = slices.Clone(assume), slices.Clone(assume)
	for i, x := range vars {
		for lo, hi, ok := c.gap(i); ok; lo, hi, ok = c.gap(i) {
			exists, err := c.seek(ctx, x, lo, hi)
			if err != nil {
				return c.found, err
			}
			if !exists {
				c.open[i], c.known = int64(hi)+1, append(c.known, excluding(x, lo, hi, c.found[i])...)
			}
		}
	}
	return c.found, nil
}

type candidates struct {
	*Solver
	vars           []csp.Var
	found          []csp.Domain
	open           []int64 // by variable: the values below it are settled
	keeps          bool    // the kept search is asked first
	rest, lastRest int64   // questions that it sits out after a dear search; more after each
	aim            []csp.Literal
	assume         []csp.Literal
	known          []csp.Literal // those and what has been proved, which spares a fresh search the proof
	freshCost      int64         // of the last fresh search that found a solution
}

// cost guesses at the time that the last search took, in nodes.
func (s *Solver) cost() int64 {
	const nodesPerFailure = 30
	return s.run.Stats.Nodes + nodesPerFailure*s.run.Stats.Failures
}

// keepingPays judges by the search just made. The packed engine answers each question many
// times sooner, so it is left only if solutions lie deep, where one that is aimed shows many values.
func (s *Solver) keepingPays() bool {
	const deep = 64 // decisions
	stats := s.Stats()
	return s.options.mayKeep() && (stats.Nodes-2*stats.Failures > deep || !packed.Fits(s.problem, s.run.Options))
}

// excluding returns a literal that keeps x out of a gap in its values, if one can.
func excluding(x csp.Var, lo, hi int, values csp.Domain) []csp.Literal {
	switch {
	case hi < values.Min():
		return []csp.Literal{x.Ge(hi + 1)}
	case lo > values.Max():
		return []csp.Literal{x.Le(lo - 1)}
	case lo == hi:
		return []csp.Literal{x.Ne(lo)}
	}
	return nil
}

func (c *candidates) note(solution csp.Solution) bool {
	c.aim = c.aim[:0]
	for i, x := range c.vars {
		if value := solution.Value(x); !c.found[i].Contains(value) {
			c.found[i] = csp.Union(c.found[i], csp.Values(value))
		}
	}
	return true
}

// unseen returns a hint towards the values that are still in doubt.
func (c *candidates) unseen() []csp.Literal {
	const fewGaps = 4
	if len(c.aim) > 0 {
		return c.aim
	}
	for i, x := range c.vars {
		from := c.open[i]
		for range fewGaps {
			lo, hi, ok := firstGap(c.found[i], from, x.Domain().Max())
			if !ok {
				break
			}
			c.aim, from = append(c.aim, x.Ge(lo), x.Le(hi)), int64(hi)+1
		}
	}
	return c.aim
}

func (c *candidates) gap(i int) (lo, hi int, ok bool) {
	return firstGap(c.found[i], c.open[i], c.vars[i].Domain().Max())
}

// seek notes a solution in which x is within lo..hi, and reports whether there is one. The kept
// search goes first, but leaves a hard question to the other engines, which may suit it far better.
func (c *candidates) seek(ctx context.Context, x csp.Var, lo, hi int) (bool, error) {
	ask := func(assume []csp.Literal, limit int64, list lister) (bool, error) {
		err := c.explore(ctx, walk.Query{Assume: append(assume, x.Ge(lo), x.Le(hi)), Limit: limit, Yield: c.note}, list)
		return c.run.Stats.Solutions > 0, err
	}
	c.rest--
	if c.keeps && c.rest < 0 {
		c.kept.Aim = c.unseen()
		if c.options.Incremental {
			return ask(c.assume, 1, c.walkAll)
		}
		exists, err := ask(c.assume, 1, c.walkKeptBriefly)
		gaveUp := errors.Is(err, ErrNodeLimit)
		if gaveUp || c.cost() > 3*c.freshCost {
			c.lastRest = 2*c.lastRest + 1
			c.rest = c.lastRest
		} else if exists {
			c.lastRest /= 2
		}
		if !gaveUp {
			return exists, err
		}
	}
	exists, err := ask(c.known, 2, c.walkAll) // a second solution costs far less than starting again
	if exists {
		c.freshCost = c.cost()
	}
	return exists, err
}

func (c *candidates) walkKeptBriefly(ctx context.Context) {
	defer func() { c.run.Options.NodeLimit = c.options.NodeLimit }()
	patience := 500 + 4*int64(len(c.problem.Vars)) + c.freshCost/64
	c.run.Options.NodeLimit = min(patience, cmp.Or(c.options.NodeLimit, math.MaxInt64))
	c.walk(ctx, c.kept)
}

// firstGap returns the first run of integers within from..last that d lacks.
func firstGap(d csp.Domain, from int64, last int) (lo, hi int, ok bool) {
	for first, end := range d.Ranges() {
		if from < int64(first) {
			return int(from), first - 1, true
		}
		from = max(from, int64(end)+1)
	}
	return int(from), last, from <= int64(last)
}
