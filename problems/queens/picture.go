package queens

import (
	"errors"
	"io"
)

// ReadPicture reads the board in a PNG or JPEG screenshot, with its crowns and
// crosses as the game so far. [Read] calls it when its input is a picture.
func ReadPicture(r io.Reader) (*Board, error) { return nil, errors.ErrUnsupported }
