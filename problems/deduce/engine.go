package deduce

import (
	"context"
	"errors"
)

func (t *Tutor) solve(context.Context, []int) error { return errors.ErrUnsupported }
