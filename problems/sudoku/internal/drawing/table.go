package drawing

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// builtIn draws a clue of each rule that shows on the grid.
var builtIn = map[string]func(*Canvas){
	"falling-diagonal": diagonals(true, false),
	"rising-diagonal":  diagonals(false, true),
	"diagonal":         diagonals(true, true),
	"windoku":          func(c *Canvas) { c.Shade(grey, slices.Concat(rules.Windows(c.Size)...)...) },

	"odd":          parity(circle),
	"even":         parity(square),
	"pencil-marks": pencilMarks,
	"maximum":      fortress(1),
	"minimum":      fortress(-1),
	"column-index": shaded("#f6c6c6b0"),
	"row-index":    shaded("#c6e8c6b0"),
	"box-index":    shaded("#c9cdf6b0"),

	"white-dot":    func(c *Canvas) { c.dot(snow, black) },
	"black-dot":    func(c *Canvas) { c.dot(black, snow) },
	"x":            xv,
	"v":            xv,
	"greater-than": greaterThan,

	"cage":         func(c *Canvas) { c.cage(ink) },
	"sum":          func(c *Canvas) { c.cage("#1565c0") },
	"extra-region": func(c *Canvas) { c.Shade(c.tint()+"70", c.Cells...) },
	"quadruple":    quadruple,
	"clone":        clone,

	"thermometer":      thermometer(grey),
	"slow-thermometer": thermometer("#b4cdf5"),
	"arrow":            arrow,
	"double-arrow":     circledLine("#d9809f"),
	"whisper":          colouredLine("#8be08b"),
	"renban":           colouredLine("#e6a5ee"),
	"nabner":           colouredLine("#e8dc78"),
	"palindrome":       colouredLine("#bdbdbd"),
	"zipper":           zipper,
	"region-sum-line":  colouredLine("#86d3f7"),
	"between-line":     circledLine("#b0b0b0"),
	"lockout-line":     lockoutLine,
	"modular-line":     colouredLine("#72cfc4"),
	"entropic-line":    colouredLine("#ffc9a3"),

	"little-killer": littleKiller,
	"sandwich":      numberOutside(nil),
	"x-sum":         numberOutside(func(at point) string { return circle(at, 0.36) }),
	"skyscraper":    numberOutside(func(at point) string { return square(at, 0.32) }),
	"numbered-room": numberOutside(func(at point) string { return diamond(at, 0.42) }),
}

var registered sync.Map // like builtIn, for users' rules

// Register says how to draw the clues of a user's rule.
func Register(rule string, draw func(*Canvas)) { registered.Store(rule, draw) }

// drawingOf returns a rule's own drawing, or else a plain one.
func drawingOf(rule string) func(*Canvas) {
	if draw, ok := builtIn[rule]; ok {
		return draw
	}
	if draw, ok := registered.Load(rule); ok {
		return draw.(func(*Canvas))
	}
	return plain
}

// plain draws a clue by its rule's shape alone, with its numbers or else the rule's initial.
func plain(c *Canvas) {
	rule := rules.Find(c.Rule)
	label := cmp.Or(spaced(c.Values), strings.ToUpper(string([]rune(c.Rule)[0])))
	switch rule.Shape {
	case rules.AnyShape, rules.WholeGrid:
		c.Shade(grey, c.Cells...)
	case rules.Domino, rules.Corner:
		c.badge(c.middle(c.Cells...), label)
	case rules.Path:
		c.Line("#d8b890", 0.2, c.Cells...)
		c.badge(c.middle(c.Cells[:min(2, len(c.Cells))]...), label)
	case rules.RowOrColumn, rules.Slant:
		at, step := c.margin()
		c.pointer(at, step)
		c.badge(at, label)
	default:
		c.Shade(c.tint()+"70", c.Cells...)
		c.text(c.middle(slices.Min(c.Cells))-0.3*(1+1i), 0.24, ink, label)
	}
}

func (c *Canvas) badge(at point, label string) {
	c.Add(Figure{Path: square(at, 0.17), Fill: paper, Stroke: ink, Width: 0.025, Front: true})
	c.text(at, rounded(min(0.26, 0.5/float64(len(label)))), ink, label)
}
