// Package verb does the work of the command's verbs, a file for each. The main
// package turns the command line into a [Job] and hands it to one of them.
package verb

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/cmd/whittle/internal/terminal"
)

// A Job is one run of a verb on a problem.
type Job struct {
	Options
	Verb   string
	Kind   *problem.Kind
	Inputs []string

	Stdin          io.Reader
	Stdout, Stderr io.Writer

	spread
	source   input.Source
	colour   bool               // boards on stdout are in colour
	progress *terminal.Progress // nil unless stderr is a terminal

	methodColumns []string              // what tells the rows of a comparison apart
	takesTurns    bool                  // each puzzle has all the cores
	admit         func(input.Item) bool // if set, ends the input once the output has no more room

	mu     sync.Mutex // for status and stderr
	status ExitStatus
}

// Run runs a verb, once the job's exported fields are set. It returns what the
// verb does, but in place of nil any [ExitStatus] that the puzzles have earned.
func (j *Job) Run(ctx context.Context, verb func(context.Context, *Job) error) error {
	if j.Format == "pdf" && terminal.Is(j.Stdout) {
		return errBinaryOnTerminal
	}
	if len(j.Inputs) == 0 {
		j.Inputs = []string{"-"}
	}
	if j.Workers == 0 {
		j.Workers = 1
		if j.Algorithm.IsAuto() {
			j.Workers = runtime.GOMAXPROCS(0)
		}
	}
	j.source = input.Source{Kind: j.Kind, Settings: j.Settings, Arguments: j.Inputs, Stdin: j.Stdin, Note: j.note, KeepNotes: j.Format == "json"}
	j.colour = j.Format == "text" && terminal.WantsColour(j.Stdout)
	if terminal.ShowsProgress(j.Stderr) {
		j.progress = terminal.StartProgress(j.Stderr, j.countOwnPuzzles)
		j.Stdout, j.Stderr = j.progress.Share(j.Stdout), j.progress.Share(j.Stderr)
	}
	defer j.progress.Stop()
	if err := j.runSpread(ctx, verb); err != nil || j.status == ExitAnswered {
		return err
	}
	return j.status
}

// needTutored refuses a problem that has no hints, grades or generator.
func (j *Job) needTutored() error {
	if tutored := func(k *problem.Kind) bool { return k.NewGenerator != nil }; !tutored(j.Kind) {
		return fmt.Errorf("%s works on %s, not on %s", j.Verb, problem.Names(tutored), j.Kind.Name)
	}
	return nil
}

// fail records what one puzzle means for the exit status.
func (j *Job) fail(status ExitStatus) {
	if status != ExitAnswered {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.status = j.status.worse(status)
	}
}

// note writes a line to standard error.
func (j *Job) note(format string, args ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	fmt.Fprintf(j.Stderr, "whittle: %s\n", draw.Plain(fmt.Sprintf(format, args...)))
}
