package verb

import (
	"context"
	"errors"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// Count counts each puzzle's solutions.
func Count(ctx context.Context, j *Job) error {
	if err := j.Algorithm.needComplete("count"); err != nil {
		return err
	}
	if slices.Contains(j.Kind.Flags, "colors") && j.Settings.Colors == 0 {
		return errors.New("counting colourings needs --colors K")
	}
	return j.answerEach(ctx, func(ctx context.Context, w *worker, puzzle problem.Puzzle) error {
		if j.saved != nil || j.splitsCount {
			return j.countInParts(ctx, w.searcher, puzzle, &w.outcome)
		}
		return w.searcher.count(ctx, puzzle, j.Limit, &w.outcome)
	})
}
