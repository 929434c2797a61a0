// Package minizinc is Whittle's side of MiniZinc's solver interface: the
// protocol of the fzn verb, and the files that make the solver known.
package minizinc

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc"
	"github.com/whittle/whittle/search"
)

// Flags are MiniZinc's standard solver flags, but for the time limit.
type Flags struct {
	All, Intermediate   bool
	Free                bool
	Statistics, Verbose bool
	Limit               int64 // solutions, if positive
	Workers             int
	Seed                uint64
}

const (
	separator     = "----------\n"
	complete      = "==========\n"
	unsatisfiable = "=====UNSATISFIABLE=====\n"
	unknown       = "=====UNKNOWN=====\n"
)

// A session is one run of one model.
type session struct {
	Flags
	out, log io.Writer
	began    time.Time
	loading  time.Duration
	problem  *flatzinc.Problem
	solver   *search.Solver
	found    int64
	last     csp.Solution
}

// Solve reads the FlatZinc model called name and writes the answer to out. When
// ctx ends it writes what it has, which is no error.
func Solve(ctx context.Context, name string, input io.Reader, out, log io.Writer, flags Flags) error {
	s := &session{Flags: flags, out: out, log: log, began: time.Now()}
	loaded := make(chan error, 1)
	go func() { loaded <- s.load(ctx, input) }() // reading cannot be cancelled, only abandoned
	select {
	case <-ctx.Done():
		return s.print(unknown)
	case err := <-loaded:
		if err != nil && ctx.Err() != nil {
			return s.print(unknown)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, warning := range s.problem.Warnings {
		fmt.Fprintf(log, "whittle: warning: %s: %s\n", name, warning)
	}
	if s.Verbose {
		s.logf("loaded %d variables and %d constraints", len(s.problem.Model.Vars()), len(s.problem.Model.Constraints()))
	}

	if err := s.search(ctx); err != nil {
		return err
	}
	if err := s.solver.Err(); err != nil && ctx.Err() == nil {
		return err
	}
	s.logf("stopped after %d solutions and %d failures", s.found, s.solver.Stats().Failures)
	return s.print(s.status() + s.statistics())
}

func (s *session) load(ctx context.Context, input io.Reader) (err error) {
	s.problem, err = flatzinc.Read(input)
	if err != nil {
		return err
	}
	if s.problem.Objective == "" && s.limit() != 1 {
		s.problem.HideUnprinted()
	}
	options := s.problem.Options
	options.FreeSearch, options.Workers, options.Seed = s.Free, s.Workers, s.Seed
	if s.Free {
		options.Restarts = nil
	}
	if s.Verbose {
		options.Log = s.logStanding
	}
	s.solver, err = search.NewContext(ctx, s.problem.Model, options)
	s.loading = time.Since(s.began)
	return err
}

// print is unbuffered, since MiniZinc may kill its solver at any time.
func (s *session) print(text string) error {
	_, err := io.WriteString(s.out, text)
	return err
}

func (s *session) logf(format string, args ...any) {
	if s.Verbose {
		fmt.Fprintf(s.log, "%% %.3fs: %s\n", time.Since(s.began).Seconds(), fmt.Sprintf(format, args...))
	}
}

func (s *session) logStanding(now search.Standing) {
	text := "no solution"
	if now.Found {
		text = fmt.Sprint("objective ", now.Best)
	}
	if len(s.problem.Clipped) == 0 { // else the bound holds only for the values that were left
		text += fmt.Sprint(", bound ", now.Bound)
	}
	s.logf("%s (%s)", text, now.Strategy)
}

// limit returns the most solutions to look for, or 0 for all.
func (s *session) limit() int64 {
	switch {
	case s.problem.Objective != "":
		return 0
	case s.Limit == 0 && !s.All:
		return 1
	}
	return s.Limit
}

func (s *session) search(ctx context.Context) error {
	each := s.All || s.Intermediate || s.problem.Objective == ""
	for solution := range s.solver.Solutions(ctx) {
		s.found, s.last = s.found+1, solution
		if each {
			if err := s.print(s.problem.Format(solution) + separator); err != nil {
				return err
			}
		}
		if s.found == s.limit() {
			break
		}
	}
	if each || s.found == 0 {
		return nil
	}
	return s.print(s.problem.Format(s.last) + separator)
}

func (s *session) status() string {
	switch proved := s.solver.Complete() && s.standsDespiteClipping(); {
	case proved && s.found > 0:
		return complete
	case proved:
		return unsatisfiable
	case s.found == 0:
		return unknown
	}
	return ""
}

// standsDespiteClipping warns if a finished search proves nothing about the file.
func (s *session) standsDespiteClipping() bool {
	doubt := s.problem.Doubt(s.last)
	if doubt != nil {
		fmt.Fprintf(s.log, "whittle: warning: nothing is proved: %v; declare bounds within that range to get a verdict\n", doubt)
	}
	return doubt == nil
}

func (s *session) statistics() string {
	if !s.Statistics {
		return ""
	}
	var text strings.Builder
	stat := func(name, value string) { text.WriteString("%%%mzn-stat: " + name + "=" + value + "\n") }
	stats, model := s.solver.Stats(), s.problem.Model
	stat("initTime", fmt.Sprintf("%.6f", s.loading.Seconds()))
	stat("solveTime", fmt.Sprintf("%.6f", stats.Time.Seconds()))
	stat("solutions", fmt.Sprint(s.found))
	if s.problem.Objective != "" && s.found > 0 {
		stat("objective", fmt.Sprint(s.problem.Score(s.last)))
	}
	if s.problem.Objective != "" && len(s.problem.Clipped) == 0 {
		stat("objectiveBound", fmt.Sprint(s.solver.Standing().Bound))
	}
	stat("variables", fmt.Sprint(len(model.Vars())))
	stat("propagators", fmt.Sprint(len(model.Constraints())))
	stat("nodes", fmt.Sprint(stats.Nodes))
	stat("failures", fmt.Sprint(stats.Failures))
	stat("restarts", fmt.Sprint(stats.Restarts))
	stat("nogoods", fmt.Sprint(stats.Learnt))
	return text.String() + "%%%mzn-stat-end\n"
}
