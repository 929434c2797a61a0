package formats

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/iss"
	"github.com/whittle/whittle/problems/sudoku/internal/lzstring"
)

// maxUnpacked limits the characters that a link unpacks to.
const maxUnpacked = 4 << 20

var (
	// What stands before a packed f-puzzles puzzle. Every JSON object packs to text that starts with N4.
	packedLink = scan.Pattern(`f-puzzles\.com/?\?load=()|(?:^|[/=])fpuz(?:zles)?()N4|^()N4Ig[\w+/%]{20}`)
	issLink    = scan.Pattern(`Interactive-Sudoku-Solver/?\S*?[?&]q=([^&#\s"]*)`)
	// Any other address of those sites, alone on its line.
	otherLink = scan.Pattern(`^(?:https?://)?(?:[\w-]+\.)*(?:f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|svencodes\.com|tinyurl\.com)/\S+$`)
	jsonList  = scan.Pattern(`^\[\s*[\[{]`)
	drawnLink = scan.Pattern(`[/=](?:scl|ctc|scf)\S{24}`)
)

// link reads an address that holds a puzzle.
func (rd *reader) link(line scan.Line) bool {
	text := strings.Trim(line.Text, " \t\u00a0\"'<>,;")
	if !strings.Contains(text, "/") && !strings.Contains(text, "N4") || strings.IndexAny(text, "#{") == 0 || strings.HasPrefix(text, "//") || jsonList().MatchString(text) {
		return false
	}
	if matches := packedLink().FindAllStringSubmatchIndex(text, -1); matches != nil {
		for i, match := range matches {
			end := len(text)
			if i+1 < len(matches) {
				end = matches[i+1][0]
			}
			rd.packed(line, text[slices.Max(match[2:]):end])
		}
		return true
	}
	if match := issLink().FindStringSubmatch(text); match != nil {
		notation, _ := url.QueryUnescape(match[1]) // empty, and so refused, if it is damaged
		p, err := iss.Parse(notation)
		rd.deliver(line, p, err)
		return true
	}
	switch {
	case !otherLink().MatchString(text) || rd.isHeading():
		return false
	case drawnLink().MatchString(text):
		rd.deliver(line, nil, errors.New("this link is in SudokuPad's own format, which is not read: it draws clues without stating their rules; use the puzzle's f-puzzles link"))
	default:
		rd.deliver(line, nil, errors.New("a short link needs the network, which Whittle does not use: open it, and copy the long link that holds the puzzle"))
	}
	return true
}

// packed reads the puzzle at the start of text.
func (rd *reader) packed(line scan.Line, text string) {
	if v, err := unpackLink(line.Number, text); err != nil {
		rd.deliver(line, nil, err)
	} else {
		rd.json(v, rd.Take())
	}
}

// isHeading reports whether the line just read stands above a grid, as its source.
func (rd *reader) isHeading() bool {
	text := strings.TrimSpace(rd.Below().Text)
	return text != "" && text[0] != '#' && !strings.Contains(text, "/")
}

func unpackLink(line int, packed string) (scan.JSON, error) {
	// On its way through programs a link may have been escaped, or its plus signs made spaces.
	packed = strings.NewReplacer("%2B", "+", "%2b", "+", "%20", "+", " ", "+", "%2F", "/", "%2f", "/").Replace(packed)
	text, err := lzstring.Unpack(packed, maxUnpacked)
	if errors.Is(err, lzstring.ErrTooLarge) {
		return scan.JSON{}, fmt.Errorf("the link unpacks to more than the limit of %d MB", maxUnpacked>>20)
	}
	v, ok := scan.ParseJSON(line, text)
	if err != nil || !ok || !v.IsObject() {
		return v, errors.New("the link is cut short or damaged: copy all of it, on one line")
	}
	return v, nil
}
