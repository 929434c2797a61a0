//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// ruler is a Golomb ruler in FlatZinc: solutions come at once, and the proof takes hours.
func ruler(marks int) string {
	var vars, constraints string
	var gaps []string
	for j := range marks {
		vars += fmt.Sprintf("var 0..999: m%d :: output_var;\n", j)
		for i := range j {
			gap := fmt.Sprintf("d%d_%d", i, j)
			vars, gaps = vars+"var 1..999: "+gap+";\n", append(gaps, gap)
			constraints += fmt.Sprintf("constraint int_plus(m%d, %s, m%d);\n", i, gap, j)
		}
	}
	return fmt.Sprintf("%s%sconstraint whittle_all_different([%s]);\nsolve minimize m%d;", vars, constraints, strings.Join(gaps, ","), marks-1)
}

func TestFznPrintsTheBestSolutionAtASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		var out bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "whittle", "fzn", "-v")
		cmd.Stdin, cmd.Stdout = strings.NewReader(ruler(16)), &out
		log, err := cmd.StderrPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		lines := bufio.NewScanner(log)
		for lines.Scan() {
			if strings.Contains(lines.Text(), "objective") {
				break
			}
		}
		require.NoError(t, cmd.Process.Signal(signal))
		_, err = io.Copy(io.Discard, log)
		require.NoError(t, err)
		require.NoError(t, cmd.Wait())
		assert.Regexp(t, `^(m\d+ = \d+;\n){16}-{10}\n$`, out.String())
	}
}
