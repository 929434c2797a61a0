package formats

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/fpuzzles"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Write writes any name, and then the rows or a line of JSON.
func Write(w io.Writer, p *rules.Puzzle) error {
	if err := p.Validate(); err != nil {
		return err
	}
	heading, body := scan.Heading("#", p.Name), strings.Join(Rows(p, p.Givens), "\n")
	if isKeyed := scan.IsKeyed(p.Name, ruleNamed); isKeyed || !isClassic(p) || scan.RulesIn(p.Name, ruleNamed) != nil {
		doc := documentOf(p, "")
		if isKeyed {
			heading, doc.Name = "", p.Name
		}
		if isClassic(p) {
			doc.Rules = []clueDocument{} // or its name would be read as one
		}
		text, _ := json.Marshal(doc) // its extras are valid
		body = string(text)
	}
	_, err := io.WriteString(w, heading+body+"\n\n")
	return err
}

func isClassic(p *rules.Puzzle) bool {
	return len(p.Regions)+len(p.Clues) == 0 && fpuzzles.Unread(p.Remarks) == nil && (p.BoxRows == 0 || p.BoxRows == rules.SquarestDivisor(p.Size))
}

// Rows draws the givens or an answer.
func Rows(p *rules.Puzzle, digits []int) []string {
	if len(digits) != p.Size*p.Size || slices.ContainsFunc(digits, func(d int) bool { return d < 0 || d > p.Size }) {
		return nil
	}
	var rows []string
	for row := range slices.Chunk(digits, max(p.Size, 1)) {
		var text []byte
		for i, digit := range row {
			switch {
			case p.Size <= 9 && digit == 0:
				text = append(text, '.')
			case p.Size <= 9:
				text = append(text, byte('0'+digit))
			case digit == 0:
				text = append(text, " ."...)
			default:
				text = fmt.Appendf(text, "%2d", digit)
			}
			if p.Size > 9 && i < len(row)-1 {
				text = append(text, ' ')
			}
		}
		rows = append(rows, string(text))
	}
	return rows
}

// Line returns the cells of a classic puzzle, and JSON for a variant.
func Line(p *rules.Puzzle) string {
	switch {
	case p.Validate() != nil:
		return ""
	case !isClassic(p):
		text, _ := json.Marshal(documentOf(p, "")) // its extras are valid
		return string(text)
	case p.Size <= 9:
		return strings.Join(Rows(p, p.Givens), "")
	}
	return strings.Join(strings.Fields(strings.Join(Rows(p, p.Givens), " ")), " ")
}

// JSON returns the object that [Read] reads, in which rows, columns and regions count from 1.
func JSON(p *rules.Puzzle) ([]byte, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return json.Marshal(documentOf(p, p.Name))
}

type document struct {
	Name    string         `json:"name,omitempty"`
	Grid    [][]int        `json:"grid"`
	Box     []int          `json:"box,omitempty"`
	Regions [][]int        `json:"regions,omitempty"`
	Cages   []cageDocument `json:"cages,omitempty"`
	Rules   []clueDocument `json:"rules,omitzero"`

	Words      string                     `json:"ruleset,omitempty"`
	Extras     map[string]json.RawMessage `json:"f-puzzles,omitempty"`
	Decoration bool                       `json:"decoration,omitempty"`
	Solution   [][]int                    `json:"solution,omitempty"`
}

type clueDocument struct {
	Rule   string   `json:"rule"`
	Cells  [][2]int `json:"cells,omitempty"`
	Value  *int     `json:"value,omitempty"`
	Values []int    `json:"values,omitempty"`
}

// MarshalJSON writes a rule of the whole grid as its name.
func (c clueDocument) MarshalJSON() ([]byte, error) {
	if len(c.Cells)+len(c.Values) == 0 && c.Value == nil {
		return json.Marshal(c.Rule)
	}
	type plain clueDocument
	return json.Marshal(plain(c))
}

type cageDocument struct {
	Sum   int      `json:"sum,omitempty"`
	Cells [][2]int `json:"cells"`
}

func documentOf(p *rules.Puzzle, name string) document {
	regions := slices.Clone(p.Regions)
	for cell := range regions {
		regions[cell]++
	}
	size := max(p.Size, 1)
	doc := document{
		Name:    name,
		Grid:    slices.Collect(slices.Chunk(p.Givens, size)),
		Regions: slices.Collect(slices.Chunk(regions, size)),

		Words: p.Remarks.Words, Extras: p.Remarks.Extras, Decoration: p.Remarks.Decoration && fpuzzles.Unread(p.Remarks) != nil,
		Solution: slices.Collect(slices.Chunk(p.Remarks.Solution, size)),
	}
	if rows, cols := p.Box(); rows != 0 && rows != rules.SquarestDivisor(size) {
		doc.Box = []int{rows, cols}
	}
	squares := func(cells []int) (squares [][2]int) {
		for _, cell := range cells {
			squares = append(squares, [2]int{cell/size + 1, cell%size + 1})
		}
		return squares
	}
	for _, c := range p.Clues {
		s := p.Site(c)
		clue := clueDocument{Rule: s.Rule, Cells: squares(s.Cells)}
		switch value, stated := rules.StatedValue(s); {
		case s.Rule == "cage":
			doc.Cages = append(doc.Cages, cageDocument{value, clue.Cells})
			continue
		case stated:
			clue.Value = &value
		case rules.Find(s.Rule).Values != rules.OneValue:
			clue.Values = s.Values
		}
		doc.Rules = append(doc.Rules, clue)
	}
	return doc
}
