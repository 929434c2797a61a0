package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/verb"
	"github.com/whittle/whittle/internal/base/need"
)

// execute runs the command in this process.
func execute(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) (stderr string, status verb.ExitStatus) {
	var messages bytes.Buffer
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(&messages)
	status = report(root.ExecuteContext(ctx), &messages)
	return messages.String(), status
}

// outputOf returns what a command line prints, which must end with the status.
func outputOf(t testing.TB, want verb.ExitStatus, stdin, commandLine string, more ...string) string {
	t.Helper()
	var stdout strings.Builder
	stderr, status := execute(t.Context(), strings.NewReader(stdin), &stdout, append(strings.Fields(commandLine), more...)...)
	require.Equal(t, want, status, "%s: %s", commandLine, stderr)
	return stdout.String()
}

func decodeLines[T any](t *testing.T, text string) []T {
	t.Helper()
	var records []T
	for line := range strings.Lines(text) {
		var record T
		require.NoError(t, json.Unmarshal([]byte(line), &record), line)
		records = append(records, record)
	}
	return records
}

func BenchmarkCheck(b *testing.B) {
	for _, file := range []string{"sudoku/17-clue.txt", "queens/community.txt"} {
		for _, format := range []string{"text", "json", "line"} {
			b.Run(file+"/"+format, func(b *testing.B) {
				b.ReportAllocs()
				args := []string{"check", filepath.Dir(file), need.Data(b, file), "--workers", "1", "--format", format}
				for b.Loop() {
					stderr, status := execute(b.Context(), nil, io.Discard, args...)
					require.LessOrEqual(b, status, verb.ExitNo, stderr)
				}
			})
		}
	}
}
