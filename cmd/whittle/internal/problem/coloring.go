package problem

import (
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/coloring"
)

var coloringKind = Kind{
	Name:      "coloring",
	Aliases:   []string{"colouring"},
	Summary:   "a colour for each vertex of a graph, different along every edge",
	Flags:     []string{"colors", "distinct"},
	Graphs:    true,
	Restore:   restoreGraph,
	Resembles: resemblesDIMACS,
	Read: func(r io.Reader, opts problems.ReadOptions, s Settings) iter.Seq2[Puzzle, error] {
		return adapt(coloring.Read(r, opts), func(g *coloring.Graph) (Puzzle, error) {
			return coloringPuzzle{g, s.Colors, s.Distinct}, nil
		})
	},
}

// A coloringPuzzle's answer is each vertex's colour.
type coloringPuzzle struct {
	graph    *coloring.Graph
	colors   int // 0 asks for the fewest
	distinct bool
}

func (p coloringPuzzle) Name() string { return p.graph.Name }

func (p coloringPuzzle) Model(purpose Purpose) (*Model, error) {
	colors := p.colors
	if colors == 0 {
		colors = p.enoughColors()
	}
	var m *coloring.Model
	var err error
	switch fast := purpose.Any && !purpose.Textbook && !purpose.Local; {
	case fast && p.colors == 0:
		m, err = coloring.NewFewestModel(p.graph)
	case fast || p.distinct && !purpose.Any:
		m, err = coloring.NewDistinctModel(p.graph, colors)
	default:
		m, err = coloring.NewModel(p.graph, colors)
	}
	if err != nil {
		return nil, err
	}
	words := Words{Noun: "colour", Var: csp.Var.String, Value: sayValue, Fact: p.say}
	return &Model{CSP: m.Model, Words: words, Answer: m.Answer, Locate: locating(m.Locate), holds: m.Literal}, nil
}

// enoughColors returns one more than the most edges at any vertex.
func (p coloringPuzzle) enoughColors() int {
	degree := make([]int, p.graph.Vertices)
	for _, e := range p.graph.Edges {
		degree[e.U]++
		degree[e.V]++
	}
	return min(slices.Max(degree)+1, len(degree))
}

func (p coloringPuzzle) HasGoal() bool { return p.colors == 0 }

func (p coloringPuzzle) Objective(a Answer) (int64, string) {
	if slices.Max(a) == 1 {
		return 1, "1 colour"
	}
	return int64(slices.Max(a)), fmt.Sprint(slices.Max(a), " colours")
}

func (p coloringPuzzle) Within(bound int64) Puzzle {
	p.colors = int(bound)
	return p
}

func (p coloringPuzzle) Beyond(colors int64) Puzzle {
	if colors == 1 {
		return nil
	}
	return p.Within(colors - 1)
}

func (p coloringPuzzle) Board() *Board {
	return &Board{Problem: "coloring", Vertices: p.graph.Vertices, Edges: p.graph.Edges, Names: p.graph.Labels}
}

func (p coloringPuzzle) Facts(a Answer) []Fact { return vertexFacts(a) }

func vertexFacts(a Answer) []Fact {
	facts := make([]Fact, len(a))
	for vertex, value := range a {
		facts[vertex] = Fact{Cell: vertex, Value: value}
	}
	return facts
}

// AppendAnswer lists the vertices of each colour in a text.
func (p coloringPuzzle) AppendAnswer(dst []byte, a Answer, form Form) []byte {
	if form != Text {
		return form.appendInts(dst, a)
	}
	classes := make([][]string, slices.Max(a)+1)
	for vertex, color := range a {
		classes[color] = append(classes[color], quoteOdd(p.graph.Label(vertex)))
	}
	for color, vertices := range classes {
		if len(vertices) > 0 {
			dst = fmt.Appendf(dst, "colour %d: %s\n", color, strings.Join(vertices, " "))
		}
	}
	return dst
}

func (p coloringPuzzle) ParsePlace(text string) (Fact, error) {
	if p.colors == 0 {
		return Fact{}, fmt.Errorf("the move %q needs --colors", text)
	}
	if len(p.graph.Labels) > 0 {
		parts := regexp.MustCompile(`^(!?)\s*(.*?)\s*((?:,|!?=)\s*\d+)$`).FindStringSubmatch(text)
		if parts == nil || !slices.Contains(p.graph.Labels, parts[2]) {
			return Fact{}, fmt.Errorf("the move %q is not of the form VERTEX,COLOUR, with a vertex such as %s", text, p.graph.Label(0))
		}
		text = parts[1] + strconv.Itoa(slices.Index(p.graph.Labels, parts[2])+1) + parts[3]
	}
	n, not, err := parseMove(text, field{"vertex", p.graph.Vertices}, field{"colour", p.colors})
	if err != nil {
		return Fact{}, err
	}
	return Fact{Cell: n[0] - 1, Value: n[1], Not: not}, nil
}

func (p coloringPuzzle) say(f Fact) string {
	return denial(f) + fmt.Sprintf("colour %d for vertex %s", f.Value, p.graph.Label(f.Cell))
}
