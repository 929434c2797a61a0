package problem

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/queens"
)

var queensKind = Kind{
	Name:    "queens",
	Summary: "a queen in each row, column and coloured region, no two touching",
	Flags:   []string{"stars", "rules", "decoration", "blanks"},
	CheckRules: func(names []string) error {
		return (&queens.Board{Size: 1, Regions: []int{0}, Rules: names}).Validate()
	},
	TellingRules: true,
	Read: func(r io.Reader, opts problems.ReadOptions, s Settings) iter.Seq2[Puzzle, error] {
		return adapt(queens.ReadWithRules(r, s.settle(opts), s.Rules...), func(b *queens.Board) (Puzzle, error) {
			if s.Stars != 0 {
				b.Stars = s.Stars
				if err := b.Validate(); err != nil {
					return nil, &Error{b.Name, err}
				}
			}
			return queensPuzzle{b}, nil
		})
	},
	Restore:   restoreQueens,
	Resembles: resemblesQueens,
	Typed: func(argument string) bool {
		rows := strings.FieldsFunc(argument, func(r rune) bool { return strings.ContainsRune("/|,\n", r) })
		return strings.HasPrefix(argument, "{") || strings.Contains(argument, "://") ||
			len(rows) >= 3 && utf8.RuneCountInString(rows[0]) == len(rows) && !strings.Contains(argument, ".")
	},
	NewGenerator: func(r Recipe, s Settings) (Generator, error) {
		g, err := queens.NewGenerator(queens.GeneratorOptions{Size: r.Size, Stars: s.Stars, Rules: s.Rules, Blanks: r.Blanks, Grade: r.Grade, Seed: uint64(r.Seed)})
		return func(ctx context.Context, i int, name func(deduce.Grade) string) (Tutored, deduce.Grade, error) {
			b, grade, err := g.Generate(ctx, i)
			if err != nil {
				return nil, grade, err
			}
			b.Name = name(grade)
			if b.Stars > 1 {
				b.Name += starsMark + strconv.Itoa(b.Stars)
			}
			return queensPuzzle{b}, grade, nil
		}, err
	},
}

// A generated board's title ends with its number of stars, which [queens.Read] takes from there.
const starsMark = " --stars "

// Title returns a puzzle's name, less what only a file needs in it.
func Title(p Puzzle) string {
	title, _, _ := strings.Cut(p.Name(), starsMark)
	return title
}

// A queensPuzzle's answer is the cells that hold a queen.
type queensPuzzle struct{ *board }

type board = queens.Board

func (p queensPuzzle) Name() string { return p.board.Name }

func (p queensPuzzle) Model(purpose Purpose) (*Model, error) {
	if purpose.Textbook || purpose.Local {
		if m, err := queens.NewRegionModel(p.board); err == nil { // not every board has one
			return p.adapted(m, p.regionWords()), nil
		}
	}
	m, err := queens.NewModel(p.board)
	if err != nil {
		return nil, err
	}
	return p.adapted(m, p.cellWords()), nil
}

func (p queensPuzzle) adapted(m *queens.Model, words Words) *Model {
	words.Fact = func(f Fact) string { return sayQueen(p.Size, f) }
	return &Model{
		CSP: m.Model, Words: words, Answer: m.Answer,
		Locate: func(x csp.Var, value int) (Fact, bool) {
			cell, mark, ok := m.Locate(x, value)
			return Fact{Cell: cell, Not: mark == queens.Cross}, ok
		},
		holds: func(cell, _ int) csp.Literal { return m.Literal(cell) },
		clues: func(Puzzle) []csp.Literal { return m.Assumptions(p.board) },
	}
}

// isVariant reports whether the number of stars does not say all the rules.
func (p queensPuzzle) isVariant() bool {
	return len(p.Rules) > 0 || slices.Contains(p.Regions, queens.NoRegion)
}

func (p queensPuzzle) Board() *Board {
	b := &Board{Problem: "queens", Size: p.Size, Stars: p.PerUnit(), Regions: slices.Clone(p.Regions), Rules: p.Rules}
	for region := range slices.Max(b.Regions) + 1 {
		b.Labels = append(b.Labels, p.Label(region))
	}
	if slices.Contains(b.Regions, queens.NoRegion) {
		replace(b.Regions, queens.NoRegion, len(b.Labels))
		b.Labels = append(b.Labels, NoRegion)
	}
	if p.isVariant() {
		b.Sentences = p.Sentences()
	}
	for cell, mark := range p.Marks {
		if mark != queens.Empty {
			b.Clues = append(b.Clues, Fact{Cell: cell, Not: mark == queens.Cross})
		}
	}
	if b.Stars > 1 {
		b.Caption = fmt.Sprintf("%d stars in each row, column and region", b.Stars)
	}
	return b
}

func replace(regions []int, old, with int) {
	for cell, region := range regions {
		if region == old {
			regions[cell] = with
		}
	}
}

func (p queensPuzzle) Facts(a Answer) []Fact { return queenFacts(a) }

func (p queensPuzzle) AppendAnswer(dst []byte, a Answer, form Form) []byte {
	return form.appendQueens(dst, p.Size, a)
}

func (p queensPuzzle) ParsePlace(text string) (Fact, error) { return parseQueen(text, p.Size) }

func (p queensPuzzle) Hints(ctx context.Context, played []Fact) iter.Seq2[deduce.Step, error] {
	return marked(p.board, played).Hints(ctx)
}

func (p queensPuzzle) RuledOut(played []Fact) []int { return marked(p.board, played).RuledOut() }

// marked returns a copy of a board with queens and crosses added.
func marked(b *queens.Board, played []Fact) *queens.Board {
	b = b.Clone()
	if len(b.Marks) == 0 {
		b.Marks = make([]queens.Mark, b.Size*b.Size)
	}
	for _, f := range played {
		b.Marks[f.Cell] = queens.Queen
		if f.Not {
			b.Marks[f.Cell] = queens.Cross
		}
	}
	return b
}

func (p queensPuzzle) Write(w io.Writer) error { return queens.Write(w, p.board) }

func (p queensPuzzle) Line() string {
	if p.PerUnit() == 1 {
		return p.board.Line()
	}
	nameless := *p.board
	nameless.Name = ""
	line, _ := nameless.MarshalJSON() // the board is valid
	return string(line)
}

func (p queensPuzzle) regionWords() Words {
	return Words{
		Noun:  "cell",
		Var:   func(x csp.Var) string { return "region " + p.Label(x.Index()) },
		Value: func(f Fact) string { return fmt.Sprintf("r%dc%d", f.Cell/p.Size+1, f.Cell%p.Size+1) },
		Rule:  p.sayAttacks,
	}
}

func (p queensPuzzle) cellWords() Words {
	return Words{
		Noun: "choice", YesOrNo: true,
		Var: func(x csp.Var) string {
			if x.Index() >= p.Size*p.Size { // it counts the stars in some cells
				return x.String()
			}
			return CellName(p.Size, x.Index())
		},
		Value: func(f Fact) string {
			if f.Not {
				return "empty"
			}
			return "queen"
		},
	}
}

// sayAttacks names the ways in which queens on the other cells would attack f's.
func (p queensPuzzle) sayAttacks(f Fact, others []Fact) string {
	var ways []string
	for _, other := range others {
		switch {
		case other.Cell/p.Size == f.Cell/p.Size:
			ways = append(ways, "sharing a row")
		case other.Cell%p.Size == f.Cell%p.Size:
			ways = append(ways, "sharing a column")
		case len(p.Rules) > 0:
			ways = append(ways, "attacking each other")
		default:
			ways = append(ways, "touching")
		}
	}
	slices.Sort(ways)
	return strings.Join(slices.Compact(ways), " or ")
}
