//go:build unix

package sudoku_test

import (
	"errors"
	"path"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
)

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A tally sums up the paths of many puzzles.
type tally struct {
	puzzles, withTrial int
	sizes, advanced    []int // of the explanations: all, and those above a fish
	times              []time.Duration
}

// follow counts any step that cites too much as a trial, whatever it is called.
func (t *tally) follow(b *testing.B, p *sudoku.Puzzle) {
	counts, needsTrial, last := map[deduce.Technique]int{}, false, cpuTime(b)
	for step, err := range p.Hints(b.Context(), deduce.Play{}) {
		if errors.Is(err, deduce.ErrNoSolution) || errors.Is(err, deduce.ErrMultipleSolutions) {
			return
		}
		require.NoError(b, err)
		now := cpuTime(b)
		t.times, last = append(t.times, now-last), now
		counts[step.Technique]++
		if step.Technique == deduce.Trial || len(step.Cites) > deduce.MaxCited {
			needsTrial = true
			continue
		}
		t.sizes = append(t.sizes, len(step.Cites))
		if step.Technique > deduce.Fish {
			t.advanced = append(t.advanced, len(step.Cites))
		}
	}
	t.puzzles++
	if needsTrial {
		t.withTrial++
		b.Logf("%.40s: %v", p.Name, counts)
	}
}

// BenchmarkHints follows each path once. Without WHITTLE_FULL it takes a sample.
func BenchmarkHints(b *testing.B) {
	for file, stride := range map[string]int{"variants/f-puzzles.txt": 2, "variants/usual.iss": 3, "top1465.txt": 20} {
		b.Run(path.Base(file), func(b *testing.B) {
			var t tally
			for _, p := range puzzletest.Sample(reader.All(b, readtest.Data(b, "sudoku/"+file)), stride) {
				p.Remarks.Decoration = true
				t.follow(b, p)
			}
			slices.Sort(t.sizes)
			slices.Sort(t.advanced)
			slices.Sort(t.times)
			b.ReportMetric(float64(t.puzzles), "puzzles")
			b.ReportMetric(float64(t.withTrial), "with-trial")
			b.ReportMetric(float64(slices.Max(t.sizes)), "largest")
			b.ReportMetric(float64(t.sizes[len(t.sizes)/2]), "median")
			b.ReportMetric(float64(t.advanced[len(t.advanced)/2]), "median-above-hard")
			b.ReportMetric(t.times[len(t.times)*95/100].Seconds(), "s/95%")
			b.ReportMetric(slices.Max(t.times).Seconds(), "s/slowest")
		})
	}
}
