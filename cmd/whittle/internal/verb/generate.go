package verb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/search"
)

// Generate makes count puzzles to a recipe, on the layout in layoutInput if there is one.
func Generate(ctx context.Context, j *Job, recipe problem.Recipe, count int, layoutInput string) (err error) {
	if err := j.needTutored(); err != nil {
		return err
	}
	recipe.Layout, err = j.readOne(ctx, "--layout", layoutInput)
	if err != nil {
		return err
	}
	if _, err := j.Kind.NewGenerator(recipe, j.Settings); err != nil {
		return withAdvice(err)
	}
	j.progress.Expect(count)
	return runBatch(ctx, j, func(ctx context.Context, w *worker, i int) {
		if w.generate == nil {
			w.generate, _ = j.Kind.NewGenerator(recipe, j.Settings) // it accepted the same recipe above
			w.searcher = j.newSearcher(Algorithm{}, 1)
		}
		o := &w.outcome
		o.name = fmt.Sprintf("%s %d, seed %d", j.Kind.Name, i+1, j.Seed)
		var text []byte
		var err error
		w.attempt(ctx, func(ctx context.Context) error {
			text, err = j.makePuzzle(ctx, w.generate, i, w.searcher, o)
			return err
		})
		if err != nil && j.Format == "json" {
			text = j.appendJSONTail(appendJSONHead(nil, o), o)
		}
		if o.stopped != "" && o.stopped != "interrupted" {
			if errors.Is(err, context.DeadlineExceeded) {
				err = errors.New(o.stopped)
			}
			j.note("%s: no such puzzle was found: %v", o.name, err)
		}
		w.write(text)
	}, func(ctx context.Context, b *batch.Batch[int]) {
		for i := 0; i < count && ctx.Err() == nil; i++ {
			b.Add(i)
		}
	})
}

// makePuzzle generates puzzle number i, and returns it in the job's format.
func (j *Job) makePuzzle(ctx context.Context, generate problem.Generator, i int, s *searcher, o *outcome) ([]byte, error) {
	began := time.Now()
	puzzle, grade, err := generate(ctx, i, func(grade deduce.Grade) string { return o.name + ", " + grade.String() })
	if err != nil {
		return nil, err
	}
	if j.Format == "json" || j.Format == "pdf" {
		if err := s.solve(context.WithoutCancel(ctx), puzzle, o); err != nil {
			return nil, err
		}
	}
	o.name, o.puzzle, o.rating.Grade = puzzle.Name(), puzzle, grade
	o.status, o.complete, o.work.Time = search.Unique, true, time.Since(began)
	if j.Stats && j.Format != "json" {
		j.note("%s: %s", o.name, j.sayWork(o))
	}
	if j.Format == "pdf" {
		return bookletPicture(o)
	}
	text, err := j.written(puzzle)
	if err != nil || j.Format != "json" {
		return text, err
	}
	line := appendField(appendField(text[:len(text)-1], "status", o.statusName()), "grade", grade.String())
	return j.appendJSONTail(append(puzzle.AppendAnswer(append(line, `,"solutions":[`...), o.answers[0], problem.JSON), ']'), o), nil
}
