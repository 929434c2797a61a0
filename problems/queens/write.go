package queens

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// Write writes the plain form, which [Read] reads back: a "# name" line if
// there is a name, the rows of labels, the game so far if there is one, and a
// blank line. Rules and the number of stars stand on lines below the rows. One line
// of JSON stands for a board whose regions or rules need it, or whose name could be taken for a rule.
func Write(w io.Writer, b *Board) error {
	if err := b.Validate(); err != nil {
		return err
	}
	text := strings.Join(b.labelRows(), "\n")
	if len(b.Marks) > 0 {
		text += "\n\n" + strings.Join(b.markRows(), "\n")
	}
	if len(b.Rules) > 0 {
		text += "\nrules: " + strings.Join(namesOf(b.rules()), ", ")
	}
	if b.PerUnit() != max(b.starsInName(), 1) || b.Stars == 1 && starsIn(b.Name) > 1 {
		text += "\nstars: " + strconv.Itoa(b.PerUnit())
	}
	isOwn := func(r Rule) bool { return r.Groups != nil }
	isLacked := func(rule string) bool { return b.lacks(scan.Remark{Line: scan.Line{Text: b.Name}}, rule) }
	heading := scan.Heading("#", b.Name)
	switch {
	case slices.ContainsFunc(scan.RulesIn(b.Name, ruleOrStars), isLacked) || scan.IsKeyed(b.Name, ruleOrStars):
		heading, text = "", b.document(b.Name, b.Stars, b.markRows()).String()
	case b.hasOddRegions() || slices.ContainsFunc(b.rules(), isOwn):
		text = b.document("", b.Stars, b.markRows()).String()
	}
	_, err := io.WriteString(w, heading+text+"\n\n")
	return err
}

// Line returns the regions and rules as one line that [Read] reads back: the rows
// with "/" between them, or JSON if there are rules or a label has several characters.
func (b *Board) Line() string {
	if b.Validate() != nil {
		return ""
	}
	rows := b.labelRows()
	if strings.Contains(rows[0], " ") || len(b.Rules) > 0 || b.hasOddRegions() {
		return b.document("", 0, nil).String()
	}
	return strings.Join(rows, "/")
}

// MarshalJSON returns the object that [Read] reads.
func (b *Board) MarshalJSON() ([]byte, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	return json.Marshal(b.document(b.Name, b.Stars, b.markRows()))
}

// UnmarshalJSON reads one board, as [Read] does.
func (b *Board) UnmarshalJSON(data []byte) error { return scan.Unmarshal(data, b, Read) }

type document struct {
	Name    string   `json:"name,omitempty"`
	Regions []string `json:"regions"`
	Stars   int      `json:"stars,omitempty"`
	Rules   []string `json:"rules,omitempty"`
	Marks   []string `json:"marks,omitempty"`
}

func (b *Board) document(name string, stars int, marks []string) document {
	return document{name, b.labelRows(), stars, namesOf(b.rules()), marks}
}

func (d document) String() string {
	text, _ := json.Marshal(d) // it holds only strings and integers
	return string(text)
}

func (b *Board) hasOddRegions() bool {
	return b.Has(SpareRegions) || slices.Contains(b.Regions, NoRegion)
}

// labelRows uses the default labels if the board's own could be read as something else.
func (b *Board) labelRows() []string {
	if len(b.Labels) > 0 && (b.Size < 4 || slices.ContainsFunc(b.Labels, isUnsafeLabel)) {
		return (&Board{Size: b.Size, Regions: b.Regions}).labelRows()
	}
	labels, gap := append([]string{noRegionLabel}, b.labels()...), ""
	if slices.ContainsFunc(labels, func(label string) bool { return len(scan.Symbols(label)) > 1 }) {
		gap = " "
	}
	rows, cells := make([]string, b.Size), make([]string, b.Size)
	for r := range rows {
		for c := range cells {
			cells[c] = labels[b.Regions[r*b.Size+c]-NoRegion]
		}
		rows[r] = strings.Join(cells, gap)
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
	drawn := Board{Size: b.Size, Marks: make([]Mark, b.Size*b.Size)}
	for _, cell := range answer {
		if cell >= 0 && cell < len(drawn.Marks) {
			drawn.Marks[cell] = Queen
		}
	}
	return drawn.markRows()
}
