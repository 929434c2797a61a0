package queens

import (
	"io"

	"github.com/whittle/whittle/problems/queens/internal/screenshot"
)

// readPicture reads the board in a PNG or JPEG screenshot, with its crowns and
// crosses as the game so far. It leaves them all out, and reports that, if
// anything on the board is neither.
func readPicture(r io.Reader) (b *Board, marksLeftOut bool, err error) {
	seen, err := screenshot.Read(r)
	if err != nil {
		return nil, false, err
	}
	b = &Board{Size: seen.Size, Regions: seen.Regions}
	for _, mark := range seen.Marks {
		b.Marks = append(b.Marks, [...]Mark{screenshot.Empty: Empty, screenshot.Crown: Queen, screenshot.Cross: Cross}[mark])
	}
	return b, seen.Unclear, nil
}
