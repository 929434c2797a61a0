package coloring

import (
	"errors"
	"io"
	"iter"

	"github.com/whittle/whittle/problems"
)

// Read streams the instances in r. Each is valid and the caller's to keep.
// A bad one yields a [*problems.ReadError], and reading goes on.
func Read(_ io.Reader, opts problems.ReadOptions) iter.Seq2[*Graph, error] {
	return func(yield func(*Graph, error) bool) {
		yield(nil, &problems.ReadError{File: opts.File, Line: 1, Err: errors.ErrUnsupported})
	}
}

// Write writes the plain form, which [Read] reads back: a "# name" line if
// there is a name, the instance, and a blank line.
func Write(io.Writer, *Graph) error { return errors.ErrUnsupported }
