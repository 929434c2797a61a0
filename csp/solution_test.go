package csp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whittle/whittle/csp"
)

func TestASolutionSpeaksOnlyOfWhatItCovers(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVar("x", csp.Range(1, 3))
	s := csp.NewSolution(m, []int{2, 7})
	assert.True(t, s.Satisfies(x.Ne(1)))
	assert.False(t, s.Satisfies(csp.NewModel().BoolVar("b").Ne(1)))
	assert.False(t, csp.Solution{}.Satisfies(x.Ne(1)))
	assert.Equal(t, "x=2", s.String())
	assert.Empty(t, csp.NewSolution(nil, []int{1}).String())
	assert.Equal(t, csp.NoValue, csp.NewSolution(nil, []int{1}).Value(csp.Var{}))
	assert.ErrorContains(t, m.Check(csp.Solution{}), "zero Solution")
}
