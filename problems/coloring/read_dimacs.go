package coloring

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/whittle/whittle/problems/internal/scan"
)

func readDIMACS(in *scan.Input, send scan.Send[Graph]) {
	rd := &reader{Input: in, send: send}
	for line := range in.Lines() {
		rd.line(line)
	}
	rd.finish()
}

type reader struct {
	*scan.Input
	send  scan.Send[Graph]
	title string // for the next graph

	graph    *Graph // nil before the first, and after an error
	failed   bool   // the lines up to the next graph belong to a bad one
	start    int    // the line of the graph's header
	declared int    // edges, by the header
	listed   int    // edges, loops included
}

func (rd *reader) line(line scan.Line) {
	text, comment, _ := strings.Cut(line.Text, "#")
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' })
	if len(fields) == 0 || len(fields) == 1 && fields[0] == "c" {
		if title := strings.TrimSpace(comment); title != "" {
			rd.title = title
		}
		return
	}
	var err error
	switch kind := strings.ToLower(fields[0]); {
	case kind == "c" || strings.HasPrefix(kind, "%") || strings.HasPrefix(kind, "```"):
	case kind == "p":
		rd.finish()
		rd.graph, rd.start = &Graph{Name: rd.Name(rd.title, line.Number)}, line.Number
		rd.title, rd.failed, rd.listed = "", false, 0
		err = rd.header(fields[1:])
	case rd.failed:
	case kind == "e":
		rd.title, err = "", rd.edge(line.Number, fields[1:])
	case rd.graph != nil && scan.IsNumber(strings.TrimPrefix(kind, "e")):
		err = fmt.Errorf(`an edge must be written "e U V", not %.40q`, line.Text)
	default:
		rd.Notef(line.Number, "skipped %.40q, which is not a comment, a header or an edge", line.Text)
	}
	if err != nil {
		name := ""
		if rd.graph != nil {
			name = rd.graph.Name
		}
		rd.Fail(name, line.Number, err)
		rd.graph, rd.failed = nil, true
	}
}

func (rd *reader) header(fields []string) error {
	errForm := errors.New(`the header must be "p edge VERTICES EDGES"`)
	isGraph := func(kind string) bool { return strings.HasPrefix(kind, "edge") || kind == "col" }
	if len(fields) != 3 || !isGraph(strings.ToLower(fields[0])) {
		return errForm
	}
	vertices, edges, ok := twoNumbers(fields[1:])
	switch {
	case !ok || edges < 0:
		return errForm
	case edges > MaxEdges:
		return errTooManyEdges
	}
	rd.graph.Vertices, rd.declared = vertices, edges
	return rd.graph.Validate()
}

func twoNumbers(fields []string) (a, b int, ok bool) {
	if len(fields) != 2 {
		return 0, 0, false
	}
	a, errA := strconv.Atoi(fields[0])
	b, errB := strconv.Atoi(fields[1])
	return a, b, errA == nil && errB == nil
}

func (rd *reader) edge(line int, fields []string) error {
	g := rd.graph
	if g == nil {
		return errors.New(`an edge comes before the header, "p edge VERTICES EDGES"`)
	}
	u, v, ok := twoNumbers(fields)
	if !ok {
		return fmt.Errorf("an edge must have two vertex numbers, not %.40q", strings.Join(fields, " "))
	}
	rd.listed++
	if rd.listed > MaxEdges {
		return errTooManyEdges
	}
	if u == v && u >= 1 && u <= g.Vertices { // published graphs have these, and their known answers ignore them
		rd.Notef(line, "skipped the edge from vertex %d to itself", u)
		return nil
	}
	e := Edge{u - 1, v - 1}
	g.Edges = append(g.Edges, e)
	return g.checkEdge(e)
}

// finish allows for more edges than the header counts. With fewer, the file may have been cut short.
func (rd *reader) finish() {
	g := rd.graph
	if g == nil {
		return
	}
	rd.graph = nil
	var err error
	switch promised := scan.Count(rd.declared, "edge"); {
	case rd.listed < rd.declared && (2*rd.listed != rd.declared || !reachesItsEnd(g)):
		err = fmt.Errorf("the header promises %s, but the file lists %d; if none is lost, correct the header", promised, rd.listed)
	case rd.listed != rd.declared:
		rd.Notef(rd.start, "the header promises %s, and the file lists %d", promised, rd.listed)
	}
	rd.send(g.Name, rd.start, g, err)
}

// reachesItsEnd reports whether the edges are in order, and end too near the last vertex
// for as many again to follow. Some published graphs are so, and count each edge twice.
func reachesItsEnd(g *Graph) bool {
	if len(g.Edges) == 0 || !slices.IsSortedFunc(g.Edges, func(a, b Edge) int { return a.U - b.U }) {
		return false
	}
	return (g.Vertices-g.Edges[len(g.Edges)-1].U)*(g.Vertices-1) < len(g.Edges)
}

// Write writes the DIMACS form, which [Read] reads back. A name becomes
// "c # name", which other programs take for a comment. Labels are left out.
func Write(w io.Writer, g *Graph) error {
	if err := g.Validate(); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%sp edge %d %d\n", scan.Heading("c #", g.Name), g.Vertices, len(g.Edges))
	for _, e := range g.Edges {
		fmt.Fprintln(out, "e", e.U+1, e.V+1)
	}
	return out.Flush()
}
