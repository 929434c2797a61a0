package iss

// The solver itself ignores line breaks, but collections have a puzzle on each line. So lines that
// stand together are one puzzle or a list, and only what they say can tell which.

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
	"github.com/whittle/whittle/search"
)

var (
	// opening matches a line with an argument, or of names alone, which no row of letters and dots is.
	opening = scan.Pattern(`^(\.[A-Z][A-Za-z]*)*\.([A-Z][A-Za-z]*)?~|^(\.[A-Z][a-z]+[A-Z]?[a-z]{3,}[A-Za-z]*)+\.?$`)
	// remainder matches a line that starts within an item.
	remainder = scan.Pattern(`^[\w-]*(~[\w~.=-]*|\.[A-Z~][\w~.=-]*)$|^([Rr]?\w?[Cc]\w|\w|\d\d|_\d+)(_\d*)*\.?$`)
	name      = scan.Pattern(`^\.?[A-Za-z]+\.?$`)
)

// compact returns a line without its spaces, and without a spreadsheet's marks round it.
func compact(line string) string { return strings.Trim(strings.Join(strings.Fields(line), ""), `",;`) }

// Starts reports whether a line is in the notation.
func Starts(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " \t\u00a0\",;"), ".") && opening().MatchString(compact(line))
}

// IsTitle reports whether a line could head a puzzle, as "2." could. Such a line may also be the very end of a wrapped one.
func IsTitle(line string) bool {
	return !strings.Contains(line, "~") && !strings.HasPrefix(compact(line), ".")
}

// A Run is lines that follow each other.
type Run struct {
	lines   []string
	said    map[string]bool // what a puzzle says only once: its shape, a rule of the whole grid, a cell's given, its first item
	several bool            // one of those is on two lines, or lines are puzzles by themselves
	broken  bool            // a line starts within an item
	crowded bool            // a line has more than one item, or two lines have several givens each
	givens  int             // lines that have several
}

// Add takes the next line, unless it is not part of the run.
func (r *Run) Add(line string) bool {
	text := compact(line)
	switch {
	case Starts(text):
		if r.IsList() {
			return true
		}
	case len(r.lines) == 0:
		return false
	case remainder().MatchString(text) || name().MatchString(text) && (text[0] == '.' || endsInName(r.lines[len(r.lines)-1])):
		r.broken = true
	default:
		return false
	}
	r.lines = append(r.lines, text)
	if strings.HasPrefix(text, ".~") && strings.Count(text, "~") > 1 {
		r.givens++
	}
	r.crowded = r.crowded || strings.Count(text, ".") > 1 || r.givens > 1
	r.hear(text)
	if len(r.lines) == linesTried && r.crowded && !r.broken && !r.several { // so that a long list streams
		r.several = !r.sharesShape() && r.hasWholeLines()
	}
	return true
}

// endsInName reports whether a line stops before the name of its last item is whole.
func endsInName(line string) bool {
	last := line[strings.LastIndexByte(line, '.')+1:]
	return !standsAlone(last) && !strings.Contains(last, "~")
}

// standsAlone reports whether an item is about the whole grid.
func standsAlone(item string) bool {
	return item == "NoBoxes" || slices.ContainsFunc(forms, func(f form) bool { return f.name == item && rules.Find(f.rule).Shape == rules.WholeGrid })
}

// hear notes what a line says that a puzzle says only once.
func (r *Run) hear(line string) {
	var once []string
	items := strings.Split(line, ".")[1:]
	for i, item := range items {
		switch words := strings.Split(item, "~"); {
		case words[0] == "" || words[0] == "Given":
			for _, given := range words[1:] {
				if cell, _, ok := strings.Cut(given, "_"); ok {
					once = append(once, strings.ToUpper(cell))
				}
			}
		case words[0] == "Shape":
			once = append(once, words[0])
		case standsAlone(item) || i == 0 && len(items) > 1 && line[0] == '.':
			once = append(once, item)
		}
	}
	r.several = r.several || slices.ContainsFunc(once, func(what string) bool { return r.said[what] })
	if r.said == nil {
		r.said = map[string]bool{}
	}
	for _, what := range once {
		r.said[what] = true
	}
}

// MayEnd reports whether the lines so far look complete: a line with one item is seldom a puzzle.
func (r *Run) MayEnd() bool { return r.crowded }

// IsList reports whether the lines so far show that each is a puzzle.
func (r *Run) IsList() bool { return r.several && r.crowded && !r.broken }

// Joined returns the text of the one puzzle that the lines are, or "" if each is a puzzle.
func (r *Run) Joined() (string, error) {
	joined := strings.Join(r.lines, "")
	switch {
	case r.IsList():
		return "", nil
	case len(r.lines) == 1 || !r.crowded:
		return joined, nil
	case r.several:
	case r.broken || r.sharesShape():
		return joined, nil
	case r.hasWholeLines():
		return "", nil
	case status(joined, jointNodes) == search.Unique:
		return joined, nil
	}
	return "", errors.New("these lines may be one puzzle that was wrapped, or several: put each puzzle on one line, with an empty line after it")
}

// sharesShape reports whether one line gives a shape that all the others keep within, though
// alone they would be 9×9.
func (r *Run) sharesShape() bool {
	p := wellFormed(strings.Join(r.lines, ""))
	// A larger grid has room for any 9×9 puzzle, so there a line must reach beyond that.
	return p != nil && (p.Size < defaultSize || p.Size > defaultSize && slices.ContainsFunc(r.lines, isMalformed))
}

const linesTried = 4

// A reader cannot be interrupted, so its searches are kept short.
const (
	lineNodes   = 2_000
	jointNodes  = 20_000 // for several lines together
	maxSearched = 16     // a 25×25 grid with sandwiches takes seconds
)

// hasWholeLines reports whether the first lines are puzzles by themselves. Parts of one puzzle
// would each have many solutions, and would not contradict each other.
func (r *Run) hasWholeLines() bool {
	first := r.lines[:min(linesTried, len(r.lines))]
	joined, sound := strings.Join(first, ""), slices.DeleteFunc(slices.Clone(first), isMalformed)
	if len(sound) == len(first) && isMalformed(joined) {
		return true
	}
	unique, whole := 0, 0
	for _, line := range sound {
		switch found := status(line, lineNodes); {
		case found == search.Unique:
			unique++
			whole++
		case found != search.Multiple && strings.Contains(line, "~"): // names alone are a part, however hard to fill
			whole++
		}
		if unique == 2 {
			return true
		}
	}
	return whole >= min(2, len(sound)) && status(joined, jointNodes) == search.None
}

// wellFormed returns the puzzle that a text is, or nil.
func wellFormed(text string) *rules.Puzzle {
	p, err := Parse(text)
	if err != nil || p.Validate() != nil {
		return nil
	}
	return p
}

func isMalformed(text string) bool { return wellFormed(text) == nil }

// status returns what a short search makes of a puzzle. A malformed one has no solution.
func status(text string, nodes int64) search.Status {
	p := wellFormed(text)
	switch {
	case p == nil:
		return search.None
	case p.Size > maxSearched:
		return search.Unknown
	}
	clues, _ := p.State() // built-in rules do not fail
	m, cells := p.Model(clues)
	for cell, digit := range p.Givens {
		if digit != 0 {
			m.Add(csp.In(cells[cell], csp.Values(digit)))
		}
	}
	solver, err := search.New(m, search.Options{NodeLimit: nodes})
	if err != nil {
		return search.Unknown
	}
	result, _ := solver.Check(context.Background()) // at the limit, the status says so
	return result.Status
}
