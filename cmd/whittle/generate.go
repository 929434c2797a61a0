package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

func init() { register(newGenerateCommand) }

var (
	grades     = menuOf(deduce.Easy, deduce.Medium, deduce.Hard, deduce.Expert, deduce.AnyGrade)
	symmetries = menuOf(sudoku.NoSymmetry, sudoku.Rotate180, sudoku.Rotate90, sudoku.Mirror, sudoku.Flip, sudoku.Transpose)
)

func newGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate PROBLEM",
		Short: "Make puzzles that have exactly one solution",
		Long: `Make sudoku or queens puzzles, each graded and proved to have exactly one solution.
The same flags always give the same puzzles, so change --seed for new ones. What is
printed reads back in.`,
		Example: `  whittle generate sudoku --count 100 --difficulty hard --format line
  whittle generate sudoku --killer --seed 7 --format svg > killer.svg
  whittle generate queens --size 9 --seed 2
  whittle generate queens --size 10 --stars 2`,
	}
	var recipe problem.Recipe
	var count int
	j := newJob(cmd, func(ctx context.Context, j *job) error {
		if args := cmd.Flags().Args(); len(args) > 1 {
			return usageError(cmd, fmt.Errorf("generate reads no input such as %q: use --size and --count", args[1]))
		}
		recipe.Seed = j.seed
		return runGenerate(ctx, j, recipe, count)
	})
	j.addCommonFlags(cmd, "text", "json", "line", "svg")
	flags := cmd.Flags()
	flags.IntVar(&count, "count", 1, "make `K` puzzles")
	flags.IntVar(&recipe.Size, "size", 0, "`N` rows (default 9 for sudoku, 8 for queens, 10 with two stars)")
	grades.addFlag(cmd, &recipe.Grade, "difficulty", "the `GRADE`, as rate gives it")
	flags.BoolVar(&recipe.Jigsaw, "jigsaw", false, "sudoku: irregular regions in place of boxes")
	flags.BoolVar(&recipe.Killer, "killer", false, "sudoku: cages with sums")
	flags.TextVar(&recipe.Symmetry, "symmetry", sudoku.NoSymmetry, "sudoku: the `PATTERN` of the givens: "+symmetries.String())
	completeFlag(cmd, "symmetry", symmetries.names()...)
	return cmd
}

func runGenerate(ctx context.Context, j *job, recipe problem.Recipe, count int) error {
	if err := j.needTutored(); err != nil {
		return err
	}
	if _, err := j.kind.NewGenerator(recipe, j.settings); err != nil {
		return err
	}
	j.progress.expect(count)
	return runBatch(ctx, j, func(int) batch.Worker[int] {
		generate, _ := j.kind.NewGenerator(recipe, j.settings) // it accepted the same recipe above
		s := j.newSearcher(algorithm{}, 1)
		return func(ctx context.Context, i int, out io.Writer) {
			o := &outcome{name: fmt.Sprintf("%s %d, seed %d", j.kind.Name, i+1, j.seed)}
			ctx, release := j.limited(ctx)
			defer release()
			text, err := j.makePuzzle(ctx, generate, i, s, o)
			if o.fail(err); err != nil && j.format == "json" {
				text = j.appendJSONTail(appendJSONHead(nil, o), o)
			}
			if o.stopped != "" && o.stopped != "interrupted" {
				if errors.Is(err, context.DeadlineExceeded) {
					err = errors.New(o.stopped)
				}
				j.note("%s: no such puzzle was found: %v", o.name, err)
			}
			j.record(o)
			fmt.Fprintf(out, "%s", text)
		}
	}, func(ctx context.Context, b *batch.Batch[int]) {
		for i := 0; i < count && ctx.Err() == nil; i++ {
			b.Add(i)
		}
	})
}

// makePuzzle generates puzzle number i, and returns it in the job's format.
func (j *job) makePuzzle(ctx context.Context, generate problem.Generator, i int, s *searcher, o *outcome) ([]byte, error) {
	began := time.Now()
	puzzle, grade, err := generate(ctx, i, func(grade deduce.Grade) string { return o.name + ", " + grade.String() })
	if err != nil {
		return nil, err
	}
	if j.format == "json" {
		if err := s.solve(context.WithoutCancel(ctx), puzzle, o); err != nil {
			return nil, err
		}
	}
	o.name, o.puzzle, o.rating.Grade = puzzle.Name(), puzzle, grade
	o.status, o.complete, o.work.Time = search.Unique, true, time.Since(began)
	if j.stats && j.format != "json" {
		j.note("%s: %s", o.name, j.sayWork(o))
	}
	switch j.format {
	case "line":
		return fmt.Appendln(nil, puzzle.Line()), nil
	case "svg":
		return draw.Picture(draw.Scene{Title: o.name, Board: puzzle.Board()}), nil
	case "json":
		object, err := puzzle.MarshalJSON()
		if err != nil {
			return nil, err
		}
		line := appendField(appendField(object[:len(object)-1], "status", o.statusName()), "grade", grade.String())
		return j.appendJSONTail(append(puzzle.AppendJSON(append(line, `,"solutions":[`...), o.answers[0]), ']'), o), nil
	}
	if j.colour {
		if board := puzzle.Board(); len(board.Cages) == 0 { // a terminal has no room for cages
			return fmt.Appendln(appendHeading(nil, o.name), draw.Grid(draw.Scene{Board: board}, true)), nil
		}
	}
	var text bytes.Buffer
	err = puzzle.Write(&text)
	return text.Bytes(), err
}
