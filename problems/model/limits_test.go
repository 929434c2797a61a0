package model_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/model"
)

// A mistake that names no pass was found before the loop made any.
func TestALoopPastTheLimitsIsRefusedBeforeItsFirstPass(t *testing.T) {
	const steps, size, passes = "limit of 20000000 steps", "limit of 4000000 operations and listed values", "limit of 250000 constraints"
	for text, want := range map[string]string{
		"for i in 1..1000000000: x[1] != i":                                   steps,
		"for i, j in 1..100000 where i = j: x[1] != i":                        steps,
		"for i in 1..99: sum(1 for j, k in 1..900 if j = k) > i":              steps,
		"for i, j, k in 1..100000: x[1] != i + j":                             passes,
		"for i, j in 1..600 where i != j: x[1] != i + j":                      passes,
		"sum(i*j for i, j in 1..100000) = x[1]":                               size,
		"for i in 1..50000: x[1]^3 + (x[2] / 1000)^60 > i":                    size,
		"for i in 1..5000: sum(x) > i":                                        size,
		"for i in 1..5000: alldifferent(x[2..1000])":                          size,
		"for i in 1..5000: x[x[1]] != i":                                      size,
		"for i in 1..3: sum(j * x[k] for j, k in 1..900) > i":                 size,
		"for i in 1..1000: y[i, 1..10000] in 1..2":                            size,
		"for i in 1..9000: " + strings.Repeat("x[1] != i or ", 200) + "false": size,
	} {
		_, err := model.Parse("x[1..1000] in 1..1000\n" + text)
		assert.Regexp(t, "^input:2: column .*"+want+"$", err, text)
	}
}

func TestAGuardedMistakeInALoopIsNone(t *testing.T) {
	checkAnswers(t, map[string]string{
		"let to = [2]\nx[1..2] in 0..1\nfor i in 1..2: i < 2 -> sum(x[j] for j in 1..to[i]) = 2": "1 1",
	})
}

// countdown ends after it has been asked some number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestLoopsInRangesAreNotReadOverAndOver(t *testing.T) {
	list := "1..2"
	for i := range 40 {
		list = fmt.Sprintf("[i%d for i%[1]d in %s]", i, list)
	}
	for _, err := range model.ReadWith(&countdown{t.Context(), 10}, strings.NewReader("A in "+list), problems.ReadOptions{}) {
		require.NoError(t, err)
	}
}

func TestReadingEndsWithItsContext(t *testing.T) {
	for name, text := range map[string]string{
		"comments":  strings.Repeat("#\n", 50_000) + "A in 1..2",
		"one line":  "A in 1..2\nA" + strings.Repeat("+A", 20_000) + " > 0",
		"variables": "x[1..200, 1..200] in 1..2",
		"data":      "A in 1..2\nlet d = [0..50000, 1]",
		"passes":    "A in 1..2\nfor i in 1..20000: A != i",
		"filter":    "A in 1..2\nfor i in 1..20000 where i = 1: A != i",
		"index":     "A in 1..50000\nlet d = 1..50000\nd[A] > 1",
	} {
		for _, looks := range []int{0, 20} {
			ctx := &countdown{t.Context(), looks}
			var errs []error
			for _, err := range model.ReadWith(ctx, strings.NewReader(text), problems.ReadOptions{}) {
				errs = append(errs, err)
			}
			require.Len(t, errs, 1, name)
			assert.ErrorIs(t, errs[0], context.Canceled, name)
		}
	}
}
