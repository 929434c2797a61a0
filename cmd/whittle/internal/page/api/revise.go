package api

// What the editor asks. It knows a rule only by the description that it gets here, and sees
// all of a puzzle's rules and clues as one list, however a board holds them.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/problems/sudoku"
)

type revision struct {
	Board board
	Clues []sudoku.Clue // in place of the board's own, unless nil
}

type revised struct {
	Rules []rule `json:"rules"`
	Clues []clue `json:"clues"`
	Board *board `json:"board,omitempty"`
	Fault string `json:"fault,omitempty"` // why there is no board
}

// A rule is a [sudoku.Description], or one of Queens' rules.
type rule struct {
	Name      string `json:"name"`
	Shape     string `json:"shape"`
	Values    string `json:"values,omitempty"`
	ValueName string `json:"valueName,omitempty"`
	Usual     []int  `json:"usual,omitempty"`
	Sentence  string `json:"sentence,omitempty"`
	HasHead   bool   `json:"hasHead,omitempty"` // its value counts first cells, which it takes only in reading order
}

type clue struct {
	sudoku.Clue
	Label string `json:"label,omitempty"`
}

// The names that web/shapes.js and web/hand.js go by.
var (
	shapeNames = map[sudoku.Shape]string{
		sudoku.AnyShape: "any", sudoku.WholeGrid: "grid", sudoku.EachCell: "cell", sudoku.Domino: "domino", sudoku.Group: "group",
		sudoku.Path: "path", sudoku.RowOrColumn: "row", sudoku.Slant: "slant", sudoku.Corner: "corner", sudoku.Twins: "twins",
	}
	valueNames = map[sudoku.ValueKind]string{sudoku.OneValue: "one", sudoku.SomeDigits: "digits"}
)

// revise answers with a board as it is with other clues. A board that is malformed, as one is
// while its regions are painted, still gets its rules and clues.
func revise(ctx context.Context, q revision) (revised, error) {
	b := &q.Board
	if err := b.checkSize(); err != nil {
		return revised{}, err
	}
	if q.Clues != nil {
		b.setClues(q.Clues)
	}
	r := revised{Rules: b.rules(), Clues: []clue{}}
	described, err := describe(ctx, game{Board: *b})
	if err != nil {
		r.Fault = err.Error()
	} else {
		r.Board, b = described, described
	}
	clues := b.clues()
	labels := (&sudoku.Puzzle{Size: b.Size, Givens: b.Givens, Regions: b.Regions, Clues: clues}).Labels()
	for i, c := range clues {
		r.Clues = append(r.Clues, clue{Clue: c})
		if labels != nil {
			r.Clues[i].Label = labels[i]
		}
	}
	return r, nil
}

// clues lists the board's rules of the whole grid, its cages and its other clues.
func (b *board) clues() []sudoku.Clue {
	clues := problem.Settings{Rules: problem.SplitRules(b.Rules)}.RuleClues()
	for _, c := range b.Cages {
		clues = append(clues, sudoku.Cage(c.Sum, c.Cells...))
	}
	return append(clues, b.Variant...)
}

// setClues is the inverse of clues. Games and links hold them divided so.
func (b *board) setClues(clues []sudoku.Clue) {
	named, cages, others := problem.StoredClues(clues)
	if b.hasQueens() {
		named, cages, others = nil, nil, nil
		for _, c := range clues {
			named = append(named, c.Rule)
		}
	}
	b.Rules, b.Cages, b.Variant = strings.Join(named, ","), nil, others
	for _, c := range cages {
		b.Cages = append(b.Cages, cage{c.Values[0], c.Cells})
	}
}

// rules lists those that the board may have.
func (b *board) rules() (rules []rule) {
	if b.hasQueens() {
		for _, name := range queens.RuleNames() {
			sentences := (&queens.Board{Rules: []string{name}}).Sentences() // the rule's own is the last
			rules = append(rules, rule{Name: name, Shape: shapeNames[sudoku.WholeGrid], Sentence: sentences[len(sentences)-1]})
		}
		return rules
	}
	for _, d := range sudoku.Describe(b.Size) {
		r := rule{Name: d.Name, Shape: shapeNames[d.Shape], Values: valueNames[d.Values], ValueName: d.ValueName, Usual: d.Usual, HasHead: d.Name == "arrow"}
		if d.Sentence != "" {
			r.Sentence = capitalise(d.Sentence) + "."
		}
		if d.Shape == sudoku.AnyShape && d.Values == sudoku.NoValue {
			r.Values = "any"
		}
		rules = append(rules, r)
	}
	return rules
}

// paintedRegions returns the regions of Queens as the library takes them. The page keeps the
// label of one that has been painted over, so that the others keep their colours.
func (b *board) paintedRegions() (regions []int, labels []string, err error) {
	isOutside := func(region int) bool { return region < 0 || region >= len(b.Labels) }
	if slices.ContainsFunc(b.Regions, isOutside) {
		return b.Regions, b.Labels, nil // for the library to label or refuse
	}
	isSpare := (&queens.Board{Rules: problem.SplitRules(b.Rules)}).Has(queens.SpareRegions)
	none := slices.Index(b.Labels, problem.NoRegion)
	if len(b.Labels) == b.Size && !isSpare {
		none = -1 // see isRegion in web/cells.js
	}
	renumbered, unused := make([]int, len(b.Labels)), ""
	for region, label := range b.Labels {
		switch {
		case region == none:
			renumbered[region] = queens.NoRegion
		case slices.Contains(b.Regions, region):
			renumbered[region], labels = len(labels), append(labels, label)
		case unused == "":
			unused = label
		}
	}
	for _, region := range b.Regions {
		regions = append(regions, renumbered[region])
	}
	switch {
	case isSpare:
	case len(labels) > b.Size:
		err = fmt.Errorf("there are %d regions for %d rows: paint over some, or switch on %s", len(labels), b.Size, queens.SpareRegions)
	case len(labels) < b.Size && unused != "" && !slices.Contains(regions, queens.NoRegion):
		err = errors.New("region " + unused + " has no cells")
	}
	return regions, labels, err
}
