package flatten

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

// The tests of what is written are in problems/flatzinc, which can read it back.
func TestEverySpecHasACase(t *testing.T) {
	cases, err := os.ReadFile("kinds.go")
	require.NoError(t, err)
	files, err := filepath.Glob("../spec/*.go")
	require.NoError(t, err)
	isSpec, specs := regexp.MustCompile(`(?m)^func \((?:\w+ )?\*?(\w+)\) Holds\(\w+ \[\]int\) bool`), 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range isSpec.FindAllSubmatch(source, -1) {
			specs++
			if name := string(match[1]); name != "Named" && name != "Logic" { // which have no scope of their own
				require.True(t, regexp.MustCompile(`case \*?spec\.`+name+`\b`).Match(cases), "kinds.go has no case for spec.%s", name)
			}
		}
	}
	require.Greater(t, specs, 25)
}
