package problem

import (
	"context"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
)

var sudokuKind = Kind{
	Name:         "sudoku",
	Summary:      "Sudoku from 4×4 to 49×49, with jigsaw, killer and other variants",
	Flags:        []string{"rules", "jigsaw", "killer", "clues", "symmetry", "game", "layout", "decoration"},
	CheckRules:   checkGridRules,
	TellingRules: true,
	Read: func(r io.Reader, opts problems.ReadOptions, s Settings) iter.Seq2[Puzzle, error] {
		return adapt(sudoku.Read(r, s.settle(opts)), func(p *sudoku.Puzzle) (Puzzle, error) {
			p.Remarks.Decoration = p.Remarks.Decoration || s.Decoration
			if s.Rules != nil {
				p.Clues = append(p.Clues, s.RuleClues()...)
				if err := p.Validate(); err != nil {
					return nil, &Error{p.Name, err}
				}
			}
			return sudokuPuzzle{p}, nil
		})
	},
	Digits:    true,
	Restore:   restoreSudoku,
	Resembles: func(text []byte) bool { return resemblesSudoku(text) || variantText().Match(text) },
	Typed:     isTypedSudoku,
	NewGenerator: func(r Recipe, s Settings) (Generator, error) {
		layout, _ := r.Layout.(sudokuPuzzle)
		g, err := sudoku.NewGenerator(sudoku.GeneratorOptions{
			Size: r.Size, Rules: s.Rules, Jigsaw: r.Jigsaw, Killer: r.Killer, Symmetry: r.Symmetry, Grade: r.Grade, Seed: uint64(r.Seed),
			Clues: r.Clues, Layout: layout.grid,
		})
		return func(ctx context.Context, i int, name func(deduce.Grade) string) (Tutored, deduce.Grade, error) {
			p, grade, err := g.Generate(ctx, i)
			if err != nil {
				return nil, grade, err
			}
			p.Name = name(grade)
			return sudokuPuzzle{p}, grade, nil
		}, err
	},
}

// typedVariant matches a link, and the start of other programs' one-line forms.
var typedVariant = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`://|^\s*(SumoCueV1|:|\d+(x\d+|j)[a-z]*:|(www\.)?(f-puzzles\.com|sudokupad\.app|tinyurl\.com)/|fpuz\w*N4|N4Ig|\.~|\.[A-Z][A-Za-z]*\s*[.~]|\.[A-Z][a-z]+[A-Z]?[a-z]{3,}[A-Za-z]*$)`)
})

// variantText matches what only a variant Sudoku's links and files have.
var variantText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|~[Rr]\w[Cc]\w|"[Rr]\d+[Cc]\d+"|"rule"`)
})

// isTypedSudoku tells a puzzle, even a mistyped one, from the name of a missing file.
func isTypedSudoku(argument string) bool {
	cells := 0
	for _, r := range argument {
		if strings.ContainsRune("0123456789._-*x?·,:| \n", r) {
			cells++
		}
	}
	if strings.IndexAny(argument, "{[") == 0 || len(argument) >= 16*16 || typedVariant().MatchString(argument) {
		return true
	}
	return cells >= 12 && 6*cells >= 5*len([]rune(argument)) && !regexp.MustCompile(`\.[[:alpha:]]{3,4}$`).MatchString(argument)
}

// A sudokuPuzzle's answer is each cell's digit.
type sudokuPuzzle struct{ *grid }

type grid = sudoku.Puzzle

func (p sudokuPuzzle) Name() string { return p.grid.Name }

func (p sudokuPuzzle) Model(Purpose) (*Model, error) {
	m, err := sudoku.NewModel(p.grid)
	if err != nil {
		return nil, err
	}
	return &Model{
		CSP: m.Model, Answer: m.Answer, Locate: locating(m.Locate), holds: m.Literal,
		Words: Words{
			Noun:  "digit",
			Var:   func(x csp.Var) string { return CellName(p.Size, x.Index()) },
			Value: sayValue,
			Fact:  func(f Fact) string { return sayDigit(p.Size, f) },
		},
		clues: func(other Puzzle) []csp.Literal { return m.Assumptions(other.(sudokuPuzzle).grid) },
		fits:  func(other Puzzle) bool { return m.Fits(other.(sudokuPuzzle).grid) },
	}, nil
}

func (p sudokuPuzzle) Board() *Board {
	g := p.grid
	b := &Board{Problem: "sudoku", Size: g.Size, Digits: g.Size, Regions: make([]int, len(g.Givens)), Clues: p.Facts(g.Givens)}
	b.Variant, b.Figures, b.Sentences = g.Clues, g.Figures(), g.Sentences()
	b.Remarks, b.Unread = g.Remarks, g.Unread()
	plain := *g
	named, _, _ := StoredClues(g.Clues)
	plain.Clues, b.Caption = Settings{Rules: named}.RuleClues(), strings.Join(named, ", ")
	for i, unit := range plain.Units()[2*g.Size:] { // after the rows and columns
		if i >= g.Size {
			b.Shaded = append(b.Shaded, unit.Cells...)
			continue
		}
		for _, cell := range unit.Cells {
			b.Regions[cell] = i
		}
	}
	return b
}

func (p sudokuPuzzle) Facts(a Answer) []Fact {
	var facts []Fact
	for cell, digit := range a {
		if digit != 0 {
			facts = append(facts, Fact{Cell: cell, Value: digit})
		}
	}
	return facts
}

func (p sudokuPuzzle) AppendAnswer(dst []byte, a Answer, form Form) []byte {
	switch {
	case form == JSON:
		separator := byte('[')
		for row := range slices.Chunk(a, p.Size) {
			dst, separator = JSON.appendInts(append(dst, separator), row), ','
		}
		return append(dst, ']')
	case p.Size > 9 && form == Text:
		return append(append(dst, strings.Join(p.Rows(a), "\n")...), '\n')
	case p.Size > 9:
		return Line.appendInts(dst, a)
	}
	for row := range slices.Chunk(a, p.Size) {
		for _, digit := range row {
			dst = append(dst, byte('0'+digit))
		}
		if form == Text {
			dst = append(dst, '\n')
		}
	}
	return dst
}

func (p sudokuPuzzle) ParsePlace(text string) (Fact, error) {
	size := p.Size
	n, not, err := parseMove(text, field{"row", size}, field{"column", size}, field{"digit", size})
	if err != nil {
		return Fact{}, err
	}
	return Fact{Cell: (n[0]-1)*size + n[1] - 1, Value: n[2], Not: not}, nil
}

func (p sudokuPuzzle) Hints(ctx context.Context, played []Fact) iter.Seq2[deduce.Step, error] {
	return p.grid.Hints(ctx, playOf(played))
}

func (p sudokuPuzzle) Units() []problems.Unit {
	units := slices.Concat(p.grid.Units(), p.Pairs())
	_, cages, _ := StoredClues(p.Clues)
	for _, cage := range cages {
		units = append(units, problems.Unit{Cells: cage.Cells})
	}
	return units
}

func (p sudokuPuzzle) Write(w io.Writer) error { return sudoku.Write(w, p.grid) }
