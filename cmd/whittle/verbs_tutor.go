package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/draw/booklet"
	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/cmd/whittle/internal/verb"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
)

// The verbs for puzzles that people solve by hand.

func newHintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hint PROBLEM [INPUT...]",
		Short: "Give the next deduction in words",
		Long: `Give the easiest next deduction for each sudoku, queens puzzle or model, or with --all
the whole path. A wrong entry is pointed out first. On the board, the cells that change stand in
[brackets], and those that the argument rests on in (parentheses).

A Queens game so far follows the board in its file, or is on the screenshot. For Sudoku,
give your grid as it stands with --game, so that your entries are not taken for clues.`,
		Example: `  whittle hint queens screenshot.png
  whittle hint sudoku puzzle.txt --all
  whittle hint sudoku puzzle.txt --game so-far.txt
  whittle hint sudoku puzzle.txt --place 1,3,4 --place 5,5,9
  whittle sample zebra | whittle hint model --all`,
	}
	var game string
	j := newJob(cmd, func(ctx context.Context, j *verb.Job) error { return verb.Hint(ctx, j, game) })
	j.addCommonFlags(cmd, "text", "json", "line", "svg")
	j.addPlaceFlag(cmd)
	cmd.Flags().BoolVar(&j.All, "all", false, "go on to the solution")
	cmd.Flags().Int64Var(&j.Limit, "limit", 0, "go on for `K` steps")
	cmd.Flags().StringVar(&game, "game", "", "sudoku: the `GRID` as played so far, in a file or typed")
	return cmd
}

func newRateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate PROBLEM [INPUT...]",
		Short: "Grade a puzzle by the hardest technique that it needs",
		Long: `Grade each sudoku or queens puzzle by the hardest technique that it needs, and count
the steps by each technique.

  easy     singles
  medium   locked candidates
  hard     subsets and fish
  expert   sums over several units, combinations, wings and colouring
  master   longer chains, contradictions and the bounds of long sums
  extreme  cases or trial

Only a puzzle with exactly one solution has a grade.`,
		Example: `  whittle rate sudoku puzzles.txt
  whittle rate queens boards.txt --format csv`,
	}
	j := newJob(cmd, verb.Rate)
	j.addCommonFlags(cmd, "text", "json", "line", "csv", "svg")
	j.addShardFlag(cmd)
	return cmd
}

var (
	grades     = menu.Of(deduce.Easy, deduce.Medium, deduce.Hard, deduce.Expert, deduce.Master, deduce.Extreme, deduce.AnyGrade)
	symmetries = menu.Of(sudoku.NoSymmetry, sudoku.Rotate180, sudoku.Rotate90, sudoku.Mirror, sudoku.Flip, sudoku.Transpose)
)

func newGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate PROBLEM",
		Short: "Make puzzles that have exactly one solution",
		Long: `Make sudoku or queens puzzles, each graded and proved to have exactly one solution.
The same flags always give the same puzzles, so change --seed for new ones. What is
printed reads back in.

With --layout, take a Sudoku's lines, dots and other clues as they are, and add givens
until it has one solution.`,
		Example: `  whittle generate sudoku --count 100 --difficulty hard --format line
  whittle generate sudoku --killer --seed 7 --format svg > killer.svg
  whittle generate sudoku --count 12 --format pdf > booklet.pdf
  whittle generate sudoku --clues thermometer,arrow --difficulty medium --format link
  whittle generate sudoku --layout thermos.json --format link
  whittle generate queens --size 9 --seed 2
  whittle generate queens --size 10 --stars 2
  whittle generate queens --rules spare-regions --blanks 6`,
	}
	var recipe problem.Recipe
	var count int
	var layout string
	j := newJob(cmd, func(ctx context.Context, j *verb.Job) error {
		if args := cmd.Flags().Args(); len(args) > 1 {
			return usageError(cmd, fmt.Errorf("generate reads no input such as %q: use --size and --count, or --layout", args[1]))
		}
		recipe.Seed = j.Seed
		return verb.Generate(ctx, j, recipe, count, layout)
	})
	j.addCommonFlags(cmd, "text", "json", "line", "svg", "pdf", "link")
	j.addPaperFlag(cmd)
	flags := cmd.Flags()
	flags.IntVar(&count, "count", 1, "make `K` puzzles")
	flags.IntVar(&recipe.Size, "size", 0, "`N` rows (default 9 for sudoku, 8 for queens, 10 with two stars)")
	addMenuFlag(cmd, grades, &recipe.Grade, "difficulty", "the `GRADE`, as rate gives it")
	flags.StringVar(&layout, "layout", "", "sudoku: the `PUZZLE` to add givens to, in a file or typed")
	flags.BoolVar(&recipe.Jigsaw, "jigsaw", false, "sudoku: irregular regions in place of boxes")
	flags.BoolVar(&recipe.Killer, "killer", false, "sudoku: cages with sums")
	flags.IntVar(&recipe.Blanks, "blanks", 0, "queens: leave `K` cells in no region")
	flags.Func("clues", "sudoku: a `LIST` of lines and dots to place, such as thermometer, arrow, whisper, dots", func(list string) error {
		recipe.Clues = append(recipe.Clues, problem.SplitRules(list)...)
		return nil
	})
	completeFlag(cmd, "clues", sudoku.PlaceableRules()...)
	flags.TextVar(&recipe.Symmetry, "symmetry", sudoku.NoSymmetry, "sudoku: the `PATTERN` of the givens: "+symmetries.String())
	completeFlag(cmd, "symmetry", symmetries.Names()...)
	return cmd
}

func (j *job) addPaperFlag(cmd *cobra.Command) {
	j.Paper = booklet.A4
	addMenuFlag(cmd, menu.Of(booklet.A4, booklet.Letter), &j.Paper, "paper", "the `SIZE` of a pdf's pages")
}

func newCandidatesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "candidates PROBLEM [INPUT...]",
		Short: "List the values that occur in some solution",
		Long: `List, for each cell or variable, the values that it has in at least one solution.
Setters work from these: a clue that leaves every cell one value finishes the puzzle.
For queens, Q marks each square that some solution uses.`,
		Example: `  whittle candidates sudoku draft.json
  whittle candidates sudoku draft.json --place 5,5,9 --format svg > draft.svg
  whittle candidates nqueens 6`,
	}
	j := newJob(cmd, verb.Candidates)
	j.addCommonFlags(cmd, "text", "json", "line", "svg")
	j.addSearchFlags(cmd)
	j.addOrderFlags(cmd)
	return cmd
}

func newConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert PROBLEM [INPUT...]",
		Short: "Write a puzzle, unsolved, in another form",
		Long: `Write each sudoku or queens puzzle as text, JSON, one line or a picture, or a Sudoku as an
f-puzzles link. All but the picture read back in. A pdf is a booklet, with rules, grades,
and solutions at the back.

Any one problem can be written as FlatZinc, for another solver or for "whittle solve model".
That is the default for a model, a graph or nqueens.`,
		Example: `  whittle convert model timetable.txt > timetable.fzn
  whittle convert sudoku links.txt --format json
  whittle convert sudoku puzzle.json --format link
  whittle convert sudoku *.json --format pdf --paper letter > booklet.pdf
  whittle convert sudoku '.Thermo~R1C1~R1C2~R1C3.~R5C5_7' --format svg > puzzle.svg`,
	}
	j := newJob(cmd, verb.Convert)
	j.addCommonFlags(cmd, "text", "json", "line", "svg", "pdf", "link", "flatzinc")
	j.addPaperFlag(cmd)
	j.addSettingFlags(cmd)
	return cmd
}
