// Package verb does the work of the command's verbs, a file for each. The main
// package turns the command line into a [Job] and hands it to one of them.
package verb

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/cmd/whittle/internal/terminal"
	"github.com/whittle/whittle/search"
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

	methodColumns []string // what tells the rows of a comparison apart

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

// limited returns ctx under the timeout, and what releases it.
func (j *Job) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if j.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, j.Timeout)
}

// answerEach runs a verb that has one outcome for each puzzle. newAnswer is
// called once for each goroutine, so what it returns may keep a solver.
func (j *Job) answerEach(ctx context.Context, newAnswer func(cores int) answerFunc) error {
	if err := j.printHeader(); err != nil {
		return err
	}
	return j.eachPuzzle(ctx, func(cores int) batch.Worker[input.Item] {
		answer, p := newAnswer(cores), &printer{Job: j}
		return func(ctx context.Context, it input.Item, out io.Writer) {
			o := p.begin(it, out)
			if it.Err == nil {
				ctx, release := j.limited(ctx)
				puzzle, err := j.settled(ctx, it.Puzzle)
				if err == nil {
					err = answer(ctx, puzzle, p)
				} else {
					o.status = search.Unknown
				}
				o.fail(err)
				release()
			}
			p.end()
		}
	})
}

// An answerFunc works on a puzzle and fills in p's outcome. It returns what
// stopped it, or what makes the puzzle invalid.
type answerFunc func(ctx context.Context, puzzle problem.Puzzle, p *printer) error

// eachPuzzle gives every item of the input to a worker.
func (j *Job) eachPuzzle(ctx context.Context, newWorker func(cores int) batch.Worker[input.Item]) error {
	// A few boards of growing size do better to take turns at all the cores.
	takeTurns := !slices.ContainsFunc(j.Inputs, func(argument string) bool { return !j.source.IsSizes(argument) })
	return runBatch(ctx, j, newWorker, func(ctx context.Context, b *batch.Batch[input.Item]) {
		for it := range j.ownItems(ctx, b.Drain) {
			b.Add(it)
			if takeTurns {
				b.Drain()
			}
		}
	})
}

// runBatch runs the items that feed adds, in order, with their output on stdout.
func runBatch[T any](ctx context.Context, j *Job, newWorker func(cores int) batch.Worker[T], feed func(context.Context, *batch.Batch[T])) error {
	var sheet draw.Sheet
	out := j.Stdout
	if j.Format == "svg" || j.Format == "pdf" {
		out = &sheet
	}
	b, batchCtx := batch.New(ctx, out, j.Workers, func(cores int) batch.Worker[T] {
		if cores < j.Workers {
			collectSooner(j.Workers)
		}
		return terminal.Watched(j.progress, newWorker(cores))
	})
	feed(batchCtx, b)
	err := b.Close()
	if errors.Is(err, draw.ErrSheetFull) {
		j.note("%v", err)
		j.fail(ExitStopped)
		err = nil
	}
	if ctx.Err() != nil {
		if !errors.Is(context.Cause(ctx), errUnsaved) {
			j.note("interrupted")
		}
		j.fail(ExitStopped)
	}
	return errors.Join(err, j.printSheet(&sheet))
}

// collectSooner keeps a batch's garbage from growing with the number of workers.
// Each has a solver of its own, and the collector would let the heap double them.
func collectSooner(workers int) {
	if workers > 4 && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(max(15, 1200/(8+workers*3/2)))
	}
}
