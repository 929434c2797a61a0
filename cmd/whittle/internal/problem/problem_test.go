package problem_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems"
)

func TestAMoveComesBackInThePuzzlesTerms(t *testing.T) {
	for _, c := range []struct{ kind, puzzle, move, want string }{
		{"nqueens", "5", "2,4", "a queen at row 2, column 4"},
		{"N-Queens", "5", "!r2c4", "no queen at row 2, column 4"},
		{"queens", "BABB/BBBB/CCCC/DDDD", "(2, 4)", "a queen at row 2, column 4"},
		{"queens", "BABB/BBBB/CCCC/DDDD", "!3 1", "no queen at row 3, column 1"},
		{"sudoku", "1...............", "R2C3=4", "4 at row 2, column 3"},
		{"sudoku", "1...............", "2,3!=4", "no 4 at row 2, column 3"},
		{"colouring", "p edge 2 1\ne 1 2", "2=3", "colour 3 for vertex 2"},
	} {
		kind, err := problem.Lookup(c.kind)
		require.NoError(t, err)
		var said []string
		for puzzle, err := range kind.Read(strings.NewReader(c.puzzle), problems.ReadOptions{}, problem.Settings{Colors: 3}) {
			require.NoError(t, err)
			move, err := puzzle.ParsePlace(c.move)
			require.NoError(t, err)
			for _, purpose := range []problem.Purpose{{}, {Textbook: true}} {
				m, err := puzzle.Model(purpose)
				require.NoError(t, err)
				said = append(said, problem.Say(m, m.Literal(move)))
			}
		}
		assert.Equal(t, []string{c.want, c.want}, said)
	}
}

func TestTypedPuzzlesAreToldFromMissingFiles(t *testing.T) {
	for name, arguments := range map[string]map[string]bool{
		"sudoku":  {"1..4.4.....1.2.3": true, "1..4.4..y..1.2.": true, `{"grid": []}`: true, "2024-01-31.txt": false, "puzzles/daily.sdk": false},
		"queens":  {"AAB/ABB/CCC": true, "old/new/board.txt": false, "boards": false},
		"nqueens": {".Q..,....,x...,....": true, "board.txt": false},
	} {
		kind, err := problem.Lookup(name)
		require.NoError(t, err)
		for argument, want := range arguments {
			assert.Equal(t, want, kind.Typed(argument), argument)
		}
	}
}
