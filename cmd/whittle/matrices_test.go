package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A quoted word is one cell, even if it is empty or has a space, in any quotes and brackets.
func TestMatricesOfQuotedWords(t *testing.T) {
	for _, c := range []struct{ problem, rows, want string }{
		{"sudoku", "1,,,4/,4,,/2,,,1/,,,3", "1234341223414123"},
		{"nqueens", ",Q,,/,,,/,,,/,,,", ".Q..,...Q,Q...,..Q."},
		{"queens", "red,sky blue,red,red/red,red,red,red/tan,tan,tan,tan/pink,pink,pink,pink", ".Q..,...Q,Q...,..Q."},
	} {
		for _, form := range []struct{ name, start, between, nextRow, end string }{
			{"Python", "[[", ", ", "],\n [", "]]"},
			{"tuples", "board = ((", ", ", "),\n (", "))"},
			{"NumPy", "[[", " ", "]\n [", "]]"},
			{"Java", "String[][] board = {\n {", ", ", "},\n {", "}\n};"},
			{"C", "{{", ",", "},\n{", "}};"},
		} {
			for _, quote := range []string{`"`, "'"} {
				t.Run(c.problem+" "+form.name+quote, func(t *testing.T) {
					t.Parallel()
					cells := strings.NewReplacer(",", quote+form.between+quote, "/", quote+form.nextRow+quote).Replace(c.rows)
					text := form.start + quote + cells + quote + form.end
					got := runOn(t, text, "solve", c.problem, "--format", "line")
					require.Equal(t, c.want, got.stdout, "%s\n%s", text, got.stderr)
				})
			}
		}
	}
}
