package hints

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

func TestAClueWithSeveralSumsIsNamedOnce(t *testing.T) {
	b := balancer{peers: &peers{size: 4}, apart: []int{-1, -2}}
	s := &balance{addends: []*addend{{name: "the zipper", sign: 1}, {name: "row 1", sign: -1}, {name: "the zipper", sign: 1}}}
	text := b.tell(s, rules.Part{Cells: []int{0, 1}, Weights: []int{1, 2}, Total: 5})
	require.Equal(t, "comparing the total of the zipper with that of row 1 gives r1c1 + 2 × r1c2 = 5", text)
}
