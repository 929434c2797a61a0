package formats

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// xml reads one document, in which a puzzle is the data of a game, as in
// OpenSudoku, or any other attribute or text that is a whole grid.
func (rd *reader) xml(first scan.Line) bool {
	text := strings.TrimSpace(first.Text)
	if !strings.HasPrefix(text, "<?xml") && !strings.HasPrefix(text, "<opensudoku") {
		return false
	}
	rd.Take()
	rd.Unread(first)
	decoder := xml.NewDecoder(&scan.Feed{In: rd.Input})
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	const maxDepth = 100
	for depth := 0; ; {
		number, _ := decoder.InputPos()
		line := scan.Line{Number: number + first.Number - 1}
		token, err := decoder.Token()
		if err == nil && depth > maxDepth {
			err = fmt.Errorf("elements are nested more than %d deep", maxDepth)
		}
		if err != nil {
			if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
				err = errors.New(syntax.Msg)
			}
			if !errors.Is(err, io.EOF) {
				rd.Fail("", line.Number, fmt.Errorf("bad XML: %w", err))
			}
			return true
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			rd.element(token, line)
		case xml.CharData:
			if text := string(token); !rd.record(line, text) {
				rd.Beside(scan.Line{Number: line.Number, Text: strings.TrimSpace(text)})
			}
		case xml.EndElement:
			depth--
			if depth == 0 {
				return true
			}
		}
	}
}

func (rd *reader) element(element xml.StartElement, line scan.Line) {
	isGame := element.Name.Local == "game"
	var values []string
	for _, attr := range element.Attr {
		if isGame && attr.Name.Local == "data" {
			rd.gameData(line, attr.Value)
			return
		}
		values = append(values, attr.Value)
	}
	if !rd.record(line, strings.Join(values, " ")) && isGame {
		rd.Fail("", line.Number, errors.New("the game has no data"))
	}
}

// gameData reads 81 digits or, as the app exports a game, "version: N" and then
// "digit|notes|editable|" for each cell. The cells that cannot be edited are the givens.
func (rd *reader) gameData(line scan.Line, data string) {
	rest, exported := strings.CutPrefix(data, "version:")
	if !exported {
		rd.whole(scan.Spell(line, strings.Fields(data)...))
		return
	}
	const cells = 81
	fields := strings.Fields(strings.ReplaceAll(rest, "|", " "))
	perCell := len(fields) / cells
	if perCell < 3 || len(fields) != 1+perCell*cells {
		rd.Fail("", line.Number, errors.New(`the game's data must have "digit|notes|editable|" for each of 81 cells`))
		return
	}
	row, played := scan.Row{Line: line, Cells: make([]string, cells)}, 0
	for cell := range cells {
		digit, editable := fields[1+cell*perCell], fields[(cell+1)*perCell]
		if editable != "1" {
			row.Cells[cell] = digit
		} else if digit != "0" {
			played++
		}
	}
	rd.notePlayed(line, played)
	rd.whole(row)
}
