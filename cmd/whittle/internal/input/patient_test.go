package input_test

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/input"
)

func TestOnlyAPauseEndsARead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		go func() {
			for i, line := range []string{"a\n", "b\n", "c\n"} {
				time.Sleep([]time.Duration{0, time.Millisecond, time.Second}[i])
				_, _ = io.WriteString(w, line)
			}
			w.Close()
		}()
		pauses, buffer := 0, make([]byte, 100)
		patient := input.Patient(t.Context(), r, func() { pauses++ })
		for i, want := range []string{"a\nb\n", "c\n"} {
			n, err := patient.Read(buffer)
			require.NoError(t, err)
			require.Equal(t, want, string(buffer[:n]))
			require.Equal(t, i, pauses)
		}
		_, err := patient.Read(buffer)
		require.Equal(t, io.EOF, err)
	})
}
