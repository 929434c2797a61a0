package coloring

// An edge list has no signature, so some of its lines can be read in two ways. The rest of
// the file decides. Where it fits both readings, and they are different graphs, it is refused.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// named counts the words that are vertices with a name, not a number.
func (l *edgeList) named(words []string) int {
	return scan.CountFunc(words, func(word string) bool { return l.isVertex(word) && !scan.IsNumber(word) })
}

func (l *edgeList) isVertex(word string) bool {
	_, known := l.vertex[word]
	return known
}

// checkSkipped refuses a line that was taken for a title, but whose words turn out to be vertices.
func (l *edgeList) checkSkipped() error {
	for _, row := range l.prose {
		words := strings.FieldsFunc(row.Text, func(r rune) bool { return r == '-' || r == '>' || scan.IsSeparator(r) })
		isVertex := len(row.Cells) == 1 && l.named(row.Cells) == 1
		if !isVertex && len(words) > 1 && 2*l.named(words) >= len(words) {
			return scan.At(row.Number, `%.40q names vertices, but is not like the edges below it; start it with "#" if it is a title`, row.Text)
		}
	}
	return nil
}

func (l *edgeList) degrees() []int {
	degree := make([]int, len(l.labels))
	for _, e := range l.edges {
		degree[e.U]++
		degree[e.V]++
	}
	return degree
}

// checkHeading refuses two words on top that no other edge has, in a graph that has no other such edge.
func (l *edgeList) checkHeading() error {
	if l.columns > 0 || len(l.head) > 0 || len(l.edges) < 3 || !scan.HasWord(l.first.Text) {
		return nil
	}
	degree := l.degrees()
	isApart := func(e Edge) bool { return degree[e.U] == 1 && degree[e.V] == 1 }
	if !isApart(l.edges[0]) || slices.ContainsFunc(l.edges[1:], isApart) {
		return nil
	}
	return scan.At(l.first.Number, `%.40q may be a heading or an edge: start it with "#", or move it down`, l.first.Text)
}

// checkLoneNames refuses a name that is more likely an edge with another separator.
func (l *edgeList) checkLoneNames() error {
	degree := l.degrees()
	for _, row := range l.lone {
		for _, split := range splitters {
			ends := split(row.Cells[0])
			if len(ends) == 2 && degree[l.number(row.Cells[0])] == 0 && slices.ContainsFunc(ends, l.isVertex) {
				return scan.At(row.Number, "%.40q may be a vertex, or an edge with another separator than the rest have", row.Text)
			}
		}
	}
	return nil
}

// settleHead reads the numbers on top as counts of vertices and edges, or as an edge.
func (l *edgeList) settleHead() error {
	if len(l.head) == 0 {
		return nil
	}
	top, listed := l.head[0], len(l.edges)+l.loops
	counts := []int{0, listed}
	for i, field := range slices.Concat(top.Cells, l.head[len(l.head)-1].Cells)[:max(len(top.Cells), len(l.head))] {
		counts[i], _ = strconv.Atoi(field)
	}
	vertices, edges := counts[0], counts[1]
	isPair, isAlone := len(top.Cells) == 2, len(top.Cells)+len(l.head) == 2
	inRange := l.fit(vertices)
	// As an edge, the pair would be a loop, or join numbers to names, or leave a gap after the last vertex.
	isNoEdge := !isPair || vertices == edges || !areNumbers(l.labels) || edges > vertices+1 || listed == 0 && edges == 0
	isSameGraph := isPair && len(l.labels) == vertices && l.joins(top.Cells) // on either reading
	switch areCounts := inRange && edges == listed && (isPair || listed > 0); {
	case areCounts && !isNoEdge && !isSameGraph:
		return scan.At(top.Number, "%q may be an edge, or the counts of vertices and edges: put counts on two lines, or move the edge down", top.Text)
	case areCounts && isAlone && vertices == listed && len(l.labels) < vertices:
		return scan.At(top.Number, "%q may be the count of vertices or of edges: give both, on two lines", top.Text)
	case areCounts:
		l.Notef(top.Number, "read the numbers on top as counts: %d vertices and %s", vertices, scan.Count(edges, "edge"))
		for v, least := 0, l.least(); len(l.labels) < vertices; v++ {
			l.number(strconv.Itoa(least + v))
		}
		return nil
	case !isPair:
		return scan.At(top.Number, "the count on top, of %d vertices, does not fit the %s below it", vertices, scan.Count(listed, "edge"))
	case !inRange || listed == 0:
	case isNoEdge:
		return scan.At(top.Number, "the first line promises %s, but the file lists %d; if it is an edge, move it down", scan.Count(edges, "edge"), listed)
	default:
		l.Notef(top.Number, "read %q as an edge; as counts it would need %s below it, not %d", top.Text, scan.Count(edges, "edge"), listed)
	}
	rest := l.edges
	l.head, l.edges = nil, nil
	err := l.edge(top)
	l.edges = append(l.edges, rest...)
	return err
}

// joins reports whether an edge between the two ends is listed.
func (l *edgeList) joins(ends []string) bool {
	u, hasU := l.vertex[ends[0]]
	v, hasV := l.vertex[ends[1]]
	return hasU && hasV && (slices.Contains(l.edges, Edge{u, v}) || slices.Contains(l.edges, Edge{v, u}))
}

// least returns the number of the first vertex.
func (l *edgeList) least() int {
	if l.isVertex("0") {
		return 0
	}
	return 1
}

// fit reports whether the edges may be those of a graph with so many vertices.
func (l *edgeList) fit(vertices int) bool {
	if !areNumbers(l.labels) {
		return len(l.labels) == vertices
	}
	end := strconv.Itoa(l.least() + vertices)
	isPast := func(label string) bool { return byNumber(label, end) >= 0 }
	return vertices >= 1 && vertices <= MaxVertices && !slices.ContainsFunc(l.labels, isPast)
}

// checkLookalikes refuses names that may be one vertex, typed in two ways. Symbols such as "a" and "A", or "x1" and "X1", are two.
func (l *edgeList) checkLookalikes(line int) error {
	first := map[string]string{}
	for _, label := range l.labels {
		plain := strings.ToLower(strings.TrimRight(label, "."))
		other, seen := first[plain]
		isSymbol := strings.EqualFold(other, label) && (len(scan.Symbols(label)) == 1 || strings.ContainsAny(label, "0123456789"))
		switch {
		case seen && isSymbol:
			l.Notef(line, "read %.40q and %.40q as two vertices", other, label)
		case seen:
			return scan.At(line, "%.40q and %.40q may be one vertex or two: spell them alike, or rename one", other, label)
		}
		first[plain] = label
	}
	return nil
}
