package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestAnswers runs the rows of testdata/answers/answers.tsv, whose columns are:
//
//	file     an input beside the table
//	problem  sudoku, queens, coloring or model
//	line     all that "--format line" prints, or "-" if only the last column is right
//	verb     solve, if empty; for link, line is a pattern for the JSON of the puzzle that its link reads back as
//	instead  what else is right: "refusal PATTERN" is no verdict, a failing status and
//	         such a message; "note PATTERN" is such a message, with or without an answer
func TestAnswers(t *testing.T) {
	const dir = "testdata/answers"
	table, err := os.ReadFile(filepath.Join(dir, "answers.tsv"))
	require.NoError(t, err)
	for _, record := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		columns := append(strings.Split(record, "\t"), "", "")
		file, problem, want, verb, instead := columns[0], columns[1], columns[2], cmp.Or(columns[3], "solve"), columns[4]
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			// On standard input, the file's name cannot match a pattern.
			input, err := os.ReadFile(filepath.Join(dir, file))
			require.NoError(t, err)
			var got printed
			var isRight bool
			if verb == "link" {
				got = runOn(t, string(input), "convert", problem, "--format", "link")
				isRight = !got.failed && regexp.MustCompile(want).MatchString(runOn(t, got.stdout, "convert", problem, "--format", "json").stdout)
			} else {
				got = runOn(t, string(input), verb, problem, "--format", "line")
				isRight = got.stdout == want
			}
			require.True(t, isRight || got.isA(instead), "want %q or %q, got %+v", want, instead, got)
		})
	}
}

type printed struct {
	stdout, stderr string
	failed         bool
}

func runOn(t *testing.T, input string, args ...string) printed {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "whittle", args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	stdout, err := cmd.Output()
	_, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		require.NoError(t, err)
	}
	return printed{strings.TrimSpace(string(stdout)), stderr.String(), failed}
}

// isA reports whether the command gave the refusal or the note that is described.
func (p printed) isA(description string) bool {
	kind, pattern, _ := strings.Cut(description, " ")
	isRefusal := p.failed && (p.stdout == "" || p.stdout == "invalid" || p.stdout == "unknown")
	return (kind == "note" || kind == "refusal" && isRefusal) && regexp.MustCompile("(?i)"+pattern).MatchString(p.stderr)
}
