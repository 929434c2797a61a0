package draw

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSeriesThatAreAlikeAllShow(t *testing.T) {
	points := []Point{{0, 10, false}, {1, 500, false}}
	var text strings.Builder
	require.NoError(t, Chart{Categories: []string{"4", "5"}, Series: []Series{{"a", points}, {"b", points}, {"c", points}}}.Print(&text))
	var chart struct {
		Lines []struct {
			Colour string  `xml:"stroke,attr"`
			Width  float64 `xml:"stroke-width,attr"`
		} `xml:"polyline"`
	}
	require.NoError(t, xml.Unmarshal([]byte(text.String()), &chart))
	widths := make([]float64, 3)
	for _, line := range chart.Lines {
		series := slices.Index(seriesColours, line.Colour)
		widths[series] = max(widths[series], line.Width)
	}
	assert.IsDecreasing(t, widths, "each is narrower than the one that it lies on")
}

func TestWrap(t *testing.T) {
	assert.Equal(t, []string{"one two", "three", "abcdefg", "hij 数", "独数独"}, wrap("one two three abcdefghij 数 独数独", 7))
}
