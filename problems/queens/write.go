package queens

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// Write writes the plain form, which [Read] reads back: a "# name" line if
// there is a name, the rows of labels, the game so far if there is one, and a
// blank line. The plain form does not say how many stars there are; JSON does.
func Write(w io.Writer, b *Board) error {
	if err := b.Validate(); err != nil {
		return err
	}
	text := scan.Heading("#", b.Name) + strings.Join(b.labelRows(), "\n") + "\n\n"
	if len(b.Marks) > 0 {
		text += strings.Join(b.markRows(), "\n") + "\n\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

// Line returns the regions alone as one line that [Read] reads back: the rows
// with "/" between them, or JSON if a label has several characters.
func (b *Board) Line() string {
	if b.Validate() != nil {
		return ""
	}
	rows := b.labelRows()
	if strings.Contains(rows[0], " ") {
		text, _ := json.Marshal(document{Regions: rows}) // it holds only strings
		return string(text)
	}
	return strings.Join(rows, "/")
}

// MarshalJSON returns the object that [Read] reads.
func (b *Board) MarshalJSON() ([]byte, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	return json.Marshal(document{b.Name, b.labelRows(), b.Stars, b.markRows()})
}

// UnmarshalJSON reads one board, as [Read] does.
func (b *Board) UnmarshalJSON(data []byte) error { return scan.Unmarshal(data, b, Read) }

type document struct {
	Name    string   `json:"name,omitempty"`
	Regions []string `json:"regions"`
	Stars   int      `json:"stars,omitempty"`
	Marks   []string `json:"marks,omitempty"`
}

// labelRows uses the default labels if the board's own could be read as something else.
func (b *Board) labelRows() []string {
	if len(b.Labels) > 0 && (b.Size < 4 || slices.ContainsFunc(b.Labels, isUnsafeLabel)) {
		return (&Board{Size: b.Size, Regions: b.Regions}).labelRows()
	}
	gap := ""
	for region := range b.Size {
		if len(scan.Symbols(b.Label(region))) > 1 {
			gap = " "
		}
	}
	rows, labels := make([]string, b.Size), make([]string, b.Size)
	for r := range rows {
		for c := range labels {
			labels[c] = b.Label(b.Regions[r*b.Size+c])
		}
		rows[r] = strings.Join(labels, gap)
	}
	return rows
}

// safeLabel allows a Latin letter, a number of up to three digits, and a coloured square or circle.
var safeLabel = scan.Pattern(`^([A-Za-z🟥🟧🟨🟩🟦🟪🟫⬛⬜🔴🟠🟡🟢🔵🟣🟤⚫⚪]|[0-9]{1,3})$`)

func isUnsafeLabel(label string) bool { return !safeLabel().MatchString(label) }

func (b *Board) markRows() []string {
	var rows []string
	for marks := range slices.Chunk(b.Marks, b.Size) {
		row := make([]byte, len(marks))
		for i, mark := range marks {
			row[i] = markSymbols[mark]
		}
		rows = append(rows, string(row))
	}
	return rows
}

// Rows draws an answer as rows of "Q" and ".".
func (b *Board) Rows(answer []int) []string {
	if b.Size < MinSize || b.Size > MaxSize {
		return nil
	}
	rows := make([]string, b.Size)
	cells := slices.Repeat([]byte{'.'}, b.Size*b.Size)
	for _, cell := range answer {
		if cell >= 0 && cell < len(cells) {
			cells[cell] = 'Q'
		}
	}
	for i := range rows {
		rows[i] = string(cells[i*b.Size:][:b.Size])
	}
	return rows
}
