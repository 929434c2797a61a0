package flatzinc

import (
	"context"
	"io"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/flatten"
)

// Write writes m as FlatZinc with the same solutions, for [Read] or for another solver. It
// uses only the standard builtins, so global constraints are taken apart and may be slower to solve.
//
// The file prints every variable but the auxiliary ones, and q[0], q[1] and so on as one array.
// A name that FlatZinc does not allow is changed, and stands in a comment, as those of constraints do.
// Several objectives are weighed into one that ranks solutions alike.
//
// A [csp.Func] or a constraint of your own becomes a table. If it has more than 2²⁰ combinations
// of values, or the file would pass 128 MiB, the error names the constraint and nothing is written.
func Write(w io.Writer, m *csp.Model) error { return WriteContext(context.Background(), w, m) }

// WriteContext is [Write], but gives up and writes nothing if ctx ends first.
func WriteContext(ctx context.Context, w io.Writer, m *csp.Model) error {
	return flatten.Write(ctx, w, m)
}
