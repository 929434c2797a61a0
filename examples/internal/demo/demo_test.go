package demo

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPictureReplacesOnlyAPicture(t *testing.T) {
	dir := t.TempDir()
	for name, refused := range map[string]bool{"orders.txt": true, "plan.SVG": false} {
		path := filepath.Join(dir, name)
		require.NoError(t, checkOutput("svg", path))
		require.NoError(t, os.WriteFile(path, []byte("earlier"), 0o600))
		require.Equal(t, refused, checkOutput("svg", path) != nil, name)
	}
}
