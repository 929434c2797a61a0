package packed

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// randomLayout draws lanes of any width that share atoms, over one block or dozens, and pairs that conflict.
func randomLayout(r *rand.Rand) (*cover, *layout) {
	widest := []int{3, 9, 20, maxWidth}[r.IntN(4)]
	c := &cover{}
	for range 1 + r.IntN(100) {
		var lane []int32
		if len(c.Atoms) > 0 && r.IntN(3) == 0 {
			lane = append(lane, r.Int32N(int32(len(c.Atoms))))
		}
		for width := widest - r.IntN(widest-1); len(lane) < width; c.Atoms = append(c.Atoms, atom{}) {
			lane = append(lane, int32(len(c.Atoms)))
		}
		c.Lanes.Add(lane...)
	}
	for range r.IntN(2 * len(c.Atoms)) {
		if a, b := r.Int32N(int32(len(c.Atoms))), r.Int32N(int32(len(c.Atoms))); a != b {
			c.Groups.Add(a, b)
		}
	}
	l := new(layout)
	l.Arrange(c, slices.Repeat([]bool{true}, len(c.Atoms)))
	return c, l
}

// randomState leaves a few atoms, or many, in each lane.
func randomState(r *rand.Rand, c *cover, l *layout) []block {
	state, least, kept := slices.Clone(l.Start), 1+r.IntN(6), make([]bool, len(c.Atoms))
	for i := range c.Lanes.Len() {
		lane := c.Lanes.At(i)
		for _, k := range r.Perm(len(lane))[:min(least+r.IntN(3), len(lane))] {
			kept[lane[k]] = true
		}
	}
	for a := range kept {
		if !kept[a] {
			l.Remove(state, int32(a))
		}
	}
	return state
}

func laneSize(l *layout, state []block, sentinel int32) int {
	return bits.OnesCount64(wordAt(state, sentinel) & l.Spans[sentinel])
}

func undecidedLanes(l *layout, state []block) []int32 {
	return slices.DeleteFunc(slices.Clone(l.Sentinel), func(s int32) bool { return wordAt(state, s)>>(s&63)&1 == 0 })
}

// laneByLane is the fixpoint by its definition. It reports whether no lane is left empty.
func laneByLane(l *layout, state []block) bool {
	for {
		lanes := undecidedLanes(l, state)
		i := slices.IndexFunc(lanes, func(s int32) bool { return laneSize(l, state, s) <= 1 })
		if i < 0 || laneSize(l, state, lanes[i]) == 0 {
			return i < 0
		}
		keepPlain(state, l.Mask(l.firstAtom(state, lanes[i])))
	}
}

func TestKernelsEqualThePlainFormsAndTheirDefinitions(t *testing.T) {
	failed, solved := 0, 0
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		c, l := randomLayout(r)
		from := randomState(r, c, l)
		for mask := from; ; {
			state, plain, want := make([]block, len(from)), make([]block, len(from)), slices.Clone(from)
			emptied := fixpoint(l, state, from, mask)
			require.Equal(t, fixpointPlain(l, plain, from, mask), emptied, "seed %d", seed)
			keepPlain(want, mask)
			require.Equal(t, laneByLane(l, want), emptied == noLane, "seed %d", seed)
			if emptied != noLane {
				require.Contains(t, l.Sentinel, emptied, "seed %d", seed)
				require.Zero(t, laneSize(l, state, emptied), "seed %d", seed)
				failed++
				break
			}
			require.True(t, slices.Equal(want, state) && slices.Equal(want, plain), "seed %d", seed)

			var suspects []suspect
			var preferred []int32
			for range r.IntN(20) {
				suspects = blame(suspects, l.Sentinel[r.IntN(len(l.Sentinel))])
			}
			lanes := undecidedLanes(l, state)
			for _, s := range suspects {
				if slices.Contains(lanes, s.lane) {
					preferred = append(preferred, s.lane)
				}
			}
			lane := narrowest(l, state, suspects)
			require.Equal(t, narrowestPlain(l, state, suspects), lane, "seed %d", seed)
			if len(lanes) == 0 {
				require.EqualValues(t, noLane, lane, "seed %d", seed)
				solved++
				break
			}
			bySize := func(a, b int32) int { return laneSize(l, state, a) - laneSize(l, state, b) }
			require.Equal(t, slices.MinFunc(append(preferred, lanes...), bySize), lane, "seed %d", seed)
			from, mask = state, l.Mask(l.firstAtom(state, lane))
		}
	}
	require.Greater(t, min(failed, solved), 20)
}

func TestKeepEqualsThePlainForm(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for blocks := 1; blocks < 20; blocks++ {
		draw := func() []block {
			state := make([]block, blocks)
			for i := range state {
				state[i] = block{r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()}
			}
			return state
		}
		state, e := draw(), draw()
		plain := slices.Clone(state)
		keep(state, e)
		keepPlain(plain, e)
		require.Equal(t, plain, state)
	}
}

func TestTheMostBlamedSuspectComesFirstAndThenTheLatest(t *testing.T) {
	var suspects []suspect
	for _, lane := range []int32{5, 7, 5, 9, 3, 9, 5} {
		suspects = blame(suspects, lane)
	}
	require.Equal(t, []suspect{{5, 3}, {9, 2}, {3, 1}, {7, 1}}, suspects)
}
