package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// A job is one run of a verb on a problem.
type job struct {
	options
	spread
	verb   string
	kind   *problem.Kind
	inputs []string

	stdin          io.Reader
	stdout, stderr io.Writer
	colour         bool      // boards on stdout are in colour
	progress       *progress // nil unless stderr is a terminal

	mu     sync.Mutex // guards status and stderr
	status exitStatus
}

// newJob makes cmd a verb whose arguments are a problem and its inputs. The job
// is filled in before run is called, and run's nil means the job's own status.
func newJob(cmd *cobra.Command, run func(ctx context.Context, j *job) error) *job {
	j := &job{verb: cmd.Name()}
	cmd.ValidArgsFunction = completeProblem
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := j.start(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		defer j.progress.stop()
		if err := j.runSpread(cmd.Context(), run); err != nil || j.status == exitAnswered {
			return err
		}
		return j.status
	}
	return j
}

func completeProblem(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	for _, kind := range problem.Kinds {
		names = append(names, cobra.CompletionWithDesc(kind.Name, kind.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func (j *job) start(cmd *cobra.Command, args []string) (err error) {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a problem: %s", j.verb, kindNames(func(*problem.Kind) bool { return true }))
	}
	if j.kind, err = problem.Lookup(args[0]); err != nil {
		return err
	}
	if err := j.check(cmd.Flags(), j.kind); err != nil {
		return err
	}
	if j.format == "dot" && j.verb != "trace" && !j.kind.Graphs {
		return errors.New("--format dot draws graphs, not grids: use svg")
	}
	if j.inputs = args[1:]; len(j.inputs) == 0 {
		j.inputs = []string{"-"}
	}
	if j.workers == 0 {
		if j.workers = 1; j.algorithm.isAuto() {
			j.workers = runtime.GOMAXPROCS(0)
		}
	}
	j.stdin, j.stdout, j.stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	j.colour = j.format == "text" && wantsColour(j.stdout)
	if showsProgress(j.stderr) {
		j.progress = startProgress(j.stderr, j.countOwnPuzzles)
		j.stdout, j.stderr = j.progress.share(j.stdout), j.progress.share(j.stderr)
	}
	return nil
}

func kindNames(keep func(*problem.Kind) bool) string {
	var names []string
	for _, kind := range problem.Kinds {
		if keep(kind) {
			names = append(names, kind.Name)
		}
	}
	return strings.Join(names, ", ")
}

// needTutored refuses a problem that has no hints, grades or generator.
func (j *job) needTutored() error {
	if tutored := func(k *problem.Kind) bool { return k.NewGenerator != nil }; !tutored(j.kind) {
		return fmt.Errorf("%s works on %s, not on %s", j.verb, kindNames(tutored), j.kind.Name)
	}
	return nil
}

// fail records what one puzzle means for the exit status.
func (j *job) fail(status exitStatus) {
	if status != exitAnswered {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.status = j.status.worse(status)
	}
}

// note writes a line to standard error.
func (j *job) note(format string, args ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	fmt.Fprintf(j.stderr, "whittle: %s\n", draw.Plain(fmt.Sprintf(format, args...)))
}

// limited returns ctx under the timeout, and what releases it.
func (j *job) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if j.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, j.timeout)
}

// answerEach runs a verb that has one outcome for each puzzle. newAnswer is
// called once for each goroutine, so what it returns may keep a solver.
func (j *job) answerEach(ctx context.Context, newAnswer func(cores int) answerFunc) error {
	if err := j.printHeader(); err != nil {
		return err
	}
	return j.eachPuzzle(ctx, func(cores int) batch.Worker[item] {
		answer, p := newAnswer(cores), &printer{job: j}
		return func(ctx context.Context, it item, out io.Writer) {
			o := p.begin(it, out)
			if it.err == nil {
				ctx, release := j.limited(ctx)
				o.fail(answer(ctx, it.puzzle, p))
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
func (j *job) eachPuzzle(ctx context.Context, newWorker func(cores int) batch.Worker[item]) error {
	// A few boards of growing size do better to take turns at all the cores.
	takeTurns := !slices.ContainsFunc(j.inputs, func(input string) bool { return !j.isSizes(input) })
	return runBatch(ctx, j, newWorker, func(ctx context.Context, b *batch.Batch[item]) {
		for it := range j.ownItems(ctx, b.Drain) {
			if b.Add(it); takeTurns {
				b.Drain()
			}
		}
	})
}

// runBatch runs the items that feed adds, in order, with their output on stdout.
func runBatch[T any](ctx context.Context, j *job, newWorker func(cores int) batch.Worker[T], feed func(context.Context, *batch.Batch[T])) error {
	var sheet draw.Sheet
	out := j.stdout
	if j.format == "svg" {
		out = &sheet
	}
	b, batchCtx := batch.New(ctx, out, j.workers, func(cores int) batch.Worker[T] {
		if cores < j.workers {
			collectSooner(j.workers)
		}
		return watched(j.progress, newWorker(cores))
	})
	feed(batchCtx, b)
	err := b.Close()
	if errors.Is(err, draw.ErrSheetFull) {
		j.note("%v", err)
		j.fail(exitStopped)
		err = nil
	}
	if ctx.Err() != nil {
		if !errors.Is(context.Cause(ctx), errUnsaved) {
			j.note("interrupted")
		}
		j.fail(exitStopped)
	}
	return errors.Join(err, sheet.Print(j.stdout))
}
