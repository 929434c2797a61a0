package minizinc

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
	"github.com/whittle/whittle/problems/flatzinc"
)

// Each model in testdata is independent parts, so its count is the product of theirs.
var solutionCounts = map[string]int{
	"large_globals": 5, // the first item in bin 0, or else both others
	"tours":         6 * 21 * 4, "words": 13 * 8 * 3 * 2, "tasks": 6 * 9 * 7, "counts": 12 * 6 * 13, "orders": 20 * 12 * 6,
	"sets": 10 * 21, "exempt": 20 * 6 * 2, "extremes": 12 * 2 * 10, "halves": 63 * 5,
	"bins":    4 * 2 * 2 * 3 * 4,
	"bytes":   6 * 2 * 2,
	"boxes":   220,                                 // by testing every assignment
	"options": 2016, "wholes": 156, "slivers": 246, // by Gecode, from MiniZinc's own definitions
}

func TestLibraryWithInstalledMiniZinc(t *testing.T) {
	program := need.Program(t, "minizinc")
	testLibrary(t, func(solvers string) []string {
		return []string{program, "--solver", filepath.Join(solvers, "whittle.msc")}
	})
}

func TestLibraryWithWebAssemblyMiniZinc(t *testing.T) {
	node, dist := need.Program(t, "node"), os.Getenv("WHITTLE_MINIZINC_WASM")
	if dist == "" || testing.Short() {
		need.Missing(t, "WHITTLE_MINIZINC_WASM does not name the dist folder of the npm package minizinc")
	}
	runner, err := filepath.Abs("testdata/minizinc-wasm.cjs")
	require.NoError(t, err)
	testLibrary(t, func(solvers string) []string {
		// Optimising the WebAssembly would take longer than the run.
		return []string{node, "--liftoff-only", runner, dist, solvers, "--solver", "/solvers/whittle.msc"}
	})
}

// testLibrary compiles and solves the models, which between them must use all that the library declares.
func testLibrary(t *testing.T, compiler func(solvers string) []string) {
	solvers, models := t.TempDir(), t.TempDir()
	_, err := Install(solvers, "whittle", "0.0.0", io.Discard)
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(models, os.DirFS("testdata")))
	flatten := func(name string) string {
		words := slices.Concat(compiler(solvers), []string{"-c", name + ".mzn"})
		compile := exec.CommandContext(t.Context(), words[0], words[1:]...)
		compile.Dir = models
		messages, err := compile.CombinedOutput()
		require.NoError(t, err, "%s: %s", name, messages)
		flat, err := os.ReadFile(filepath.Join(models, name+".fzn"))
		require.NoError(t, err)
		return string(flat)
	}
	best, _ := solve(t, flatten("large_objective"), Flags{})
	assert.Equal(t, "build = array1d(1..4, [1, 0, 1, 0]);\n"+separator+complete, best)
	var all string
	for name, count := range solutionCounts {
		flat := flatten(name)
		out, _ := solve(t, flat, Flags{All: true})
		assert.Equal(t, count, strings.Count(out, separator), name)
		assert.True(t, strings.HasSuffix(out, complete), name)
		all += flat
	}
	declarations, err := fs.ReadFile(flatzinc.Library(), "redefinitions.mzn")
	require.NoError(t, err)
	for _, native := range regexp.MustCompile(`predicate (whittle_\w+|int_\w+)\([^)]*\);`).FindAllSubmatch(declarations, -1) {
		assert.True(t, strings.Contains(all, "constraint "+string(native[1])+"("), "no model uses %s", native[1])
	}
}
