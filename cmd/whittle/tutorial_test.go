package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTutorialIsCurrent(t *testing.T) { checkSessions(t, "../../docs/tutorial.md") }

func TestReadmeIsCurrent(t *testing.T) { checkSessions(t, "../../README.md") }

// A page's outputs must be what the commands print. In them, … stands for
// any text, and the widths of columns may differ. A block after "`name.txt`:" is that file.
func checkSessions(t *testing.T, path string) {
	t.Helper()
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	sessions := regexp.MustCompile("(?s)```console\n\\$ whittle (.*?)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.Len(t, sessions, strings.Count(string(page), "$ whittle"))
	require.NotEmpty(t, sessions)
	folder := t.TempDir()
	for _, file := range regexp.MustCompile("(?s)`(\\w+\\.txt)`:\n\n```\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, file[1]), []byte(file[2]), 0o600))
	}
	for _, session := range sessions {
		args := strings.Fields(strings.ReplaceAll(session[1], "'", ""))
		if args[0] == "compare" {
			args = append(args, "--timeout", "0") // a slow machine must give the same table
		}
		cmd := exec.CommandContext(t.Context(), "whittle", args...)
		cmd.Dir = folder
		cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
		printed, _ := cmd.Output() // "no solution" is not status 0

		pattern := regexp.MustCompile("([ ─])+").ReplaceAllString(regexp.QuoteMeta(strings.TrimSpace(session[2])), "$1+")
		if rest, ok := strings.CutPrefix(pattern, "…\n"); ok {
			pattern = "(?s:.*)" + rest
		}
		pattern = strings.NewReplacer("\n…\n", "\n(?s:.*)", "\n…", "\n(?s:.*)", "…", ".*").Replace(pattern)
		require.Regexp(t, "^"+pattern+"$", strings.TrimSpace(string(printed)), session[1])
	}
}

// Each model in the language's manual must be one.
func TestTheLanguagesExamplesHaveSolutions(t *testing.T) {
	page, err := os.ReadFile("../../docs/language.md")
	require.NoError(t, err)
	examples := regexp.MustCompile("(?s)\n\n```\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		got := runOn(t, example[1], "solve", "model")
		require.False(t, got.failed || got.stderr != "", "%s%+v", example[1], got)
	}
}
