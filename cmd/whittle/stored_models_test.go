package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The samples in this folder were written by releases. Never write them again.
const stored = "testdata/version1/"

func copyOfStored(t *testing.T, name string) (path string) {
	data, err := os.ReadFile(stored + name)
	require.NoError(t, err)
	path = filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

// That MAC only checked forward on these constraints.
func TestCountsSavedUnderAnEarlierMACStillServe(t *testing.T) {
	count := []string{"count", "model", stored + "sums.txt", "--algorithm", "mac"}
	second := runOn(t, "", append(count, "--shard", "2/2", "--format", "json")...)
	require.Contains(t, runOn(t, second.stdout, "merge", "--format", "json", stored+"sums-1-of-2.json", "-").stdout, `"count":54036,`) // by brute force

	path := copyOfStored(t, "sums-2-of-64.saved")
	require.Equal(t, printed{stdout: "857"}, runOn(t, "", append(count, "--shard", "2/64", "--checkpoint", path, "--format", "line")...))
}

// The release that saved these counted the values of introduced variables, and gave a remainder the dividend's sign.
func TestACheckpointOfAFormerReadingGivesTheRightCount(t *testing.T) {
	for _, c := range []struct{ saved, input, shard, want, oldWork string }{
		{"either-2-of-64.saved", "either.fzn", "2/64", "67", `"count":27`},
		{"odd.saved", "odd.txt", "", "8", `"count":4`},
	} {
		path := copyOfStored(t, c.saved)
		count := []string{"count", "model", stored + c.input, "--checkpoint", path, "--format", "line"}
		if c.shard != "" {
			count = append(count, "--shard", c.shard)
		}
		first := runOn(t, "", count...)
		require.Equal(t, c.want, first.stdout)
		require.Contains(t, first.stderr, "counted again")
		require.Equal(t, printed{stdout: c.want}, runOn(t, "", count...))
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Contains(t, string(saved), c.oldWork)
	}
}

func TestPartsWithNoSolutionAreNotCountedAgain(t *testing.T) {
	failures := func(flags ...string) int {
		var result struct{ Stats struct{ Failures int } }
		count := strings.Fields("count model " + stored + "either.fzn --shard 2/64 --workers 1 --stats --format json")
		require.NoError(t, json.Unmarshal([]byte(runOn(t, "", append(count, flags...)...).stdout), &result))
		return result.Stats.Failures
	}
	require.Less(t, failures("--checkpoint", copyOfStored(t, "either-2-of-64.saved")), failures())
}

func TestMergeNamesTheShardOfAFormerReading(t *testing.T) {
	shard := func(i string) string {
		return runOn(t, "", "count", "model", stored+"either.fzn", "--shard", i+"/2", "--format", "json").stdout + "\n"
	}
	mixed := runOn(t, shard("2"), "merge", stored+"either-1-of-2.json", "-")
	require.Empty(t, mixed.stdout)
	require.Regexp(t, `shard 1/2 \S+ is from an earlier release.*run it again`, mixed.stderr)
	require.NotContains(t, mixed.stderr, "2/2")
	require.Contains(t, runOn(t, shard("1")+shard("2"), "merge", "-").stdout, "4608 solutions") // by brute force
}
