package coloring_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/internal/readtest"
)

var reader = readtest.Reader[coloring.Graph](coloring.Read)

func readCases() []readtest.Case {
	const (
		text = "p edge 3 2\ne 1 2\ne 3 2\n"
		path = "3 [{0 1} {2 1}]"
	)
	var cases []readtest.Case
	add := func(name, text string, want ...string) {
		cases = append(cases, readtest.Case{Name: name, Text: text, Want: want})
	}
	add("plain", "c a path\nc\n"+text, path)
	add("as typed", "\ufeffP  COL\t3 2\r\n\r\n E 1,2 # first\r\ne 3 2", path)
	add("two graphs", text+"p edges 1 0", path, "1 []")
	add("title", "My graph\n"+text, `note f:1: skipped "My graph"`, path)
	add("weights", text+"n 1 5\n", `note f:4: skipped "n 1 5"`, path)
	add("loop", "p edge 3 3\ne 1 2\ne 2 2\ne 3 2", "note f:3: skipped the edge from vertex 2 to itself", path)
	add("cut in half", "p edge 3 4\ne 1 2\ne 3 2", "error f:1: the header promises 4 edges, but the file lists 2; if none is lost, correct")
	add("counted twice", "p edge 4 8\ne 2 1\ne 3 1\ne 3 2\ne 4 1", "note f:1: the header promises 8 edges", "4 [{1 0} {2 0} {2 1} {3 0}]")
	add("cut in half, in order", "p edge 4 6\ne 2 1\ne 3 1\ne 3 2", "error f:1: the header promises 6 edges")
	const (
		counted = "note f:1: read the numbers on top as counts"
		named   = `note f:1: read 2 edges between the vertices`
	)
	for name, text := range map[string]string{
		"edge list": "1 2\n3 2", "CSV": "# Path\nsource,target\n1,2\n,\n\"3\",\"2\"", "tabs": "1\t2\r\n3\t2\r\n",
		"NetworkX": "1 2 {}\n3 2 {}", "arrows": "1 -> 2;\n3 -> 2;", "dashes": "1-2\n3-2", "padded": " 01   02\n 03   02",
	} {
		add(name, text, path)
	}
	add("headings", "left right\n1 2\n3 2", `note f:1: skipped "left right"`, path)
	add("from 0", "0 1\n2 1", path+" 0/1/2")
	add("gaps", "9 10\n10 200", "3 [{0 1} {1 2}] 9/10/200")
	add("counts", "4 4\n0 1\n1 2\n2 0\n2 3", counted, "4 [{0 1} {1 2} {2 0} {2 3}] 0/1/2/3")
	add("counts with a lone vertex", "4\n2\n1 2\n3 2", counted, "4 [{0 1} {2 1}]")
	for name, text := range map[string]string{
		"spaces": "3 2\n1 2\n1 3", "CSV": "3,2\r\n1,2\r\n1,3\r\n", "from 0": "3\t2\n0\t1\n1\t2", "gaps": "10 2\n1 2\n1 10",
		"a new vertex": "4 2\n1 2\n3 2",
	} {
		add("edge or counts, "+name, text, fmt.Sprintf("error f:1: %q may be an edge, or the counts", strings.TrimSpace(strings.Split(text, "\n")[0])))
	}
	add("counts that repeat an edge", "3 2\n1 2\n3 2", counted, path)
	add("counts past every vertex", "4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4", counted, "4 [{0 1} {0 2} {0 3} {1 2} {1 3} {2 3}]")
	add("counts above names", "3 2\na b\nc b", counted, named, path+" a/b/c")
	add("counts of a longer list", "4 4\n1 2\n3 2", "error f:1: the first line promises 4 edges")
	add("one count of either", "5\n1 2\n1 3\n1 4\n2 3\n2 4", `error f:1: "5" may be the count of vertices or of edges`)
	add("unknown headings", "Region,Neighbour\nWA,NT\nNT,SA", `error f:1: "Region,Neighbour" may be a heading or an edge`)
	add("title of two words", "My map\na b\nb c", `error f:1: "My map" may be a heading or an edge`)
	add("a matching", "Ann Bob\nCid Dan\nEve Fay", "note f:1: read 3 edges", "6 [{0 1} {2 3} {4 5}] Ann/Bob/Cid/Dan/Eve/Fay")
	add("edge above numbers", "a b\n1 2\n1 a", "note f:1: skipped", `error f:1: "a b" names vertices`)
	add("neighbours on top", "a b c\nb c\nc a", "note f:1: skipped", `error f:1: "a b c" names vertices`)
	add("first edge with a dash", "a-b\nb c\nc a", "note f:1: skipped", `error f:1: "a-b" names vertices`)
	add("edge with a dash", "1 2\n2 3\n3-1", "note f:3: read", `error f:3: "3-1" may be a vertex, or an edge`)
	add("edge with a space", "a,b\nb,c\nc a", "note f:3: read", `error f:3: "c a" may be a vertex, or an edge`)
	add("empty end", "from,to,weight\n1,2,5\n3,,2", "note f:1: skipped the columns", `error f:3: "3,,2" has an empty column`)
	add("empty weight", "from,to,weight\n1,2,5\n3,2,", "note f:1: skipped the columns", path)
	add("numbers with points", "from,to\n1,2.0\n3,2", path)
	add("counts on two lines", "3\n2\n1 2\n3 2", counted, path)
	add("count of vertices", "3\n1 2\n3 2", counted, path)
	add("no count", "3 1\n1 2\n3 2", `note f:1: read "3 1" as an edge`, "3 [{2 0} {0 1} {2 1}]")
	add("list cut short", "4 6\n1 2\n3 2", "error f:1: the first line promises 6 edges")
	add("wrong count", "2\n1 2\n3 2", "error f:1: the count on top")
	add("names", "c d\ne d", named, path+" c/d/e")
	add("names of two words", "New York,Ohio\n\"Paris, Texas\",Ohio", named, path+" New York/Ohio/Paris, Texas")
	add("lone name", "WA - NT\nSA - NT\nT", `note f:3: read "T" as a vertex`, named, "4 [{0 1} {2 1}] WA/NT/SA/T")
	add("listed loop", "1 2\n2 2\n3 2", "note f:2: skipped the edge from vertex 2 to itself", path)
	add("named columns", "Roads\nSource,Target,Weight\n1,2,5\n3,2,7", `note f:1: skipped "Roads"`, `note f:2: skipped the columns "Weight"`, path)
	add("accents", "\u00e9 b\nc b\nc e\u0301", "note f:1: read 3 edges", "3 [{0 1} {2 1} {2 0}] \u00e9/b/c")
	add("lookalikes", "a b\nA b", named, `note f:1: read "a" and "A" as two vertices`, path+" a/b/A")
	add("a name in two cases", "WA NT\nNT SA\nSA wa", "note f:1: read 3 edges", `error f:1: "WA" and "wa" may be one vertex`)
	add("braces", "graph G {\n a -- b;\n c -- b;\n}", "note f:1: skipped", named, path+" a/b/c")
	add("attributes", "a -- b\nb -- c [color=red]", `error f:2: "b -- c [color=red]" has brackets`)
	add("third column", "1 2 5\n3 2 7", "error f:1: an edge must be two vertices")
	add("half a listed edge", "1 2\n2 3\n3", "error f:3: an edge must be two vertices")
	add("prose", "See you at the station.\n\nBest wishes", "note f:1: skipped", "error f:1: no graph found")
	add("empty", "c nothing\n", "error f:1: no graph")
	add("cut short", "p edge 3 3\ne 1 2\ne 3 2\n"+text, "error f:1: the header promises 3 edges, but the file lists 2", path)
	add("no header", "e 1 2\ne 2 3\n"+text, "error f:1: an edge comes before the header", path)
	add("other format", "p cnf 3 2\n1 2 0\n", "error f:1: the header must be")
	add("vertex 0", "p edge 3 2\ne 0 1\ne 1 9\n"+text, "error f:2: the edge from 0 to 1 is outside the vertices, 1 to 3", path)
	add("half an edge", "p edge 3 1\ne 1", "error f:2: an edge must have two vertex numbers")
	add("bare edge", "p edge 3 1\n1 2", `error f:2: an edge must be written "e U V"`)
	add("no vertices", "p edge 0 0", "error f:1: 0 vertices are outside the limits")
	add("too many vertices", "p edge 2000000000 0", "error f:1: 2000000000 vertices are outside the limits")
	add("too many edges", "p edge 5 2000000000", "error f:1: more edges than the limit")
	return cases
}

func TestRead(t *testing.T) {
	reader.Check(t, func(g *coloring.Graph) string {
		return strings.TrimSpace(fmt.Sprintln(g.Vertices, g.Edges, strings.Join(g.Labels, "/")))
	}, readCases())
}

func FuzzRead(f *testing.F) { reader.Fuzz(f, coloring.Write, readCases()) }

func TestGraphsReadBack(t *testing.T) {
	g := &coloring.Graph{Name: "two towns", Vertices: 2, Edges: []coloring.Edge{{U: 1, V: 0}}}
	var text strings.Builder
	require.NoError(t, coloring.Write(&text, g))
	require.Equal(t, g, reader.One(t, text.String()))
}
