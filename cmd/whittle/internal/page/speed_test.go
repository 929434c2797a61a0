//go:build !js

package page

import (
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkTenQueens times one pane's recording of 10-queens under forward checking, which is cut at
// 60,000 steps, against the command that writes the same recording. The site's also report its size.
func BenchmarkTenQueens(b *testing.B) {
	b.Run("command", func(b *testing.B) {
		whittle := filepath.Join(b.TempDir(), "whittle.exe")
		require.NoError(b, exec.Command("go", "build", "-o", whittle, "../..").Run())
		for b.Loop() {
			cmd := exec.Command(whittle, "trace", "nqueens", "10", "--all", "--algorithm", "forward", "--max-steps", "60000", "--format", "html")
			complaint := new(strings.Builder)
			cmd.Stderr = complaint
			_ = cmd.Run() // its status says that the trace is cut
			require.Contains(b, complaint.String(), "in 60000 steps")
		}
	})
	for _, hostName := range slices.Sorted(maps.Keys(hosts)) {
		for _, browser := range slices.Sorted(maps.Keys(browsers)) {
			b.Run(hostName+"/"+browser, func(b *testing.B) {
				h, path := hosts[hostName](b)
				p := tab{TB: b, driver: browsers[browser](b)}
				p.visit(serve(b, h) + path)
				p.await(`document.querySelector(".cell")`)
				for b.Loop() {
					require.Equal(b, 60_002, evaluate[int](p, `import(new URL("api.js", location))
						.then(({Line}) => new Line().ask("trace", {board: {problem: "nqueens", size: 10, values: 1}, algorithm: "forward"}))
						.then(({answer}) => answer.steps.length)`))
				}
				if hostName == "site" {
					b.ReportMetric(float64(builtSite(b).Size())/1e6, "MB")
				}
			})
		}
	}
}
