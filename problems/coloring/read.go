package coloring

import (
	"io"
	"iter"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/scan"
)

// Read streams the graphs in r. Each is valid and the caller's to keep.
// A bad one yields a [*problems.ReadError], and reading goes on.
//
// In the DIMACS form, "p edge VERTICES EDGES" starts a graph, "e U V" is an edge,
// and "c" starts a comment. Any other input is one graph with an edge on each
// line, as two numbers or names. A "# title" line names the next graph.
// docs/formats.md has the rules.
func Read(r io.Reader, opts problems.ReadOptions) iter.Seq2[*Graph, error] {
	return scan.Read(r, opts, `graph (an edge on each line, or a line such as "p edge 5 7")`, func(in *scan.Input, send scan.Send[Graph]) {
		start, isDIMACS := lookForDIMACS(in)
		in.Unread(start...)
		if isDIMACS {
			readDIMACS(in, send)
		} else {
			readEdgeList(in, start, send)
		}
	})
}

var (
	dimacsLine    = scan.Pattern(`(?i)^[\s"]*(p[\s,;"]+(edge|col|\pL+[\s,;"]+\d)|e[\s,;"]+\d+[\s,;"]+\d)`)
	dimacsComment = scan.Pattern(`(?i)^[\s"]*(c\b|$)`)
)

// lookForDIMACS takes lines until it has seen a DIMACS header or edge, or enough to rule them out.
// Comments prove nothing, since "c d" may be an edge, unless there is nothing else.
func lookForDIMACS(in *scan.Input) (start []scan.Line, found bool) {
	const maxOthers, maxLines = 100, 10_000
	others := 0
	for line := range in.Lines() {
		start = append(start, line)
		if dimacsLine().MatchString(line.Text) {
			return start, true
		}
		if !dimacsComment().MatchString(line.Text) {
			others++
		}
		if others == maxOthers || len(start) == maxLines {
			break
		}
	}
	return start, others == 0
}
