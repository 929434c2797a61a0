package need

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

type ending struct {
	testing.TB
	how string
}

func (e *ending) Skip(...any)  { e.how = "skipped" }
func (e *ending) Fatal(...any) { e.how = "failed" }

func TestWhatIsMissingFailsOnlyUnderCI(t *testing.T) {
	t.Setenv("WHITTLE_DATA", "")
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		if testing.Short() {
			want = "skipped"
		}
		t.Setenv("CI", ci)
		program, data := &ending{TB: t}, &ending{TB: t}
		Program(program, "no such program")
		Data(data, "puzzles.txt")
		assert.Equal(t, []string{want, want}, []string{program.how, data.how})
	}
}
