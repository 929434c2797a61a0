package problem

import (
	"context"
	"errors"
	"iter"

	"github.com/whittle/whittle/problems/deduce"
)

// Hints explains the plain model, whose constraints are the user's own lines.
func (p modelPuzzle) Hints(ctx context.Context, played []Fact) iter.Seq2[deduce.Step, error] {
	return func(yield func(deduce.Step, error) bool) {
		tutor, err := p.tutor()
		if err != nil {
			yield(deduce.Step{}, err)
			return
		}
		tutor.Hints(ctx, nil, playOf(played))(yield)
	}
}

func (p modelPuzzle) tutor() (*deduce.Tutor, error) {
	if p.isFlat {
		return nil, errors.New("hints need a typed model: FlatZinc's constraints have no names")
	}
	m, err := p.build(Purpose{Textbook: true}, p.bound)
	if err != nil {
		return nil, err
	}
	return deduce.NewModelTutor(m)
}
