package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// The samples were written by a release whose MAC only checked forward on these constraints. Never write them again.
func TestCountsSavedUnderAnEarlierMACStillServe(t *testing.T) {
	const dir = "testdata/version1/"
	count := []string{"count", "model", dir + "sums.txt", "--algorithm", "mac"}
	second := runOn(t, "", append(count, "--shard", "2/2", "--format", "json")...)
	require.Contains(t, runOn(t, second.stdout, "merge", "--format", "json", dir+"sums-1-of-2.json", "-").stdout, `"count":54036,`) // by brute force

	halfDone, err := os.ReadFile(dir + "sums-2-of-64.saved")
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "saved")
	require.NoError(t, os.WriteFile(path, halfDone, 0o600))
	require.Equal(t, printed{stdout: "857"}, runOn(t, "", append(count, "--shard", "2/64", "--checkpoint", path, "--format", "line")...))
}
