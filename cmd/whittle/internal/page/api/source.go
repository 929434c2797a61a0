package api

// Where the page's boards come from, besides files: samples and generators.

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
)

// An order asks for a board.
type order struct {
	Problem     string
	Size, Stars int
	Grade       string // or "" for any
	Variant     string // "killer", "jigsaw", a rule or ""; or which sample
}

//go:embed samples
var samples embed.FS

// sample answers with a problem's first board, or with the one that the size describes.
func sample(ctx context.Context, o order) (*board, error) {
	if kind, err := problem.Lookup(o.Problem); err == nil && kind.Sized != nil && o.Size != 0 {
		p, err := kind.Sized(o.Size, problem.Settings{})
		if err != nil {
			return nil, err
		}
		return boardOf(p, defaultColors)
	}
	file, err := samples.ReadFile("samples/" + strings.TrimSuffix(o.Problem+"-"+o.Variant, "-") + ".txt")
	if err != nil {
		return nil, fmt.Errorf("unknown problem %q", o.Problem)
	}
	c, err := readFile(ctx, o.Problem, upload{name: "sample", content: file})
	if err != nil {
		return nil, err
	}
	return c.Boards[0], nil
}

type listed struct {
	Variant string `json:"variant"`
	Title   string `json:"title"`
}

// firstModel is the name of the sample that has no variant.
const firstModel = "australia"

// ModelTexts returns the page's typed samples by name, for the command to print.
func ModelTexts() map[string]string {
	texts := map[string]string{}
	paths, _ := fs.Glob(samples, "samples/model*.txt") // neither can fail on embedded files
	for _, path := range paths {
		text, _ := samples.ReadFile(path)
		_, name, _ := strings.Cut(strings.TrimSuffix(path, ".txt"), "-")
		texts[cmp.Or(name, firstModel)] = string(text)
	}
	return texts
}

// modelSamples lists the models that sample answers with, by the titles on their first lines.
func modelSamples(context.Context, struct{}) (list []listed, _ error) {
	for name, text := range ModelTexts() {
		title, _, _ := strings.Cut(text, "\n")
		list = append(list, listed{strings.TrimPrefix(name, firstModel), strings.Trim(title, "# \r")})
	}
	slices.SortFunc(list, func(a, b listed) int { return strings.Compare(a.Variant, b.Variant) })
	return list, nil
}

// rules are checked with the puzzle that they are given to.
func (o order) rules() []string {
	if o.Variant == "killer" || o.Variant == "jigsaw" {
		return nil
	}
	return problem.SplitRules(o.Variant)
}

// blank answers with a board to edit: a Sudoku with no givens, or Queens whose
// regions are its rows.
func blank(ctx context.Context, o order) (*board, error) {
	b := &board{Problem: o.Problem, Name: "My puzzle", Size: o.Size, Values: o.Size, Stars: o.Stars, Rules: strings.Join(o.rules(), ",")}
	if err := b.checkSize(); err != nil {
		return nil, err
	}
	if b.kind().Digits {
		b.Givens = make([]int, b.cells())
	} else {
		b.Values = 1
		for cell := range b.cells() {
			b.Regions = append(b.Regions, cell/b.Size)
		}
	}
	return describe(ctx, game{Board: *b})
}

// describe answers with a game's board as it would be sent today. One that an
// earlier release left in the browser may lack what the page now draws from.
func describe(ctx context.Context, g game) (*board, error) {
	p, err := g.Board.puzzle(ctx)
	if err != nil {
		return nil, err
	}
	return boardOf(p, g.Board.Values)
}

func generate(ctx context.Context, o order) (*board, error) {
	kind, err := problem.Lookup(o.Problem)
	if err != nil {
		return nil, err
	}
	if kind.NewGenerator == nil {
		return nil, fmt.Errorf("%s has no generator", kind.Name)
	}
	recipe := problem.Recipe{Size: o.Size, Seed: rand.Int64N(1e6), Jigsaw: o.Variant == "jigsaw", Killer: o.Variant == "killer"}
	if o.Grade != "" {
		if err := recipe.Grade.UnmarshalText([]byte(o.Grade)); err != nil {
			return nil, err
		}
	}
	next, err := kind.NewGenerator(recipe, problem.Settings{Stars: o.Stars, Rules: o.rules()})
	if err != nil {
		return nil, err
	}
	p, _, err := next(ctx, 0, func(deduce.Grade) string {
		return fmt.Sprintf("%s no. %d", capitalise(kind.Name), recipe.Seed)
	})
	if err != nil {
		return nil, err
	}
	return boardOf(p, defaultColors)
}

// capitalise is for our own sentences, which start with an ASCII letter or a digit.
func capitalise(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
