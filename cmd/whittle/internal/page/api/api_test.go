package api

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems"
)

func ask(ctx context.Context, address, body string) (string, error) {
	answer, err := Answer(ctx, address, strings.NewReader(body))
	return string(answer), err
}

func TestEachRouteTakesOnlyWhatItsJobNeeds(t *testing.T) {
	cages := func(size int) string { return `{"board":{"cages":[` + strings.Repeat("{},", size/3) + `{}]}}` }
	for _, c := range []struct {
		routes, limit string
		size          int
	}{
		{"sample blank generate", "16 kB", maxOrderBytes},
		{"describe revise save verdict review hint trace", "1 MB", maxBoardBytes},
		{"read?problem=sudoku read?problem=queens,sudoku", "4 MB", maxTextBytes},
		{"read?problem=model read?problem=coloring", "256 kB", maxGraphBytes},
		{"read?problem=queens", "32 MB", maxFileBytes},
	} {
		for route := range strings.FieldsSeq(c.routes) {
			_, err := ask(t.Context(), route, cages(c.size))
			assert.ErrorContains(t, err, "up to "+c.limit, route)
		}
	}
}

// The part that is read would be a whole model, or a whole graph, but another one.
func TestHalfOfALongTextIsNotOpened(t *testing.T) {
	for kind, line := range map[string]string{"model": "A, B in 1..3\n", "coloring": "WA NT\nNT SA\n"} {
		_, err := ask(t.Context(), "read?problem="+kind, strings.Repeat(line, maxGraphBytes/8))
		assert.ErrorIs(t, err, tooLargeError(maxGraphBytes), kind)
	}
}

func TestTheLargestGameAndALongFileFit(t *testing.T) {
	b, err := blank(t.Context(), order{Problem: "sudoku", Size: maxSize, Variant: "anti-knight,anti-king"})
	require.NoError(t, err)
	g := game{Board: *b}
	for c := range b.cells() * b.Values {
		g.Struck = append(g.Struck, candidate(c))
	}
	body, err := json.Marshal(g)
	require.NoError(t, err)
	assert.Less(t, len(body), maxBoardBytes/3)

	answer, err := ask(t.Context(), "read?problem=sudoku", strings.Repeat("1234341221.3.3..\n", maxTextBytes/8))
	require.NoError(t, err)
	assert.Contains(t, answer, "first 500 puzzles")
}

func TestAQuestionEndsAtTheTimeLimit(t *testing.T) {
	routes["endless"] = route{answer: func(ctx context.Context, _ url.Values, _ []byte) ([]byte, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}}
	defer delete(routes, "endless")
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, err := ask(t.Context(), "endless", "")
		assert.ErrorIs(t, err, errTooLong)
		assert.Equal(t, TimeLimit, time.Since(start))
	})
}

func TestEverySearchRunsUnderItsQuestion(t *testing.T) {
	b, err := sample(t.Context(), order{Problem: "queens"})
	require.NoError(t, err)
	body, err := json.Marshal(map[string]any{"board": b, "problem": "queens", "algorithm": "backtrack"})
	require.NoError(t, err)
	gone, leave := context.WithCancel(t.Context())
	leave()
	for _, path := range []string{"trace", "verdict", "review", "hint", "generate", "candidates", "read?problem=sudoku"} {
		_, err := ask(gone, path, string(body))
		assert.ErrorIs(t, err, context.Canceled, path)
	}
}

// A leaving is a context that ends when it has been looked at a few times.
type leaving struct {
	context.Context
	looks int
}

func (l *leaving) Err() error {
	l.looks++
	if l.looks > 3 {
		return context.Canceled
	}
	return nil
}

// None of these yields a puzzle or a fault early, which would be another chance to stop.
func TestAReadStopsWhenItsClientHasGone(t *testing.T) {
	for _, filler := range []string{" ", "\n", "# remark\n", "[1,"} {
		file := bytes.Repeat([]byte(filler), 31<<20/len(filler))
		for _, kind := range problem.Kinds {
			r := newFeed(&leaving{Context: t.Context()}, kind, file)
			for _, err := range kind.Read(r, problems.ReadOptions{}, problem.Settings{}) {
				require.Error(t, err)
			}
			assert.Less(t, r.taken, 1<<20, "%s of %q", kind.Name, filler)
		}
		ctx := &leaving{Context: t.Context()}
		_, err := readAny(ctx, strings.Split(problem.Names(nil), ", "), upload{name: pasted, content: file})
		require.ErrorIs(t, err, context.Canceled)
		assert.Less(t, ctx.looks, 20, "no further problem is tried")
	}
}

func BenchmarkReadALargeFile(b *testing.B) {
	for name, filler := range map[string]string{"spaces": " ", "lines": "\n", "letters": "a", "words": "abc def\n", "digits": "1 2 3 ", "rows": "ABC\n", "json": "[1],"} {
		b.Run(name, func(b *testing.B) {
			file := bytes.Repeat([]byte(filler), 31<<20/len(filler))
			var late time.Duration
			for b.Loop() {
				ctx, leave := context.WithTimeout(b.Context(), 50*time.Millisecond)
				_, _ = readAny(ctx, strings.Split(problem.Names(nil), ", "), upload{name: pasted, content: file})
				left, _ := ctx.Deadline()
				late = max(late, time.Since(left))
				leave()
			}
			b.ReportMetric(late.Seconds(), "s-late")
		})
	}
}

func TestBadQuestions(t *testing.T) {
	const two = `"problem": "queens", "size": 2, "values": 1, "regions": [0,0,1,1]`
	for _, c := range []struct{ path, body, want string }{
		{"hint", `{`, "JSON"},
		{"hint", `{}`, "size 1 to 30, not 0"},
		{"hint", `{"board": {"problem": "chess", "size": 8}}`, `unknown problem "chess"`},
		{"hint", `{"board": {"problem": "nqueens", "size": 8, "values": 1}}`, "only Queens and Sudoku"},
		{"hint", `{"board": {"problem": "sudoku", "size": 4, "values": 0}}`, "cannot have 0 values"},
		{"hint", `{"board": {` + two + `, "marks": [0,0,0,2]}}`, "marks do not fit"},
		{"review", `{"board": {` + two + `}, "struck": [4]}`, "off the board"},
		{"verdict", `{"board": {"problem": "queens", "size": 2, "values": 1, "regions": [0,0,0,0]}}`, "region B has no cells"},
		{"trace", `{"board": {` + two + `}, "algorithm": "anneal"}`, `unknown algorithm "anneal"`},
		{"trace", `{"board": {` + two + `}, "algorithm": "mac", "place": [-1]}`, "off the board"},
		{"trace", `{"board": {"problem": "coloring", "size": 51, "values": 3}, "algorithm": "mac"}`, "1 to 50 vertices"},
		{"read?problem=nqueens", "1000000", "size 1 to 30, not 1000000"},
		{"read?problem=sudoku&file=empty.txt", "", "empty.txt"},
		{"sample", `{"problem": "../server"}`, "unknown problem"},
		{"blank", `{"problem": "queens", "size": 100000}`, "size 1 to 30"},
		{"generate", `{"problem": "coloring"}`, "no generator"},
		{"generate", `{"problem": "queens", "size": 3}`, "3"},
	} {
		_, err := ask(t.Context(), c.path, c.body)
		assert.ErrorContains(t, err, c.want, c.body)
	}
}
