//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
)

// process prepares a program. testscript has put whittle on the PATH.
func process(t *testing.T, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	return cmd
}

func requireCount(t *testing.T, want int64, line []byte) {
	var result struct {
		Count    int64
		Complete bool
	}
	require.NoError(t, json.Unmarshal(line, &result), "%s", line)
	require.Equal(t, want, result.Count)
	require.True(t, result.Complete)
}

func requireOutput(t *testing.T, cmd *exec.Cmd) []byte {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%v: %s", cmd, &stderr)
	return out
}

// finishedParts returns how many parts a checkpoint has counted; 0 if there is no file.
func finishedParts(path string) int {
	saved, _ := os.ReadFile(path)
	return bytes.Count(saved, []byte(`],"count":`))
}

func TestShardsOfACountMergeToTheWhole(t *testing.T) {
	t.Parallel()
	for _, shards := range []int{1, 7, 64} {
		var all []byte
		for i := shards; i >= 1; i-- {
			all = append(all, requireOutput(t, process(t, "whittle", "count", "nqueens", "8", "--format", "json",
				"--shard", fmt.Sprint(i, "/", shards), "--workers", []string{"1", "2", "8"}[i%3]))...)
		}
		merge := process(t, "whittle", "merge", "--format", "json")
		merge.Stdin = bytes.NewReader(all)
		requireCount(t, 92, requireOutput(t, merge))
	}
}

// Backtracking is slow enough that every kill finds the count under way. The last
// run takes another algorithm, as a later release might.
func TestACountSurvivesTwentyKills(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "saved")
	args := []string{"count", "nqueens", "14", "--checkpoint", path, "--format", "json"}
	random, finished := rand.New(rand.NewPCG(1, 2)), 0
	for kill := range 20 {
		cmd := process(t, "whittle", append(args, "--algorithm", "backtrack", "--workers", fmt.Sprint(1+kill%2))...)
		require.NoError(t, cmd.Start())
		if kill%4 == 0 { // on a busy machine, the others may all come before any work
			require.Eventually(t, func() bool { return finishedParts(path) > finished }, time.Minute, 5*time.Millisecond)
		}
		time.Sleep(time.Duration(random.Int64N(int64(80 * time.Millisecond))))
		require.NoError(t, cmd.Process.Signal(syscall.SIGKILL))
		require.EqualError(t, cmd.Wait(), "signal: killed")
		require.GreaterOrEqual(t, finishedParts(path), finished)
		finished = finishedParts(path)
	}
	requireCount(t, 365_596, requireOutput(t, process(t, "whittle", args...)))
}

func TestFailedWritesLeaveTheCheckpointIntact(t *testing.T) {
	t.Parallel()
	path, sample := sampleCheckpoint(t)
	args := []string{"whittle", "count", "nqueens", "12", "--shard", "1/32", "--checkpoint", path, "--format", "json"}

	// A limit of nothing on the size of files stands in for a full disk.
	full := process(t, "/bin/sh", append([]string{"-c", `ulimit -f 0; exec "$@"`, "sh"}, args...)...)
	out, _ := full.CombinedOutput()
	require.Equal(t, 2, full.ProcessState.ExitCode(), "%s", out)
	require.Contains(t, string(out), "cannot save checkpoint")
	require.NotContains(t, string(out), "whittle: interrupted")
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, sample, after)
	require.NoFileExists(t, path+".whittle-draft")

	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	unread := process(t, args[0], args[1:]...)
	unread.Stdout = writer
	require.EqualError(t, unread.Run(), "exit status 3")

	fresh := requireOutput(t, process(t, "whittle", "count", "nqueens", "12", "--shard", "1/32", "--format", "json"))
	require.Equal(t, string(fresh), string(requireOutput(t, process(t, args[0], args[1:]...))))
}

// The samples were written by the first release. Never write them again.
func TestFilesOfVersion1StillServe(t *testing.T) {
	t.Parallel()
	third := process(t, "whittle", "count", "nqueens", "10", "--shard", "3/3", "--format", "json")
	merge := process(t, "whittle", "merge", "--format", "json", "testdata/version1/10-queens-1-and-2-of-3.json", "-")
	merge.Stdin = bytes.NewReader(requireOutput(t, third))
	requireCount(t, 724, requireOutput(t, merge))

	batch, err := process(t, "whittle", "merge", "testdata/version1/batch.json").Output()
	require.EqualError(t, err, "exit status 1")
	require.Regexp(t, `^.*1-queens.*unique.*\n.*2-queens.*none.*\n.*3-queens.*none.*\n$`, string(batch))

	path, _ := sampleCheckpoint(t)
	require.Positive(t, finishedParts(path))
	args := []string{"count", "nqueens", "12", "--shard", "1/32"}
	fresh := requireOutput(t, process(t, "whittle", args...))
	require.Equal(t, string(fresh), string(requireOutput(t, process(t, "whittle", append(args, "--checkpoint", path)...))))
}

// sampleCheckpoint copies a half-done checkpoint of shard 1/32 of 12-queens.
func sampleCheckpoint(t *testing.T) (path string, content []byte) {
	content, err := os.ReadFile("testdata/version1/12-queens-1-of-32.saved")
	require.NoError(t, err)
	path = filepath.Join(t.TempDir(), "saved")
	require.NoError(t, os.WriteFile(path, content, 0o666))
	return path, content
}

// BenchmarkCores times the whole command on one core and on two.
func BenchmarkCores(b *testing.B) {
	for _, args := range [][]string{{"count", "nqueens", "15"}, {"check", "sudoku"}} {
		for _, workers := range []string{"1", "2"} {
			b.Run(args[1]+"/workers="+workers, func(b *testing.B) {
				args := args
				if args[1] == "sudoku" {
					args = append(args, need.Data(b, "sudoku/hardest.txt"))
				}
				for b.Loop() {
					require.NoError(b, exec.Command("whittle", append(args, "--workers", workers, "--format", "line")...).Run())
				}
			})
		}
	}
}
