package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// The part of a board that is a graph, to be coloured or of a model's constraints.

// Beyond these, a graph no longer fits a large screen.
const (
	maxVertices = 50
	maxColors   = 16
	maxValues   = 50 // of a model's variable
	maxHubs     = draw.MaxArranged - maxVertices
)

type graph struct {
	Edges [][2]int `json:"edges,omitempty"`
	Names []string `json:"names,omitempty"`
	Text  string   `json:"text,omitempty"` // a model's, from which all else follows

	// The rest is only sent to the page.
	Spots   []draw.Spot `json:"spots,omitempty"` // of each vertex, and then each hub
	Hubs    []hub       `json:"hubs,omitempty"`
	Domains [][]string  `json:"domains,omitempty"` // a candidate's value is a place in one of these, from 1

	values [][]int // what those stand for
}

type hub struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Cells []int  `json:"cells"`
}

// setGraph takes the graph of a picture.
func (b *board) setGraph(picture *problem.Board, colors int) error {
	b.Size, b.Values, b.Names, b.Text = picture.Vertices, colors, picture.Names, picture.Source
	if picture.Domains != nil {
		if err := b.setDomains(picture); err != nil {
			return err
		}
	}
	if err := b.checkSize(); err != nil {
		return err
	}
	for _, e := range picture.Edges {
		b.Edges = append(b.Edges, [2]int{e.U, e.V})
	}
	for _, h := range picture.Hubs {
		b.Hubs = append(b.Hubs, hub{h.Brief(), strings.Join(h.Rules, "\n"), h.Cells})
	}
	b.Spots = draw.Arrange(b.Size+len(b.Hubs), picture.Links())
	return nil
}

func (b *board) setDomains(picture *problem.Board) error {
	switch {
	case b.Size > maxVertices:
		return fmt.Errorf("the page draws up to %d variables, not %d", maxVertices, b.Size)
	case len(picture.Hubs) > maxHubs:
		return fmt.Errorf("the page draws up to %d constraints on three or more variables, not %d", maxHubs, len(picture.Hubs))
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
