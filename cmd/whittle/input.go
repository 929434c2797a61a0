package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems"
)

// An item is a puzzle, or the error that stands in its place.
type item struct {
	puzzle problem.Puzzle
	err    error
}

func (it item) name() string {
	if bad, ok := errors.AsType[*problems.ReadError](it.err); ok {
		return bad.Name
	}
	if bad, ok := errors.AsType[*problem.Error](it.err); ok {
		return bad.Name
	}
	return it.puzzle.Name()
}

// items yields every puzzle of the inputs until ctx ends. It calls idle before it
// waits for input that is slow to come.
func (j *job) items(ctx context.Context, idle func()) iter.Seq[item] {
	return func(yield func(item) bool) {
		for _, input := range j.inputs {
			for puzzle, err := range j.read(ctx, input, idle, func(n problems.Note) { j.note("%v", n) }) {
				if ctx.Err() != nil || !yield(item{puzzle, err}) {
					return
				}
			}
		}
	}
}

// countPuzzles returns the number of items, or 0 if the input cannot be read twice.
func (j *job) countPuzzles(ctx context.Context) (n int) {
	for _, input := range j.inputs {
		if info, err := os.Stat(input); input == "-" || err == nil && !info.Mode().IsRegular() {
			return 0
		}
		puzzles := j.read(ctx, input, func() {}, nil)
		puzzles(func(problem.Puzzle, error) bool {
			n++
			return ctx.Err() == nil
		})
	}
	return n
}

// read yields the puzzles of one argument: sizes, a file, or a typed puzzle.
func (j *job) read(ctx context.Context, input string, idle func(), note func(problems.Note)) iter.Seq2[problem.Puzzle, error] {
	if j.isSizes(input) {
		return j.sized(input)
	}
	return func(yield func(problem.Puzzle, error) bool) {
		name, r := input, j.stdin
		if input == "-" {
			if name = "stdin"; isTerminal(r) {
				j.note("reading puzzles from the terminal: end each with an empty line, and finish with Ctrl-D")
			}
		} else if file, err := os.Open(input); err == nil {
			defer file.Close()
			r = file
		} else if !errors.Is(err, fs.ErrPermission) && j.kind.Typed != nil && j.kind.Typed(input) {
			name, r = "argument", strings.NewReader(input)
		} else {
			yield(nil, &problem.Error{Name: input, Err: j.whyUnread(input, errors.Unwrap(err))})
			return
		}
		if file, ok := r.(*os.File); ok {
			if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
				r = &patientReader{ctx: ctx, r: r, idle: idle}
			}
		}
		j.kind.Read(r, problems.ReadOptions{File: name, Note: note}, j.settings)(yield)
	}
}

// whyUnread adds advice to the error of opening a file, if the argument was
// probably not meant as one.
func (j *job) whyUnread(input string, err error) error {
	switch {
	case !errors.Is(err, fs.ErrNotExist) || strings.Trim(input, "0123456789.,-x×") != "":
		return err
	case j.kind.Sized != nil:
		return fmt.Errorf("%w; write a size as 8, and a range as 4..12", err)
	case len(input) <= 2 && j.kind.NewGenerator != nil:
		return fmt.Errorf(`%w; a size alone suits "solve nqueens %s" or "generate %s --size %[2]s"`, err, input, j.kind.Name)
	case j.kind.Typed != nil && len(j.inputs) > 1:
		return fmt.Errorf("%w; put quotes round a puzzle that has spaces", err)
	}
	return err
}

// isSizes reports whether an argument is a size, or a range such as 4..12.
func (j *job) isSizes(input string) bool {
	_, _, err := parseSizes(input)
	return j.kind.Sized != nil && !errors.Is(err, strconv.ErrSyntax)
}

func parseSizes(input string) (first, last int, err error) {
	from, to, isRange := strings.Cut(input, "..")
	if !isRange {
		to = from
	}
	first, errFirst := strconv.Atoi(from)
	last, errLast := strconv.Atoi(to)
	return first, last, errors.Join(errFirst, errLast)
}

func (j *job) sized(input string) iter.Seq2[problem.Puzzle, error] {
	return func(yield func(problem.Puzzle, error) bool) {
		first, last, err := parseSizes(input)
		switch {
		case err != nil:
			err = errors.New("the size is far outside the limits")
		case first > last:
			err = fmt.Errorf("the range is empty: try %d..%d", last, first)
		default:
			_, err = j.kind.Sized(last, j.settings)
		}
		for size := first; err == nil && size <= last; size++ {
			var puzzle problem.Puzzle
			if puzzle, err = j.kind.Sized(size, j.settings); err == nil && !yield(puzzle, nil) {
				return
			}
		}
		if err != nil {
			yield(nil, &problem.Error{Name: input, Err: err})
		}
	}
}

// A patientReader reads a pipe or a terminal. It calls idle when nothing comes
// for a moment, so that queued puzzles are not kept waiting, and gives up when
// ctx ends.
type patientReader struct {
	ctx    context.Context
	r      io.Reader
	idle   func()
	buffer []byte // an abandoned read must not write to the caller's
}

func (p *patientReader) Read(dst []byte) (int, error) {
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	if len(p.buffer) < len(dst) {
		p.buffer = make([]byte, len(dst))
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = p.r.Read(p.buffer[:len(dst)])
		done <- err
	}()
	for moment := time.After(10 * time.Millisecond); ; {
		select {
		case err := <-done:
			return copy(dst, p.buffer[:n]), err
		case <-moment:
			p.idle()
		case <-p.ctx.Done():
			return 0, p.ctx.Err()
		}
	}
}
