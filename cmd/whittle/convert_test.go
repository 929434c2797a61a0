package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFlatZincOfEachProblemReadsBack(t *testing.T) {
	const timetable = "let n = 4\nslot[1..n] in 1..2\nfor s in 1..2: count(slot, s) <= 3\n"
	for _, c := range []struct {
		input, want string
		args        []string
	}{
		{timetable, ": 14 solutions", []string{"model"}},
		{timetable, ": 0 solutions", []string{"model", "--set", "n=7"}},
		{timetable + "minimize sum(slot)\n", ": 4 solutions with objective = 5", []string{"model"}},
		{"", ": 92 solutions", []string{"nqueens", "8"}},
		{"p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n", ": 24 solutions", []string{"coloring", "--colors", "4"}},
		{"1...............\n", ": 72 solutions", []string{"sudoku", "--format", "flatzinc"}},
	} {
		written := runOn(t, c.input, append([]string{"convert"}, c.args...)...)
		require.False(t, written.failed, written.stderr)
		require.Contains(t, runOn(t, written.stdout, "count", "model").stdout, c.want, c.args)
	}
	several := runOn(t, "", "convert", "nqueens", "4", "5")
	require.Contains(t, several.stderr, "one problem")
	require.Empty(t, several.stdout)
}
