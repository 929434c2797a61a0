package problem

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems"
)

// Checkpoints and shard results hold these hashes, which a release computed.
func TestSudokuIdentitiesNeverChange(t *testing.T) {
	const grid = `"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{"givenPencilMarks":[1,2]},{},{},{}]]`
	for _, c := range []struct{ text, rules, want string }{
		{"1...............", "Anti_King,NonConsecutive,diagonal", "087141979e7e5994"},
		{".Shape~4x4.Thermo~R1C1~R1C2.AntiKnight.Cage~5~R4C1~R4C2.Windoku.AntiConsecutive.Cage~0~R3C1~R3C2", "windoku", "2b18349ecadd4f84"},
		{`{"grid":"................","rules":[{"rule":"cage","cells":["r1c1"]},"diagonal",{"rule":"whisper","cells":["r1c1"]}],"cages":[{"sum":3,"cells":[[2,1],[2,2]]}]}`, "", "fb15e2b4fb4eb228"},
		{`{` + grid + `,"antiking":true,"nonconsecutive":true,"ratio":[{"cells":["R1C1","R1C2"]}],"killercage":[{"cells":["R1C1"],"value":"2"}],"ruleset":"More."}`, "", "e8ebfaec27749db1"},
	} {
		var s Settings
		s.Rules = SplitRules(c.rules)
		got := ""
		for p, err := range sudokuKind.Read(strings.NewReader(c.text), problems.ReadOptions{}, s) {
			require.NoError(t, err)
			got += fmt.Sprintf("%.8x", sha256.Sum256(p.AppendIdentity(nil)))
		}
		assert.Equal(t, c.want, got, c.text)
	}
}
