package problem

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/model"
)

var modelKind = Kind{
	Name:         "model",
	Summary:      "your own variables and constraints, as text or FlatZinc",
	TellingRules: true,
	Graphs:       true,
	Flags:        []string{"set"},
	Read:         readModels,
	Restore: func(name string, b *Board, s Settings) (p Puzzle, err error) {
		readModels(strings.NewReader(b.Source), problems.ReadOptions{File: name}, s)(func(first Puzzle, failure error) bool {
			p, err = first, failure
			return false
		})
		return p, err
	},
	Typed: func(argument string) bool {
		return resemblesModel([]byte(argument)) && strings.Contains(argument, "\n")
	},
	Resembles: resemblesModel,
}

// A modelPuzzle is a user's own problem, as text or FlatZinc. Its answer is each variable's value,
// and a fact's cell is a variable's position.
type modelPuzzle struct {
	name, source string
	isFlat       bool
	// vars are the ones that the user declared, which come first in every model.
	vars   []csp.Var
	arrays []model.Array
	// build makes a model. With a bound it has no objective, and its solutions score at least as well.
	build  func(p Purpose, bound *int64) (*csp.Model, error)
	label  func(variable, value int) string
	fields func(a Answer) []modelField // what is printed

	objective string // "" if there is none
	maximize  bool
	score     func(a Answer) int64
	bound     *int64

	settings []byte // identifies what the user has said besides the text
	reading  []byte // is empty if every release takes the text to mean the same
	board    func() *Board
}

// withBoard finishes a puzzle.
func (p modelPuzzle) withBoard() Puzzle {
	p.board = sync.OnceValue(p.constraintGraph)
	return p
}

// readModels yields the one model in r, or one for each value of a sweep.
func readModels(r io.Reader, opts problems.ReadOptions, s Settings) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		var source strings.Builder // whole by the time that a model has been read
		input := bufio.NewReaderSize(io.TeeReader(r, &source), 64<<10)
		switch head, err := input.Peek(input.Size()); {
		case err != nil && !errors.Is(err, io.EOF):
			yield(nil, &Error{opts.File, err})
		case !isFlatZinc(head):
			ctx := cmp.Or(s.Context, context.Background())
			adapt(model.ReadWith(ctx, input, opts, s.Set...), func(p *model.Problem) (Puzzle, error) { return newTextPuzzle(p, source.String()) })(yield)
		case len(s.Set) > 0:
			yield(nil, &Error{opts.File, errors.New("FlatZinc has no let to set")})
		default:
			yield(readFlatZinc(input, opts, &source))
		}
	}
}

func (p modelPuzzle) Name() string { return p.name }

func (p modelPuzzle) Model(purpose Purpose) (*Model, error) {
	m, err := p.build(purpose, p.bound)
	if err != nil {
		return nil, err
	}
	if !purpose.Best || purpose.Local {
		m.Satisfy()
	}
	vars := m.Vars()[:len(p.vars)]
	return &Model{
		CSP: m, Words: p.words(),
		Answer: func(s csp.Solution) Answer { return s.Values(vars) },
		Locate: func(x csp.Var, value int) (Fact, bool) {
			negated, offset := x.View()
			value -= offset
			if negated {
				value = -value
			}
			return Fact{Cell: x.Index(), Value: value}, x.Index() < len(vars)
		},
		holds: func(cell, value int) csp.Literal { return vars[cell].Eq(value) },
	}, nil
}

func (p modelPuzzle) HasGoal() bool { return p.objective != "" && p.bound == nil }

func (p modelPuzzle) Objective(a Answer) (int64, string) {
	return p.score(a), fmt.Sprintf("%s = %d", p.objective, p.score(a))
}

func (p modelPuzzle) Within(bound int64) Puzzle {
	p.bound = &bound
	return p.withBoard()
}

func (p modelPuzzle) Beyond(value int64) Puzzle {
	if p.maximize {
		return p.Within(value + 1)
	}
	return p.Within(value - 1)
}

func (p modelPuzzle) Board() *Board { return p.board() }

// constraintGraph has an edge for the constraints on two variables, and a hub for those on more.
func (p modelPuzzle) constraintGraph() *Board {
	b := &Board{Problem: "model", Vertices: len(p.vars), Label: p.label, Source: p.source, Arrays: p.arrays}
	for _, x := range p.vars {
		b.Names, b.Domains = append(b.Names, x.String()), append(b.Domains, x.Domain())
	}
	m, err := p.build(Purpose{Textbook: true}, p.bound)
	if err != nil { // whatever searches it will say so
		return b
	}
	hubOf := map[string]int{}
	for _, c := range m.Constraints() {
		var cells []int
		for _, x := range c.Scope() {
			cells = append(cells, x.Index())
		}
		slices.Sort(cells)
		cells = slices.Compact(cells)
		key := fmt.Sprint(cells)
		switch hub, seen := hubOf[key]; {
		case len(cells) > 2 && seen:
			b.Hubs[hub].Rules = append(b.Hubs[hub].Rules, csp.Describe(c))
		case len(cells) > 2:
			hubOf[key], b.Hubs = len(b.Hubs), append(b.Hubs, Hub{Rules: []string{csp.Describe(c)}, Cells: cells})
		case len(cells) == 2 && !seen:
			hubOf[key], b.Edges = -1, append(b.Edges, coloring.Edge{U: cells[0], V: cells[1]})
		}
	}
	return b
}

func (p modelPuzzle) Facts(a Answer) []Fact { return vertexFacts(a) }

// ParsePlace takes "NT=red" or "NT!=red".
func (p modelPuzzle) ParsePlace(text string) (Fact, error) {
	parts := regexp.MustCompile(`^\s*["']?(.+?)["']?\s*(!=|≠|==?)\s*["']?(.+?)["']?\s*$`).FindStringSubmatch(text)
	if parts == nil {
		return Fact{}, fmt.Errorf("the move %q is not of the form NAME=VALUE", text)
	}
	name, label := parts[1], parts[3]
	f := Fact{Not: parts[2][0] != '='}
	f.Cell = slices.IndexFunc(p.vars, func(x csp.Var) bool {
		return x.String() == name || strings.Contains(name, "[") && x.String() == strings.ReplaceAll(name, " ", "")
	})
	if f.Cell < 0 {
		return f, fmt.Errorf("the move %q names no variable of the model", text)
	}
	domain := p.vars[f.Cell].Domain()
	values := domain.All()
	if least := domain.Min(); p.label(f.Cell, least) == strconv.Itoa(least) && domain.Size() > 1<<20 { // too many to go through
		number, _ := strconv.Atoi(label)
		values = domain.Intersect(csp.Values(number)).All()
	}
	for f.Value = range values {
		if p.label(f.Cell, f.Value) == label {
			return f, nil
		}
	}
	return f, fmt.Errorf("the move %q has a value that %s cannot take", text, name)
}

func (p modelPuzzle) AppendIdentity(dst []byte) []byte {
	return append(p.AppendFormerIdentity(dst), p.reading...)
}

// AppendFormerIdentity takes the text as it is, but for the ends of its lines.
func (p modelPuzzle) AppendFormerIdentity(dst []byte) []byte {
	text := strings.ReplaceAll(p.source, "\r\n", "\n")
	return append(append(appendList(appendTag(dst, "model", false), len(text)), text...), p.settings...)
}

func (p modelPuzzle) words() Words {
	value := func(f Fact) string { return p.label(f.Cell, f.Value) }
	return Words{
		Noun: "value", Verbatim: true,
		Var:   func(x csp.Var) string { return p.vars[x.Index()].String() },
		Value: value,
		Fact: func(f Fact) string {
			if f.Not {
				return p.vars[f.Cell].String() + " ≠ " + value(f)
			}
			return p.vars[f.Cell].String() + " = " + value(f)
		},
	}
}
