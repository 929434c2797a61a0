package deduce

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// drawUnits draws a 4×4 board of rows, columns, random regions and pairs that
// exclude each other, with some candidates struck out.
func drawUnits(t *rapid.T) (p Puzzle, struck []int) {
	const n = 4
	need := rapid.IntRange(1, 2).Draw(t, "need")
	p = Puzzle{Size: n, Units: make([]Unit, 3*n)}
	cells := make([]int, n*n)
	for i := range cells {
		cells[i] = i
	}
	for cell, shuffled := range rapid.Permutation(cells).Draw(t, "regions") {
		p.Candidates = append(p.Candidates, Candidate{Cell: cell})
		for f, i := range []int{cell / n, cell % n, shuffled / n} {
			u := &p.Units[f*n+i]
			*u = Unit{Name: "unit", Family: string(rune('a' + f)), Need: need, Members: append(u.Members, cell)}
		}
	}
	some := func(least, most int) *rapid.Generator[[]int] {
		return rapid.SliceOfNDistinct(rapid.SampledFrom(cells), least, most, rapid.ID)
	}
	for _, pair := range rapid.SliceOfN(some(2, 2), 0, 3).Draw(t, "pairs") {
		p.Units = append(p.Units, Unit{Name: "pair", Need: 1, AtMost: true, Members: pair})
	}
	return p, some(0, 4).Draw(t, "struck")
}

// marksInSolutions tries every set of marks, and returns the candidates that
// are in some solution and those that are in all.
func marksInSolutions(p Puzzle, struck []int) (some, all uint) {
	all = 1<<len(p.Candidates) - 1
	var extend func(c int, marks uint)
	extend = func(c int, marks uint) {
		for _, u := range p.Units {
			count := 0
			for _, m := range u.Members {
				count += int(marks >> m & 1)
			}
			if count > u.Need || count < u.Need && !u.AtMost && slices.Max(u.Members) < c {
				return
			}
		}
		if c == len(p.Candidates) {
			some, all = some|marks, all&marks
			return
		}
		extend(c+1, marks)
		if !slices.Contains(struck, c) {
			extend(c+1, marks|1<<c)
		}
	}
	extend(0, 0)
	return some, all
}

// The techniques must hold in every solution, however many there are, without
// being told of any.
func TestTechniquesAgreeWithBruteForce(t *testing.T) {
	used := map[Technique]bool{}
	drawn := rapid.Custom(func(t *rapid.T) (c struct {
		p      Puzzle
		struck []int
	},
	) {
		c.p, c.struck = drawUnits(t)
		return c
	})
	for seed := range 600 {
		c := drawn.Example(seed)
		some, all := marksInSolutions(c.p, c.struck)
		if some == 0 {
			continue
		}
		tutor, err := NewTutor(c.p)
		require.NoError(t, err)
		tutor.start(nil)
		tutor.board.apply(move{remove: c.struck})
		tutor.chains.load()
		chain := func(technique Technique) func() (move, bool) {
			return func() (move, bool) { return tutor.chains.shortest(t.Context(), technique) }
		}
		subset := func() (move, bool) { return tutor.subsets.subset(maxCited) }
		cases := func() (move, bool) {
			tutor.prover.load(tutor.board, nil)
			proofs := tutor.prover.refuteEach(t.Context(), openIn(tutor.board.status), efforts[1])
			if len(proofs) == 0 {
				return move{}, false
			}
			return refutation(Cases, slices.MaxFunc(proofs, func(a, b *proof) int { return a.leaves - b.leaves })), true
		}
		for _, technique := range []func() (move, bool){
			tutor.board.single, subset, tutor.packer.locked, chain(Wing), chain(Colouring), chain(Chain), cases,
			func() (move, bool) { return tutor.contradiction(t.Context()) },
		} {
			m, ok := technique()
			if !ok {
				continue
			}
			used[m.technique] = true
			require.NotEmpty(t, slices.Concat(m.place, m.remove), "seed %d", seed)
			for _, c := range m.place {
				require.NotZero(t, all>>c&1, "seed %d: %v places %d", seed, m.technique, c)
			}
			for _, c := range m.remove {
				require.Zero(t, some>>c&1, "seed %d: %v removes %d", seed, m.technique, c)
			}
		}
	}
	require.Equal(t, map[Technique]bool{Single: true, Locked: true, Subset: true, Wing: true, Chain: true, Contradiction: true, Cases: true}, used)
}

// Candidate 3 rules out 0 and 1, which leaves the region one place for two marks. Eight more units are tight, to no effect.
func TestALockedStepCitesOnlyWhatItNeeds(t *testing.T) {
	p := Puzzle{Size: 5, Candidates: []Candidate{{Cell: 0}, {Cell: 1}, {Cell: 2}, {Cell: 3}, {Cell: 4}}, Units: []Unit{
		{Name: "region", Need: 2, Members: []int{0, 1, 2}},
		{Name: "rest", Need: 1, Members: []int{3, 4}},
		{Name: "first", Need: 1, AtMost: true, Members: []int{0, 3}},
		{Name: "second", Need: 1, AtMost: true, Members: []int{1, 3}},
	}}
	for _, name := range "abcdefgh" {
		p.Units = append(p.Units, Unit{Name: string(name), Need: 1, AtMost: true, Members: []int{0, 1}})
	}
	tutor, err := NewTutor(p)
	require.NoError(t, err)
	tutor.start(nil)
	m, ok := tutor.packer.locked()
	require.True(t, ok)
	step := tutor.tell(t.Context(), m)
	require.Equal(t, []Candidate{{Cell: 3}}, step.Remove)
	require.Equal(t, []string{"region", "first", "second"}, step.Cites)
}
