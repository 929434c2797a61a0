package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/whittle/whittle/cmd/whittle/internal/verb"
)

// In Go 1.26.0, the cause of a signal's context does not match context.Canceled.
func TestAnInterruptMayHaveAnyCause(t *testing.T) {
	for _, commandLine := range []string{
		"count nqueens 20", "count nqueens 20 --algorithm forward", "count nqueens 20 --shard 1/2", "solve nqueens 40 --algorithm brute",
		"count nqueens 20 --checkpoint " + filepath.Join(t.TempDir(), "saved"), "compare nqueens 20 --all --timeout 0",
		"generate sudoku --size 25 --difficulty expert", "trace nqueens 40 --algorithm brute --max-steps 1000000000",
	} {
		ctx, cancel := context.WithCancelCause(t.Context())
		time.AfterFunc(100*time.Millisecond, func() { cancel(errors.New("interrupt signal received")) })
		var stdout strings.Builder
		stderr, status := execute(ctx, nil, &stdout, strings.Fields(commandLine+" --format json")...)
		assert.Equal(t, verb.ExitStopped, status, commandLine)
		assert.Equal(t, "whittle: interrupted\n", stderr, commandLine)
		assert.False(t, strings.Contains(stdout.String(), "invalid"), commandLine)
	}
}

// An interrupter ends a context at the first output.
type interrupter struct {
	strings.Builder
	cancel context.CancelFunc
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.cancel()
	return w.Builder.Write(p)
}

// With no room to spare, each link of the cycle needs a search of its own.
func TestCheckGivesItsVerdictBeforeItsEvidence(t *testing.T) {
	const n = 5000
	var model strings.Builder
	for i := range n {
		fmt.Fprintf(&model, "x%d in 1..%d\n", i, n)
	}
	for i := range n {
		fmt.Fprintf(&model, "x%d < x%d\n", i, (i+1)%n)
	}
	ctx, cancel := context.WithCancel(t.Context())
	stdout := &interrupter{cancel: cancel}
	stderr, _ := execute(ctx, strings.NewReader(model.String()), stdout, "check", "model")
	assert.Regexp(t, `^[^\n]*: no solution\n`, stdout.String())
	assert.Regexp(t, `(may not be needed|the cause stopped): interrupted`, stderr)
}
