package nqueens

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/chess"
	"github.com/whittle/whittle/problems/internal/scan"
)

// Write writes the plain form, which [Read] reads back: a "# name" line if
// there is a name, the rows, and a blank line. One line of JSON stands for the
// rows of a board larger than [MaxDrawnSize], or with rules or a queen on a blocked square.
// It holds the name too, if that could be taken for a rule.
func Write(w io.Writer, b *Board) error {
	if err := b.Validate(); err != nil {
		return err
	}
	rows, title, name := b.draw(), b.Name, ""
	if scan.RulesIn(title, chess.Named) != nil {
		title, name = "", title
	}
	if rows == nil || name != "" || len(b.Rules) > 0 || slices.ContainsFunc(b.Blocked, func(s Square) bool { return rows[s.Row][s.Col] == 'Q' }) {
		text, _ := json.Marshal(b.document(name)) // it holds only strings and integers
		rows = []string{string(text)}
	}
	_, err := io.WriteString(w, scan.Heading("#", title)+strings.Join(rows, "\n")+"\n\n")
	return err
}

// MarshalJSON returns the object that [Read] reads, in which rows and columns count from 1.
func (b *Board) MarshalJSON() ([]byte, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	return json.Marshal(b.document(b.Name))
}

// UnmarshalJSON reads one board, as [Read] does.
func (b *Board) UnmarshalJSON(data []byte) error { return scan.Unmarshal(data, b, Read) }

type document struct {
	Name    string   `json:"name,omitempty"`
	Size    int      `json:"size"`
	Placed  [][2]int `json:"placed,omitempty"`
	Blocked [][2]int `json:"blocked,omitempty"`
	Rules   []string `json:"rules,omitempty"`
}

func (b *Board) document(name string) document {
	pairs := func(squares []Square) (list [][2]int) {
		for _, s := range squares {
			list = append(list, [2]int{s.Row + 1, s.Col + 1})
		}
		return list
	}
	return document{name, b.Size, pairs(b.Placed), pairs(b.Blocked), b.Rules}
}

// Rows draws an answer as rows of "Q" and ".". That takes Size² bytes, so it
// returns nil for a board larger than [MaxDrawnSize].
func (b *Board) Rows(answer []Square) []string {
	return (&Board{Size: b.Size, Placed: answer}).draw()
}

func (b *Board) draw() []string {
	if b.Size < MinSize || b.Size > MaxDrawnSize {
		return nil
	}
	cells := slices.Repeat([]byte{'.'}, b.Size*b.Size)
	mark := func(squares []Square, symbol byte) {
		for _, s := range squares {
			if s.within(b.Size) {
				cells[s.Row*b.Size+s.Col] = symbol
			}
		}
	}
	mark(b.Blocked, 'x')
	mark(b.Placed, 'Q')
	rows := make([]string, b.Size)
	for i := range rows {
		rows[i] = string(cells[i*b.Size:][:b.Size])
	}
	return rows
}
