package coloring

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// A splitter returns the fields of a line of an edge list.
type splitter func(text string) []string

func splitAt(delimiter rune) splitter {
	return func(text string) []string {
		return slices.DeleteFunc(scan.Split(text, delimiter), func(field string) bool { return field == "" })
	}
}

func splitAtSign(sign string) splitter {
	return func(text string) []string { return splitAt('\t')(strings.ReplaceAll(text, sign, "\t")) }
}

var splitters = []splitter{splitAt('\t'), splitAt(','), splitAt(';'), splitAtSign("->"), splitAtSign("--"), splitAtSign(" - "), splitAt(' '), splitAtSign("-")}

// content returns a line without its comment, or the empty attributes that NetworkX writes.
func content(text string) string {
	text = strings.Trim(text, " \t,;")
	isComment := strings.IndexAny(strings.TrimPrefix(text, `"`), "#%") == 0
	isWrapping := text == "}" || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "sep=")
	if isComment || isWrapping {
		return ""
	}
	return strings.TrimSpace(strings.TrimSuffix(scan.Clean(text), "{}"))
}

// bestSplitter returns the first splitter that finds a header, or else that gives the most lines two fields.
func bestSplitter(lines []scan.Line) splitter {
	pairs := func(split splitter) (n int) {
		for _, line := range lines {
			if fields := split(content(line.Text)); isHeader(fields) {
				n += len(lines)
			} else if len(fields) == 2 {
				n++
			}
		}
		return n
	}
	best, most := splitAt(' '), 0
	for _, split := range splitters {
		if n := pairs(split); n > most {
			best, most = split, n
		}
	}
	return best
}

var headings = scan.Pattern(`(?i)^(source target|target source|from to|to from|src dst|(node|vertex)_?[1a] (node|vertex)_?[2b])$`)

// isHeader reports whether fields name the columns of a table whose first two are the ends of an edge.
func isHeader(fields []string) bool {
	return len(fields) >= 2 && headings().MatchString(fields[0]+" "+fields[1])
}

func areNumbers(fields []string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return len(field) > 9 || !scan.IsNumber(field) })
}
