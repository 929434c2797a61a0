package api

// Where the page's boards come from, besides files: samples and generators.

import (
	"context"
	"embed"
	"errors"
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
	c, err := readFile(ctx, o.Problem, "sample", file)
	if err != nil {
		return nil, err
	}
	return c.Boards[0], nil
}

type listed struct {
	Variant string `json:"variant"`
	Title   string `json:"title"`
}

// modelSamples lists the models that sample answers with, by the titles on their first lines.
func modelSamples(context.Context, struct{}) (list []listed, err error) {
	names, err := fs.Glob(samples, "samples/model*.txt")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		file, err := samples.ReadFile(name)
		if err != nil {
			return nil, err
		}
		title, _, _ := strings.Cut(string(file), "\n")
		_, variant, _ := strings.Cut(strings.TrimSuffix(name, ".txt"), "-")
		list = append(list, listed{variant, strings.Trim(title, "# \r")})
	}
	slices.SortFunc(list, func(a, b listed) int { return strings.Compare(a.Variant, b.Variant) })
	return list, nil
}

func (o order) rules() ([]string, error) {
	if !(&board{Problem: o.Problem}).kind().Digits {
		return problem.SplitRules(o.Variant), nil
	}
	if o.Variant == "killer" || o.Variant == "jigsaw" {
		return nil, nil
	}
	var settings problem.Settings
	err := settings.AddRules(o.Variant)
	return settings.Rules, err
}

// blank answers with a board to edit: a Sudoku with no givens, or Queens whose
// regions are its rows.
func blank(ctx context.Context, o order) (*board, error) {
	rules, err := o.rules()
	b := &board{Problem: o.Problem, Name: "My puzzle", Size: o.Size, Values: o.Size, Stars: o.Stars, Rules: strings.Join(rules, ",")}
	if err := errors.Join(err, b.checkSize()); err != nil {
		return nil, err
	}
	if b.kind().Digits {
		if o.Variant != "" && rules == nil {
			return nil, fmt.Errorf("a %s Sudoku cannot start blank: generate one, or open a file", o.Variant)
		}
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
	rules, err := o.rules()
	if err != nil {
		return nil, err
	}
	next, err := kind.NewGenerator(recipe, problem.Settings{Stars: o.Stars, Rules: rules})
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
