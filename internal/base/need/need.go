// Package need gives a test what it needs from outside the project. Without it the
// test skips, but under CI=true it fails, so that a passing run has run everything.
// With -short, which asks for less than everything, it always skips.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Program returns the path of the first of the programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, strings.Join(names, " or ")+" is not installed")
	return ""
}

// Data returns the path of a file in the corpus that WHITTLE_DATA names.
func Data(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("WHITTLE_DATA")
	if folder == "" {
		Missing(t, "WHITTLE_DATA is not set")
	}
	return filepath.Join(folder, name)
}

// Missing ends a test that lacks something else.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") == "true" && !testing.Short() {
		t.Fatal(why + ", and CI=true allows no skipping")
	} else {
		t.Skip(why)
	}
}
