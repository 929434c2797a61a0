// Package input turns the command's arguments into puzzles: each is a file, a
// size or a typed puzzle.
package input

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

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/cmd/whittle/internal/terminal"
	"github.com/whittle/whittle/problems"
)

// A Source is where a verb's puzzles come from.
type Source struct {
	Kind      *problem.Kind
	Settings  problem.Settings
	Arguments []string
	Stdin     io.Reader
	Note      func(format string, args ...any) // hears what the user should be told
	KeepNotes bool                             // the readers' notes also go with the items
}

// An Item is a puzzle, or the error that stands in its place.
type Item struct {
	Puzzle problem.Puzzle
	Err    error
	Notes  []string // if the source keeps them
}

// Name returns what the puzzle is, or would have been, called.
func (it Item) Name() string {
	if bad, ok := errors.AsType[*problems.ReadError](it.Err); ok {
		return bad.Name
	}
	if bad, ok := errors.AsType[*problem.Error](it.Err); ok {
		return bad.Name
	}
	return it.Puzzle.Name()
}

// Items yields every puzzle of the inputs until ctx ends. It calls idle before it
// waits for input that is slow to come.
func (s *Source) Items(ctx context.Context, idle func()) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for _, input := range s.Arguments {
			for it := range s.noted(ctx, input, idle) {
				if ctx.Err() != nil || !yield(it) {
					return
				}
			}
		}
	}
}

// Count returns the number of items, or 0 if the input cannot be read twice.
func (s *Source) Count(ctx context.Context) (n int) {
	for _, input := range s.Arguments {
		if info, err := os.Stat(input); input == "-" || err == nil && !info.Mode().IsRegular() {
			return 0
		}
		puzzles := s.Read(ctx, input, func() {}, nil)
		puzzles(func(problem.Puzzle, error) bool {
			n++
			return ctx.Err() == nil
		})
	}
	return n
}

// Read yields the puzzles of one argument: sizes, a file, or a typed puzzle.
func (s *Source) Read(ctx context.Context, input string, idle func(), note func(problems.Note)) iter.Seq2[problem.Puzzle, error] {
	if s.IsSizes(input) {
		return s.sized(input)
	}
	return func(yield func(problem.Puzzle, error) bool) {
		name, r := input, s.Stdin
		if input == "-" {
			name = "stdin"
			if terminal.Is(r) {
				s.Note("reading puzzles from the terminal: end each with an empty line, and finish with Ctrl-D")
			}
		} else if file, err := os.Open(input); err == nil {
			defer file.Close()
			r = file
		} else if !errors.Is(err, fs.ErrPermission) && s.Kind.Typed != nil && s.Kind.Typed(input) {
			name, r = "argument", strings.NewReader(input)
		} else {
			yield(nil, &problem.Error{Name: input, Err: s.whyUnread(input, errors.Unwrap(err))})
			return
		}
		if file, ok := r.(*os.File); ok {
			if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
				r = Patient(ctx, r, idle)
			}
		}
		settings := s.Settings
		settings.Context = ctx
		s.Kind.Read(r, problems.ReadOptions{File: name, Note: note}, settings)(yield)
	}
}

// whyUnread adds advice to the error of opening a file, if the argument was
// probably not meant as one.
func (s *Source) whyUnread(input string, err error) error {
	switch {
	case !errors.Is(err, fs.ErrNotExist) || strings.Trim(input, "0123456789.,-x×") != "":
		return err
	case s.Kind.Sized != nil:
		return fmt.Errorf("%w; write a size as 8, and a range as 4..12", err)
	case len(input) <= 2 && s.Kind.NewGenerator != nil:
		return fmt.Errorf(`%w; a size alone suits "solve nqueens %s" or "generate %s --size %[2]s"`, err, input, s.Kind.Name)
	case s.Kind.Typed != nil && len(s.Arguments) > 1:
		return fmt.Errorf("%w; put quotes round a puzzle that has spaces", err)
	}
	return err
}

// IsSizes reports whether an argument is a size, or a range such as 4..12.
func (s *Source) IsSizes(input string) bool {
	_, _, err := parseSizes(input)
	return s.Kind.Sized != nil && !errors.Is(err, strconv.ErrSyntax)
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

func (s *Source) sized(input string) iter.Seq2[problem.Puzzle, error] {
	return func(yield func(problem.Puzzle, error) bool) {
		first, last, err := parseSizes(input)
		switch {
		case err != nil:
			err = errors.New("the size is far outside the limits")
		case first > last:
			err = fmt.Errorf("the range is empty: try %d..%d", last, first)
		default:
			_, err = s.Kind.Sized(last, s.Settings)
		}
		for size := first; err == nil && size <= last; size++ {
			var puzzle problem.Puzzle
			puzzle, err = s.Kind.Sized(size, s.Settings)
			if err == nil && !yield(puzzle, nil) {
				return
			}
		}
		if err != nil {
			yield(nil, &problem.Error{Name: input, Err: err})
		}
	}
}
