// Package console draws scenes and tables for a terminal. It is apart from package draw to keep its library out of the static site.
package console

import (
	"fmt"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
)

// Light backgrounds among the 256 that every colour terminal has. They are
// always used under dark text, so they suit light and dark themes alike.
var terminalColours = []lipgloss.ANSIColor{183, 216, 111, 151, 253, 210, 228, 180, 218, 116, 148, 147, 223, 79, 247, 175, 153, 214, 194, 139}

const (
	ink                     lipgloss.ANSIColor = 16
	solvedInk               lipgloss.ANSIColor = 26
	focusInk                lipgloss.ANSIColor = 160
	lightSquare, darkSquare lipgloss.ANSIColor = 255, 251
	lightShaded, darkShaded lipgloss.ANSIColor = 230, 187
)

// Grid draws a scene on a grid, one line for each row. Focus cells stand in
// [brackets], and those that explain them in (parentheses).
func Grid(s draw.Scene, colour bool) string {
	b, cells := s.Board, s.Cells()
	width := len(strconv.Itoa(b.Digits))
	for _, label := range b.Labels {
		width = max(width, lipgloss.Width(draw.Plain(label)))
	}
	boxRows, boxCols := box(s)
	var out strings.Builder
	for i, c := range cells {
		row, col := i/b.Size, i%b.Size
		if !colour && boxCols > 0 {
			if col == 0 && row > 0 && row%boxRows == 0 {
				out.WriteString(strings.Repeat("+"+strings.Repeat("-", boxCols*(width+2)), b.Size/boxCols)[1:] + "\n")
			}
			if col > 0 && col%boxCols == 0 {
				out.WriteByte('|')
			}
		}
		text := symbol(s, i, c, colour)
		text = strings.Repeat(" ", max(0, width-lipgloss.Width(text))) + text
		switch {
		case c.Focus:
			text = "[" + text + "]"
		case c.Because:
			text = "(" + text + ")"
		default:
			text = " " + text + " "
		}
		if colour {
			text = styleOf(s, i, c, boxRows, boxCols).Render(text)
		}
		out.WriteString(text)
		if col == b.Size-1 {
			out.WriteByte('\n')
		}
	}
	return strings.ReplaceAll(out.String(), " \n", "\n")
}

// box returns the shape of a Sudoku's boxes, or zeros if its regions are not boxes.
func box(s draw.Scene) (rows, cols int) {
	b := s.Board
	if b.Digits == 0 {
		return 0, 0
	}
	for cols < b.Size && b.Regions[cols] == b.Regions[0] {
		cols++
	}
	rows = b.Size / cols
	for i, region := range b.Regions {
		if region != i/b.Size/rows*rows+i%b.Size/cols {
			return 0, 0
		}
	}
	return rows, cols
}

func symbol(s draw.Scene, i int, c draw.Cell, colour bool) string {
	b := s.Board
	switch {
	case c.Filled && b.Digits > 0:
		return strconv.Itoa(c.Value)
	case c.Filled && b.Stars > 1:
		return "★"
	case c.Filled && b.Labels != nil: // a label may be Q or x
		return "♛"
	case c.Filled:
		return "Q"
	case c.Crossed:
		return "×"
	case b.Labels != nil:
		return draw.Plain(b.Labels[b.Regions[i]])
	case colour && b.Digits == 0:
		return " "
	}
	return "."
}

func styleOf(s draw.Scene, i int, c draw.Cell, boxRows, boxCols int) lipgloss.Style {
	b := s.Board
	row, col := i/b.Size, i%b.Size
	if boxCols > 0 {
		row, col = row/boxRows, col/boxCols
	}
	background := [2]lipgloss.ANSIColor{lightSquare, darkSquare}[(row+col)%2]
	switch {
	case b.Regions != nil && boxCols == 0:
		background = terminalColours[b.Regions[i]%len(terminalColours)]
	case c.Shade:
		background = [2]lipgloss.ANSIColor{lightShaded, darkShaded}[(row+col)%2]
	}
	style := lipgloss.NewStyle().Background(background).Foreground(ink)
	switch {
	case c.Focus:
		return style.Foreground(focusInk).Bold(true)
	case c.Filled && !c.Clue && b.Digits > 0:
		return style.Foreground(solvedInk)
	case c.Filled:
		return style.Bold(true)
	}
	return style.Foreground(lipgloss.ANSIColor(242))
}

// Classes lists the vertices of each colour of a graph, beside a patch of that colour.
func Classes(s draw.Scene) string {
	var classes [][]string
	for _, f := range s.Facts {
		for len(classes) < f.Value {
			classes = append(classes, nil)
		}
		classes[f.Value-1] = append(classes[f.Value-1], draw.Plain(s.Board.VertexName(f.Cell)))
	}
	var out strings.Builder
	for i, vertices := range classes {
		if len(vertices) > 0 {
			patch := lipgloss.NewStyle().Background(terminalColours[i%len(terminalColours)]).Foreground(ink)
			fmt.Fprintln(&out, patch.Render(fmt.Sprintf("colour %d:", i+1)), strings.Join(vertices, " "))
		}
	}
	return out.String()
}

// Table aligns rows under a header: the first column to the left, the others to
// the right.
func Table(header []string, rows [][]string, colour bool) string {
	return table.New().Headers(header...).Rows(rows...).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).
		StyleFunc(func(row, col int) lipgloss.Style {
			style := lipgloss.NewStyle().Bold(colour && row == table.HeaderRow)
			if col > 0 {
				style = style.PaddingLeft(2).Align(lipgloss.Right)
			}
			return style
		}).String() + "\n"
}
