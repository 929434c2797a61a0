// Package readtest helps to test the readers.
package readtest

import (
	"bytes"
	"io"
	"iter"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
	"github.com/whittle/whittle/problems"
)

// A Reader is a package's Read function.
type Reader[T any] func(io.Reader, problems.ReadOptions) iter.Seq2[*T, error]

// Data returns the text of a file of the corpus; see [need.Data].
func Data(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(need.Data(t, path))
	require.NoError(t, err)
	return string(data)
}

// All returns the instances in text, which must all be good.
func (read Reader[T]) All(t testing.TB, text string) []*T {
	t.Helper()
	var all []*T
	for instance, err := range read(strings.NewReader(text), problems.ReadOptions{}) {
		require.NoError(t, err)
		all = append(all, instance)
	}
	return all
}

// One returns the only instance in text.
func (read Reader[T]) One(t testing.TB, text string) *T {
	t.Helper()
	all := read.All(t, text)
	require.Len(t, all, 1)
	return all[0]
}

// A Case is an input, called "f", and all that should come of it in order: each
// instance as its package's tests show it, each error as "error f:LINE: ..."
// and each note as "note f:LINE: ...". Errors and notes may be cut short.
type Case struct {
	Name, Text string
	Want       []string
}

// Check runs the cases.
func (read Reader[T]) Check(t *testing.T, show func(*T) string, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var got []string
			remark := func(text string) {
				if i := len(got); i < len(c.Want) && strings.HasPrefix(text, c.Want[i]) {
					text = c.Want[i]
				}
				got = append(got, text)
			}
			opts := problems.ReadOptions{File: "f", Note: func(n problems.Note) { remark("note " + n.String()) }}
			for instance, err := range read(strings.NewReader(c.Text), opts) {
				if err != nil {
					remark("error " + err.Error())
				} else {
					got = append(got, show(instance))
				}
			}
			require.Equal(t, c.Want, got)
			yields := 0
			read(strings.NewReader(c.Text), problems.ReadOptions{})(func(*T, error) bool { yields++; return false })
			require.Equal(t, 1, yields, "the reader goes on after it is told to stop")
		})
	}
}

// Fuzz checks that any input yields something, that each error has a line, and
// that each instance is valid and is written in a form that reads back the same.
func (read Reader[T]) Fuzz(f *testing.F, write func(io.Writer, *T) error, cases []Case) {
	for _, c := range cases {
		if len(c.Text) < 4000 {
			f.Add(c.Text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		yields := 0
		for instance, err := range read(strings.NewReader(text), problems.ReadOptions{}) {
			yields++
			if err != nil {
				var failure *problems.ReadError
				require.ErrorAs(t, err, &failure)
				require.Positive(t, failure.Line)
				continue
			}
			var first, second bytes.Buffer
			require.NoError(t, write(&first, instance))
			require.NoError(t, write(&second, read.One(t, first.String())))
			body := func(b *bytes.Buffer) string { // the name may differ
				lines := strings.SplitAfter(b.String(), "\n")
				if strings.Contains(lines[0], "# ") {
					lines = lines[1:]
				}
				return strings.Join(lines, "")
			}
			require.Equal(t, body(&first), body(&second), "%q was written as %q", text, first.String())
		}
		require.Positive(t, yields)
	})
}
