package coloring

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// An edgeList is a graph that has an edge on each line, and whose vertices are known by their names.
type edgeList struct {
	*scan.Input
	title   string
	vertex  map[string]int
	labels  []string
	edges   []Edge
	head    []scan.Row // the first lines of numbers, which may be counts
	prose   []scan.Row // lines on top that were skipped
	lone    []scan.Row // names alone on their lines
	first   scan.Row   // edge
	loops   int
	columns int // of the header, if there is one
}

// readEdgeList reads the rest of the input as one graph. start is its first lines, which have not been used up.
func readEdgeList(in *scan.Input, start []scan.Line, send scan.Send[Graph]) {
	list := &edgeList{Input: in, vertex: map[string]int{}}
	split, first := bestSplitter(start), 0
	for line := range in.Lines() {
		fields := split(content(line.Text))
		if title, ok := strings.CutPrefix(line.Text, "# "); ok && first == 0 {
			list.title = strings.TrimSpace(title)
		}
		if len(fields) == 0 {
			continue
		}
		first = cmp.Or(first, line.Number)
		if err := list.line(scan.Row{Line: line, Cells: fields}); err != nil {
			in.Fail(list.title, line.Number, err)
			return
		}
	}
	if len(list.head)+len(list.edges)+list.loops == 0 {
		return
	}
	g, err := list.graph(first)
	send(list.title, first, g, err)
}

var emptyField = scan.Pattern(`(^|[,;\t]) *[,;\t]`)

func (l *edgeList) line(row scan.Row) error {
	if len(row.Cells) == 2 && l.columns > 2 && emptyField().MatchString(strings.TrimRight(row.Text, " \t,;")) {
		return fmt.Errorf("%.40q has an empty column where an end of the edge may belong", row.Text)
	}
	if l.columns > 0 {
		row.Cells = row.Cells[:min(2, len(row.Cells))]
	}
	fields, numbers := row.Cells, areNumbers(row.Cells)
	atTop := len(l.labels) == 0 && len(l.head) == 0
	afterCount := len(l.labels) == 0 && len(l.head) == 1 && len(l.head[0].Cells) == 1
	switch {
	case atTop && isHeader(fields):
		l.columns = len(fields)
		if len(fields) > 2 {
			l.Notef(row.Number, "skipped the columns %.40q", strings.Join(fields[2:], ", "))
		}
	case atTop && numbers && len(fields) <= 2 && l.columns == 0, afterCount && numbers && len(fields) == 1:
		l.head = append(l.head, row)
	case atTop && !numbers && l.columns == 0 && (len(fields) != 2 || l.isTitle()):
		l.Notef(row.Number, "skipped %.40q, which is not an edge", row.Text)
		l.prose = append(l.prose, row)
	case strings.ContainsAny(strings.Join(fields, ""), "[]{}="):
		return fmt.Errorf("%.40q has brackets or attributes, which an edge list does not", row.Text)
	case len(fields) == 1 && !numbers:
		l.Notef(row.Number, "read %.40q as a vertex", fields[0])
		l.number(fields[0])
		l.lone = append(l.lone, row)
	case len(fields) != 2:
		return fmt.Errorf(`an edge must be two vertices, not %.40q; more columns need a header that starts "source,target"`, row.Text)
	default:
		return l.edge(row)
	}
	return nil
}

// isTitle reports whether two words are no edge, since numbers or a header come next.
func (l *edgeList) isTitle() bool {
	next, ok := l.Peek(func(line scan.Line) bool { return len(scan.Words(content(line.Text))) > 0 })
	words := scan.Words(content(next.Text))
	return ok && (areNumbers(words) || isHeader(words))
}

func (l *edgeList) number(label string) int {
	if n, err := strconv.Atoi(strings.TrimSuffix(label, ".0")); err == nil && n >= 0 {
		label = strconv.Itoa(n)
	}
	v, known := l.vertex[label]
	if !known {
		v, label = len(l.labels), strings.Clone(label)
		l.vertex[label], l.labels = v, append(l.labels, label)
	}
	return v
}

func (l *edgeList) edge(row scan.Row) error {
	e := Edge{l.number(row.Cells[0]), l.number(row.Cells[1])}
	switch {
	case len(l.labels) > MaxVertices:
		return fmt.Errorf("more vertices than the limit of %d", MaxVertices)
	case len(l.edges) == MaxEdges:
		return errTooManyEdges
	case e.U == e.V:
		l.Notef(row.Number, "skipped the edge from vertex %.40s to itself", row.Cells[0])
		l.loops++
	default:
		if len(l.edges) == 0 {
			l.first = row
		}
		l.edges = append(l.edges, e)
	}
	return nil
}

// graph puts numbered vertices in order, and leaves named ones as they were met.
func (l *edgeList) graph(line int) (*Graph, error) {
	if err := cmp.Or(l.checkSkipped(), l.checkHeading(), l.checkLoneNames(), l.settleHead()); err != nil {
		return nil, err
	}
	if mostlyProse := len(l.edges) <= len(l.prose) && len(l.head) == 0 && l.columns == 0; mostlyProse {
		return nil, errors.New(`no graph found: give an edge on each line, or a line such as "p edge 5 7"`)
	}
	g := &Graph{Name: l.Name(l.title, line), Vertices: len(l.labels), Edges: l.edges, Labels: l.labels}
	if !areNumbers(l.labels) {
		l.Notef(line, "read %s between the vertices %.100q, in that order", scan.Count(len(g.Edges), "edge"), strings.Join(g.Labels, ", "))
		return g, cmp.Or(l.checkLookalikes(line), g.Validate())
	}
	g.Labels = slices.SortedFunc(slices.Values(l.labels), byNumber)
	place := make([]int, g.Vertices)
	for v, label := range g.Labels {
		place[l.vertex[label]] = v
	}
	for i, e := range g.Edges {
		g.Edges[i] = Edge{place[e.U], place[e.V]}
	}
	if g.Vertices > 0 && g.Labels[0] == "1" && g.Labels[g.Vertices-1] == strconv.Itoa(g.Vertices) {
		g.Labels = nil
	}
	return g, g.Validate()
}

func byNumber(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
