//go:build !purego

package packed

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

// crowded draws permutations that share variables, tied by pairs and now and then by sums.
func crowded(seed uint64) *csp.Model {
	s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
	width := 4 + s.IntN(9)
	s.Vars = s.Model.IntVars("x", width*(2+s.IntN(width)), csp.Range(1, width))
	several := func(count int) (vars []csp.Var) {
		for _, i := range s.Perm(len(s.Vars))[:count] {
			vars = append(vars, s.Vars[i])
		}
		return vars
	}
	for range len(s.Vars) / width * (2 + s.IntN(2)) {
		s.Model.Add(csp.AllDifferent(several(width)...))
	}
	for range s.IntN(len(s.Vars)) {
		pair := several(2)
		s.Model.Add(csp.NotEqual(pair[0], pair[1].Plus(1+s.IntN(2))))
	}
	for range s.IntN(2) * width {
		s.Model.Add(csp.Sum(several(4)...).Eq(int64(width + 4 + s.IntN(2*width-4))))
	}
	return s.Model
}

// A course is what a search found, and after how many nodes, within a limit.
type course struct {
	solutions [][]int
	at        []walk.Stats
	end       walk.Stats
}

func follow(t *testing.T, m *csp.Model) (p *Search, c course) {
	p = New(walktest.NewRun(t, m, walk.Options{}))
	require.NotNil(t, p)
	p.PauseAt = 3000
	for p.Start(); len(c.solutions) < 20 && p.Next() == walk.Solved; p.Stats.Solutions++ {
		c.solutions, c.at = append(c.solutions, p.ValuesOf(p)), append(c.at, p.Stats)
	}
	c.end = p.Stats
	return p, c
}

func TestEveryKernelGivesTheSameSolutionsAndNodes(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this machine runs only the plain kernels")
	}
	t.Cleanup(func() { hasAVX2 = true })
	met := map[string]int{}
	for seed := range uint64(150) {
		m := crowded(seed)
		hasAVX2 = false
		_, want := follow(t, m)
		hasAVX2 = true
		p, got := follow(t, m)
		require.Equal(t, want, got, "seed %d", seed)
		blocks := len(p.whole.Start)
		for kind, is := range map[string]bool{
			"two choices": blocks <= fewBlocks, "four choices": blocks > fewBlocks, "several stretches": blocks > 16,
			"filtered": p.filtering, "unfiltered": !p.filtering, "restarted": p.restarts.paths != nil, "solved": got.solutions != nil,
		} {
			if is && got.end.Failures > 0 {
				met[kind]++
			}
		}
	}
	require.Len(t, met, 7)
	for kind, count := range met {
		require.Greater(t, count, 5, kind)
	}
}
