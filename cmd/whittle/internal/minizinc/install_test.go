package minizinc

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestInstallLosesNoFile(t *testing.T) {
	dir := t.TempDir()
	install := func(program string) string {
		var log strings.Builder
		_, err := Install(dir, program, "v1."+program, &log)
		require.NoError(t, err)
		return log.String()
	}
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		return string(text)
	}
	const own, changed = libraryFolder + "/mine.mzn", libraryFolder + "/fzn_circuit.mzn"
	require.Empty(t, install("first")+install("moved"), "its own files need no copy")
	original, tuned := read(changed), strings.Replace(read("whittle.msc"), `"fzn"`, `"fzn", "-f"`, 1)

	write(own, "mine")
	write(changed, "edited")
	write("whittle.msc", tuned)
	require.Regexp(t, `(?s)fzn_circuit.mzn.old1.*kept .*mine.mzn.*whittle.msc.old1`, install("moved"))
	write(changed, "edited again")
	install("moved")
	for name, want := range map[string]string{own: "mine", changed: original, changed + ".old1": "edited", changed + ".old2": "edited again", "whittle.msc.old1": tuned} {
		require.Equal(t, want, read(name))
	}
}
