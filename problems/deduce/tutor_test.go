package deduce_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
)

func TestMalformedPuzzles(t *testing.T) {
	for want, spoil := range map[string]func(*deduce.Puzzle){
		"size 0":            func(p *deduce.Puzzle) { p.Size = 0 },
		"off the board":     func(p *deduce.Puzzle) { p.Candidates[0].Cell = -1 },
		"a candidate twice": func(p *deduce.Puzzle) { p.Candidates[0] = p.Candidates[1] },
		"unknown candidate": func(p *deduce.Puzzle) { p.Units[0].Members[0] = 99 },
		"needs 0":           func(p *deduce.Puzzle) { p.Units[0].Need = 0 },
		"lists 2 in r1c1":   func(p *deduce.Puzzle) { p.Units[0].Members[0] = 1 },
		"family":            func(p *deduce.Puzzle) { p.Units[0].Family = "row" },
		"exact number":      func(p *deduce.Puzzle) { p.Units = p.Units[:1] },
		"no constraint":     func(p *deduce.Puzzle) { p.Rules = []deduce.Rule{{Cells: []int{0}}} },
		"a literal for":     func(p *deduce.Puzzle) { p.Literals = nil },
	} {
		p := latinSquare(3)
		spoil(&p)
		tutor, err := deduce.NewTutor(p)
		if err == nil {
			_, err = tutor.Rate(t.Context(), nil)
		}
		assert.ErrorContains(t, err, want)
	}
}

func TestVerdictsComeBeforeHints(t *testing.T) {
	tutor, err := deduce.NewTutor(latinSquare(2))
	require.NoError(t, err)
	_, err = tutor.Rate(t.Context(), nil)
	assert.ErrorIs(t, err, deduce.ErrMultipleSolutions)
	_, err = tutor.Rate(t.Context(), []deduce.Candidate{{Cell: 0, Value: 1}, {Cell: 3, Value: 2}})
	assert.ErrorIs(t, err, deduce.ErrNoSolution)
	_, err = tutor.Rate(t.Context(), []deduce.Candidate{{Cell: 0, Value: 3}})
	assert.ErrorContains(t, err, "no candidate")

	clues := []deduce.Candidate{{Cell: 0, Value: 1}}
	rating, err := tutor.Rate(t.Context(), clues)
	require.NoError(t, err)
	assert.Equal(t, deduce.Rating{Grade: deduce.Easy, Counts: map[deduce.Technique]int{deduce.Single: 3}}, rating)

	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err = tutor.Rate(stopped, clues)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestUnitsThatContradictTheModelGiveNoHint(t *testing.T) {
	p := latinSquare(2)
	p.Units = append(p.Units, deduce.Unit{Name: "the diagonal", Need: 1, AtMost: true, Members: []int{0, 6}})
	tutor, err := deduce.NewTutor(p)
	require.NoError(t, err)
	_, err = tutor.Rate(t.Context(), []deduce.Candidate{{Cell: 0, Value: 1}})
	assert.ErrorContains(t, err, "its model does not")
}

func TestGradeNames(t *testing.T) {
	var g deduce.Grade
	require.NoError(t, g.UnmarshalText([]byte("Hard")))
	assert.Equal(t, deduce.Hard, g)
	assert.ErrorContains(t, g.UnmarshalText([]byte("evil")), "easy, medium, hard, expert")
}
