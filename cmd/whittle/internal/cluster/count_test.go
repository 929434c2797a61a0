package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/search"
)

func read(t testing.TB, kind, text string, settings problem.Settings) problem.Puzzle {
	k, err := problem.Lookup(kind)
	require.NoError(t, err)
	for p, err := range k.Read(strings.NewReader(text), problems.ReadOptions{}, settings) {
		require.NoError(t, err)
		return p
	}
	t.Fatal("no puzzle")
	return nil
}

func emptyBoard(n int) string { return strings.Repeat(strings.Repeat(".", n)+"\n", n) }

func stripes(n int) (board string) {
	for row := range n {
		board += strings.Repeat(string(rune('A'+row)), n) + "\n"
	}
	return board
}

func cycle(n int) string {
	graph := fmt.Sprintf("p edge %d %d\n", n, n)
	for v := range n {
		graph += fmt.Sprintf("e %d %d\n", v+1, (v+1)%n+1)
	}
	return graph
}

func countOf(t testing.TB, p problem.Puzzle) Count {
	model, err := p.Model(problem.Purpose{})
	require.NoError(t, err)
	return Count{Puzzle: p, Model: model}
}

// The counts are OEIS A000170, A002562, A002464 and A107739, the two-star boards
// of side 8, and the cycle's chromatic polynomial. The digests are of the
// fingerprint and of shard 2/7's parts and their counts. Files of version 1
// depend on them, so if one changes, the change is the fault.
func TestShardsAddUpAndNeverChange(t *testing.T) {
	for _, c := range []struct {
		kind, text string
		settings   problem.Settings
		want       int64
		digest     string
	}{
		{"nqueens", emptyBoard(9), problem.Settings{}, 352, "1249f1187aae"},
		{"nqueens", emptyBoard(9), problem.Settings{Distinct: true}, 46, "4561ab5df3ab"},
		{"queens", stripes(7), problem.Settings{}, 646, "5defc98dd455"},
		{"queens", stripes(8), problem.Settings{Stars: 2}, 2, "16624c7f09d4"},
		{"sudoku", "1...............", problem.Settings{}, 288 / 4, "b26c9e10707c"},
		{"coloring", cycle(9), problem.Settings{Colors: 3}, 1<<9 - 2, "6e297820d3b2"},
		{"coloring", cycle(9), problem.Settings{Colors: 3, Distinct: true}, (1<<9 - 2) / 6, "59eba66e1605"},
	} {
		count := countOf(t, read(t, c.kind, c.text, c.settings))
		job := NewFingerprint("count", 0)
		job.Add(count.Puzzle)
		var sum int64
		pinned := []byte(job.String())
		for i := range 7 {
			count.Shard, count.Options.Workers = Shard{i + 1, 7}, 1+i%3
			total, err := count.Run(t.Context())
			require.NoError(t, err)
			require.True(t, total.Complete)
			sum += total.Count
			pinned = fmt.Append(pinned, " ", total.Count)
		}
		require.Equal(t, c.want, sum, "%s %+v", c.kind, c.settings)
		count.Shard = Shard{2, 7}
		parts, err := count.split(t.Context())
		require.NoError(t, err)
		text, err := json.Marshal(parts)
		require.NoError(t, err)
		require.Equal(t, c.digest, checksum(append(pinned, text...))[:12], "%s %+v", c.kind, c.settings)
	}
}

func TestAnInterruptedCountResumesWithoutRepeatingItsWork(t *testing.T) {
	count := countOf(t, read(t, "nqueens", emptyBoard(12), problem.Settings{}))
	job := NewFingerprint("count", 0)
	job.Add(count.Puzzle)
	path := filepath.Join(t.TempDir(), "saved")
	runUntil := func(stopAt float64) (total Total, first float64, err error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		count.Checkpoint, err = Open(path, job, Shard{}, cancel)
		require.NoError(t, err)
		count.Options = search.Options{Workers: 2, Progress: func(_ search.Stats, fraction float64) {
			if first == 0 {
				first = fraction
			}
			if fraction >= stopAt {
				cancel()
			}
		}}
		total, err = count.Run(ctx)
		require.NoError(t, count.Checkpoint.Close())
		return total, first, err
	}
	total, _, err := runUntil(0.6)
	require.ErrorIs(t, err, context.Canceled)
	require.False(t, total.Complete)

	total, first, err := runUntil(2)
	require.NoError(t, err)
	require.Greater(t, first, 0.6)
	require.EqualValues(t, 14200, total.Count)

	total, _, err = runUntil(2)
	require.NoError(t, err)
	require.True(t, total.Complete)
	require.EqualValues(t, 14200, total.Count)
	require.Zero(t, total.Stats.Nodes)
}

func TestAnyDamageToACheckpointIsRefused(t *testing.T) {
	count := countOf(t, read(t, "nqueens", emptyBoard(6), problem.Settings{}))
	job := NewFingerprint("count", 0)
	job.Add(count.Puzzle)
	path := filepath.Join(t.TempDir(), "saved")
	var err error
	count.Checkpoint, err = Open(path, job, Shard{}, func() {})
	require.NoError(t, err)
	_, err = count.Run(t.Context())
	require.NoError(t, err)
	require.NoError(t, count.Checkpoint.Close())
	good, err := os.ReadFile(path)
	require.NoError(t, err)

	for i := range len(good) - 1 {
		flipped := slices.Clone(good)
		flipped[i] ^= 1
		for _, bad := range [][]byte{good[:i], flipped} {
			require.NoError(t, os.WriteFile(path, bad, 0o666))
			_, err := Open(path, job, Shard{}, func() {})
			require.ErrorContains(t, err, "cannot resume", "%s", bad)
			after, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, bad, after)
		}
	}
}

// BenchmarkShardBalance reports the largest shard's nodes over the mean.
func BenchmarkShardBalance(b *testing.B) {
	const shards = 64
	count := countOf(b, read(b, "nqueens", emptyBoard(16), problem.Settings{}))
	for b.Loop() {
		var solutions, nodes, most int64
		for i := range shards {
			count.Shard = Shard{i + 1, shards}
			total, err := count.Run(b.Context())
			require.NoError(b, err)
			solutions, nodes, most = solutions+total.Count, nodes+total.Stats.Nodes, max(most, total.Stats.Nodes)
		}
		require.EqualValues(b, 14_772_512, solutions)
		b.ReportMetric(float64(most*shards)/float64(nodes), "largest/mean")
	}
}
