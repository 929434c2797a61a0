package cdcl

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
)

// readFormula reads what .ci/cadical writes: DIMACS, with a line for each clause.
func readFormula(b *testing.B, path string) *csp.Model {
	text, err := os.ReadFile(path)
	require.NoError(b, err)
	number := func(word string) int {
		n, err := strconv.Atoi(word)
		if err != nil {
			b.Fatal(err)
		}
		return n
	}
	header, clauses, _ := strings.Cut(string(text), "\n")
	m := csp.NewModel()
	vars := m.IntVars("x", number(strings.Fields(header)[2]), csp.Range(0, 1))
	for line := range strings.Lines(clauses) {
		var clause []csp.Literal
		for word := range strings.FieldsSeq(line) {
			if n := number(word); n > 0 {
				clause = append(clause, vars[n-1].True())
			} else if n < 0 {
				clause = append(clause, vars[-n-1].False())
			}
		}
		m.Add(csp.Clause(clause...))
	}
	return m
}

func BenchmarkFormula(b *testing.B) {
	path := os.Getenv("WHITTLE_CNF")
	if path == "" {
		b.Skip("WHITTLE_CNF is not set")
	}
	m := readFormula(b, path)
	for b.Loop() {
		r := walktest.NewRun(b, m, walk.Options{Learning: walk.LearningOn})
		model, err := Presolve(r)
		require.NoError(b, err)
		s, err := NewOn(r, model, r.Options)
		require.NoError(b, err)
		for range walktest.Walk(b, r, s) {
			break
		}
		b.ReportMetric(float64(r.Stats.Solutions), "solutions")
		b.ReportMetric(float64(r.Stats.Failures), "failures")
	}
}
