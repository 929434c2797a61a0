package verb

import (
	"context"
	"errors"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/search"
	"github.com/whittle/whittle/search/local"
)

// An outcome is what a verb found out about one puzzle.
type outcome struct {
	name     string
	puzzle   problem.Puzzle
	status   search.Status
	complete bool
	stopped  string // why the work ended early
	invalid  error

	answers    []problem.Answer // found and not yet printed
	count      int64
	goal       string // the objective in words, if there is one
	objective  int64
	rating     deduce.Rating
	conflict   []string       // why there is no solution
	clashing   []problem.Fact // the clues among those
	clashCells []int          // and the cells of any lines and dots
	notMinimal bool           // some of the conflict may not be needed
	announced  bool           // the verdict has been printed
	candidates *candidates
	notes      []string // of the reader
	work       search.Stats

	method *method // of a comparison
	ratio  float64 // of nodes to plain backtracking's; 0 if unknown
}

// A stop is a way for work to end early, and its name in a result.
type stop struct {
	err  error
	name string
}

var stops = []stop{
	{context.DeadlineExceeded, "timed out"},
	{context.Canceled, "interrupted"},
	{search.ErrNodeLimit, "node limit reached"},
	{search.ErrStopped, "step limit reached"},
	{local.ErrGaveUp, "gave up"},
	{deduce.ErrGaveUp, "gave up"},
}

// fail records an error from the work on the puzzle, if there was one.
func (o *outcome) fail(err error) {
	if err == nil {
		return
	}
	o.complete = false
	for _, s := range stops {
		if errors.Is(err, s.err) {
			o.stopped = s.name
			return
		}
	}
	switch {
	case errors.Is(err, deduce.ErrNoSolution):
		o.status, o.complete = search.None, true
	case errors.Is(err, deduce.ErrMultipleSolutions):
		o.status = search.Multiple
	default:
		o.invalid = &problem.Error{Name: o.name, Err: withAdvice(err)}
	}
}

// settle sets the status from the count, after a search that ended with err.
func (o *outcome) settle(err error) {
	switch {
	case o.count > 0 && o.goal != "":
		o.status = search.Optimal
	case o.count > 0:
		o.status = search.Solved
	case err == nil:
		o.status = search.None
	}
}

func (o *outcome) addWork(s search.Stats) {
	o.work.Nodes += s.Nodes
	o.work.Checks += s.Checks
	o.work.Failures += s.Failures
	o.work.Time += s.Time
}

func (o *outcome) statusName() string {
	if o.invalid != nil {
		return "invalid"
	}
	return o.status.String()
}

// exitStatus says what the outcome means for the program. Where the count is the
// answer, none is not a "no".
func (o *outcome) exitStatus(counting bool) ExitStatus {
	switch {
	case o.invalid != nil:
		return ExitBad
	case o.stopped != "":
		return ExitStopped
	case !counting && (o.status == search.None || o.status == search.Multiple):
		return ExitNo
	}
	return ExitAnswered
}

// record passes an outcome on to the exit status and, if it is invalid, to standard error.
func (j *Job) record(o *outcome) {
	if o.invalid != nil {
		j.note("%v", o.invalid)
	}
	j.fail(o.exitStatus(j.Verb == "count" || j.Verb == "compare" || o.hasCandidates()))
}
