package vrp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/examples/internal/demo"
)

func parse(t *testing.T, text string) Instance {
	in, err := demo.Example[Instance, demo.Plan]{Read: Read}.Parse(strings.NewReader(text))
	require.NoError(t, err, text)
	return in
}

func TestEachMetric(t *testing.T) {
	const plane, space = "1 0 0\n2 -3.4 11.2", "1 0 0 0\n2 2 -3 6.6" // 11.7047 and 7.5206 apart
	for _, c := range []struct {
		kind, places string
		cost         int
	}{
		{"EUC_2D", plane, 12}, {"FLOOR_2D", plane, 11}, {"CEIL_2D", "1 0 0\n2 1 1", 2}, {"EXACT_2D", plane, 1_170_470},
		{"MAN_2D", plane, 15}, {"MAX_2D", plane, 11}, {"EUC_3D", space, 8}, {"MAN_3D", space, 12}, {"MAX_3D", space, 7},
		{"ATT", "1 0 0\n2 10 0", 4}, {"ATT", "1 0 0\n2 30 10", 10},
		{"GEO", "1 0 0\n2 0 1.30", 167}, {"GEO", "1 -0.30 7\n2 0.30 7", 112}, // a degree is 111.32 km
	} {
		in := parse(t, "DIMENSION: 2\nEDGE_WEIGHT_TYPE: "+c.kind+"\nNODE_COORD_SECTION\n"+c.places)
		assert.Equal(t, [][]int{{0, c.cost}, {c.cost, 0}}, in.Costs, c.kind)
	}
	assert.Equal(t, 50, parse(t, "VEHICLE\n1 9\n0 0 0 0 0 9 0\n1 5 1 1 0 9 0").Costs[0][1]) // 5.099
}

func TestEachLayout(t *testing.T) {
	read := func(layout, weights string) [][]int {
		return parse(t, "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "+layout+"\nEDGE_WEIGHT_SECTION\n"+weights).Costs
	}
	for layout, weights := range map[string]string{
		"FULL_MATRIX": "9999 12 13 14 12 9999 23 24\n13 23 9999 34 14 24 34 9999",
		"UPPER_ROW":   "12 13 14 23 24 34", "LOWER_ROW": "12 13 23 14 24 34",
		"UPPER_COL": "1.2 1.3 2.3 1.4 2.4 3.4", "LOWER_COL": "12 13 14 23 24 34",
		"UPPER_DIAG_ROW": "0 12 13 14 0 23 24 0 34 0", "LOWER_DIAG_ROW": "0 12 0 13 23 0 14 24 34 0",
		"UPPER_DIAG_COL": "0 12 0 13 23 0 14 24 34 0", "LOWER_DIAG_COL": "0 12 13 14 0 23 24 0 34 0",
	} {
		assert.Equal(t, [][]int{{0, 12, 13, 14}, {12, 0, 23, 24}, {13, 23, 0, 34}, {14, 24, 34, 0}}, read(layout, weights), layout)
	}
	oneWay := read("FULL_MATRIX", "0 12 13 14 21 0 23 24 31 32 0 34 41 42 43 0\nDEPOT_SECTION\n3")
	assert.Equal(t, []int{0, 32, 31, 34}, oneWay[0], "the depot changes places with the first node")
}
