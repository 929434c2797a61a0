package problem_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems"
)

// The page keeps a puzzle only as its Board, and a checkpoint only as its identity.
func TestVariantsOfQueensAreRestoredAndToldApart(t *testing.T) {
	seen := map[string]bool{}
	for name, texts := range map[string][]string{
		"queens": {
			"AABB/AABB/CCDD/CCDD", "AABB/AABB/CCDD/CCDD\nrules: torus", "AABB/AABB/CCDD/CCDD\nrules: anti-knight",
			".ABB\nAABB\nCCDD\nCCDD", ".ABB\nAABB\nCCCC\nCCCC\nrules: spare-regions", "AABB\nAEBB\nCCDD\nCCDD\nrules: spare-regions",
		},
		"nqueens": {"8", "8\nrules: torus", "8\nrules: anti-knight"},
	} {
		kind, err := problem.Lookup(name)
		require.NoError(t, err)
		for _, text := range texts {
			for p, err := range kind.Read(strings.NewReader(text), problems.ReadOptions{}, problem.Settings{}) {
				require.NoError(t, err)
				back, err := kind.Restore(p.Name(), p.Board(), problem.Settings{})
				require.NoError(t, err)
				require.Equal(t, p.AppendIdentity(nil), back.AppendIdentity(nil), text)
				seen[string(p.AppendIdentity(nil))] = true
			}
		}
	}
	require.Len(t, seen, 9)
}
