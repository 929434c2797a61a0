package draw

import (
	"fmt"
	"strings"
)

// QuoteDOT returns lines of text as one Graphviz string.
func QuoteDOT(lines ...string) string {
	// Graphviz expands HTML entities, as well as backslashes, in a quoted label.
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = escape.Replace(Plain(line))
	}
	return `"` + strings.Join(quoted, `\n`) + `"`
}

// AppendGraph appends a scene on a graph in Graphviz's DOT language.
func AppendGraph(dst []byte, s Scene) []byte {
	dst = fmt.Appendf(dst, "graph {\n  label=%s\n  node [shape=circle style=filled fillcolor=white]\n", QuoteDOT(s.Title))
	for _, f := range s.Facts {
		dst = fmt.Appendf(dst, "  %d [fillcolor=%q tooltip=\"colour %d\"]\n", f.Cell+1, svgColour(f.Value-1), f.Value)
	}
	seen := make(map[[2]int]bool)
	for _, e := range s.Board.Edges {
		if ends := [2]int{min(e.U, e.V) + 1, max(e.U, e.V) + 1}; !seen[ends] {
			seen[ends] = true
			dst = fmt.Appendf(dst, "  %d -- %d\n", ends[0], ends[1])
		}
	}
	return append(dst, "}\n"...)
}
