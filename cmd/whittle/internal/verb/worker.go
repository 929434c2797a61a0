package verb

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/cmd/whittle/internal/terminal"
)

// A worker is one goroutine's part in a job. It keeps its solver and its memory from one puzzle to the next.
type worker struct {
	*Job
	cores    int
	searcher *searcher
	generate problem.Generator

	outcome outcome
	out     io.Writer
	buffer  []byte
	printed int64 // answers of this outcome
}

func (w *worker) write(text []byte) {
	_, _ = w.out.Write(text) // a batch reports a failed write itself
}

// attempt does some work under the timeout, unless the puzzle is invalid or earlier work on it was stopped.
// The work returns what stopped it, or what makes the puzzle invalid.
func (w *worker) attempt(ctx context.Context, work func(context.Context) error) {
	if w.outcome.invalid != nil || w.outcome.stopped != "" {
		return
	}
	if w.Timeout > 0 {
		var release context.CancelFunc
		ctx, release = context.WithTimeout(ctx, w.Timeout)
		defer release()
	}
	w.outcome.fail(work(ctx))
}

// answerEach runs a verb that prints one outcome for each puzzle, which answer fills in.
func (j *Job) answerEach(ctx context.Context, answer func(context.Context, *worker, problem.Puzzle) error) error {
	if err := j.printHeader(); err != nil {
		return err
	}
	return j.eachPuzzle(ctx, func(ctx context.Context, w *worker) {
		w.attempt(ctx, func(ctx context.Context) error {
			puzzle, err := j.settled(ctx, w.outcome.puzzle)
			if err != nil {
				return err
			}
			return answer(ctx, w, puzzle)
		})
		w.print(true)
	})
}

// eachPuzzle starts an outcome for every item of the input, and has a worker finish it.
func (j *Job) eachPuzzle(ctx context.Context, do func(context.Context, *worker)) error {
	// A few boards of growing size do better to take turns at all the cores.
	takeTurns := j.takesTurns || !slices.ContainsFunc(j.Inputs, func(argument string) bool { return !j.source.IsSizes(argument) })
	return runBatch(ctx, j, func(ctx context.Context, w *worker, it input.Item) {
		o := &w.outcome
		o.name, o.puzzle, o.invalid, o.notes = it.Name(), it.Puzzle, it.Err, it.Notes
		do(ctx, w)
	}, func(ctx context.Context, b *batch.Batch[input.Item]) {
		for it := range j.ownItems(ctx, b.Drain) {
			if ctx.Err() != nil || j.admit != nil && !j.admit(it) {
				return
			}
			b.Add(it)
			if takeTurns {
				b.Drain()
			}
		}
	})
}

// runBatch has workers do the items that feed adds, and records each outcome. Their output is on stdout, in order.
func runBatch[T any](ctx context.Context, j *Job, do func(context.Context, *worker, T), feed func(context.Context, *batch.Batch[T])) error {
	var sheet draw.Sheet
	out := j.Stdout
	if j.Format == "svg" || j.Format == "pdf" {
		out = &sheet
	}
	b, batchCtx := batch.New(ctx, out, j.Workers, func(cores int) batch.Worker[T] {
		if cores < j.Workers {
			collectSooner(j.Workers)
		}
		w := &worker{Job: j, cores: cores, searcher: j.newSearcher(j.Algorithm, cores)}
		return terminal.Watched(j.progress, func(ctx context.Context, item T, out io.Writer) {
			w.outcome, w.out, w.printed = outcome{answers: w.outcome.answers[:0]}, out, 0
			do(ctx, w, item)
			j.record(&w.outcome)
		})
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
