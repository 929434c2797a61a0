package lzstring

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAgreesWithTheOriginal(t *testing.T) {
	// As compressToBase64 of lz-string 1.5.0 gives them.
	for text, packed := range map[string]string{
		"":                        "Q===",
		"a":                       "IZA=",
		"aaaaaaaaaaaa":            "IY1lA===",
		"Hello, world":            "BIUwNmD2A0AEDukBOYAmQ===",
		`{"title":"Größe 数独 🙂🙂"}`: "N4IgLglmA2CmIC4QHEBOA3g+7ABIB1NAbpx0F4NwIT2yQBfIA===",
	} {
		assert.Equal(t, packed, Pack(text))
		got, err := Unpack(packed, 100)
		require.NoError(t, err)
		assert.Equal(t, text, got)
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune("aab\x00é数🙂")), 0, 600, -1).Draw(t, "text")
		packed := Pack(text)
		got, err := Unpack(packed, 2*len(text))
		require.NoError(t, err)
		require.Equal(t, text, got)

		letters := strings.TrimRight(packed, "A=")
		_, err = Unpack(letters[:rapid.IntRange(0, len(letters)-1).Draw(t, "cut")], 2*len(text))
		require.ErrorIs(t, err, errDamaged)
	})
}

func TestUnpackStopsAtItsLimit(t *testing.T) {
	_, err := Unpack(Pack(strings.Repeat("a", 100_000)), 99_999)
	assert.ErrorIs(t, err, ErrTooLarge)
}
