package api

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whittle/whittle/cmd/whittle/internal/draw/lattice"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// The part of a board that is a graph, to be coloured or of a model's constraints.

// Beyond these, a board no longer fits a large screen.
const (
	maxVertices  = 50 // joined by lines, as are
	maxHubs      = 50
	maxColors    = 16
	maxVariables = 400
	maxValues    = 50 // of each
)

type graph struct {
	Edges [][2]int `json:"edges,omitempty"`
	Names []string `json:"names,omitempty"`
	Text  string   `json:"text,omitempty"` // a model's, from which all else follows

	// The rest is only sent to the page.
	Spots   []lattice.Spot `json:"spots,omitempty"` // of each vertex, and then each hub, if it can be drawn as a graph
	Hubs    []hub          `json:"hubs,omitempty"`
	Arrays  []array        `json:"arrays,omitempty"`
	Domains [][]string     `json:"domains,omitempty"` // a candidate's value is a place in one of these, from 1

	values [][]int // what those stand for
}

// An array is a [model.Array].
type array struct {
	Name  string     `json:"name"`
	First int        `json:"first"`
	Axes  [][]string `json:"axes"`
}

type hub struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Cells []int  `json:"cells"`
}

// setGraph takes the graph of a picture.
func (b *board) setGraph(picture *problem.Board, colors int) error {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), picture.Source) // the file may be UTF-16
	if err != nil {
		return err
	}
	b.Size, b.Values, b.Names, b.Text = picture.Vertices, colors, picture.Names, text
	for _, a := range picture.Arrays {
		b.Arrays = append(b.Arrays, array{a.Name, a.First, a.Axes})
	}
	if picture.Domains != nil {
		if err := b.setDomains(picture); err != nil {
			return err
		}
	}
	if err := b.checkSize(); err != nil {
		return err
	}
	if b.Arrays != nil || b.Size > maxVertices || len(picture.Hubs) > maxHubs {
		return nil
	}
	for _, e := range picture.Edges {
		b.Edges = append(b.Edges, [2]int{e.U, e.V})
	}
	for _, h := range picture.Hubs {
		b.Hubs = append(b.Hubs, hub{h.Brief(), strings.Join(h.Rules, "\n"), h.Cells})
	}
	b.Spots = lattice.Arrange(b.Size+len(b.Hubs), picture.Links())
	return nil
}

func (b *board) setDomains(picture *problem.Board) error {
	if b.Size < 1 || b.Size > maxVariables {
		return fmt.Errorf("the page draws 1 to %d variables, not %d", maxVariables, b.Size)
	}
	b.Values = 1
	for i, domain := range picture.Domains {
		if domain.Size() > maxValues {
			return fmt.Errorf("the page draws up to %d values for a variable, and %s has %d", maxValues, b.Names[i], domain.Size())
		}
		values, labels := slices.Collect(domain.All()), []string{}
		for _, value := range values {
			labels = append(labels, picture.Label(i, value))
		}
		b.values, b.Domains, b.Values = append(b.values, values), append(b.Domains, labels), max(b.Values, len(values))
	}
	return nil
}
