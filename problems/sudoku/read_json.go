package sudoku

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/whittle/whittle/problems/internal/scan"
)

var schema = scan.Schema{
	Keys: map[string]string{
		"grid": "grid", "puzzle": "grid", "board": "grid", "givens": "grid", "sudoku": "grid",
		"regions": "regions", "cages": "cages", "rules": "rules", "box": "box", "size": "size",
	},
	Needs: []string{"grid", "regions", "cages"},
	IsGrid: func(v scan.JSON) bool {
		if first := v.Items(1); len(first) == 1 && len(first[0].Items(MaxSize+1)) > MaxSize {
			return false // each item lists a whole puzzle's cells
		}
		return v.IsMatrix(func(text string, items int) bool { return isLongGrid(text) || isSmallGrid(text) && items != len(text) })
	},
}

func (rd *reader) json(v scan.JSON, title string) {
	rd.Walk(v, title, schema, func(o scan.Object) error {
		p, err := rd.object(o.Values)
		if err == nil {
			p.Name = rd.Name(o.Title, o.Line)
			rd.emit(p)
		}
		return err
	})
}

func (rd *reader) object(values map[string]scan.JSON) (*Puzzle, error) {
	if values["grid"].Missing() {
		return nil, errors.New(`the JSON has no "grid"`)
	}
	rows, err := jsonSquare(values["grid"], "the grid", func(line scan.Line) []scan.Row {
		if row, kind := splitRow(line, scan.Clean(line.Text)); kind == cells {
			return []scan.Row{row}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	p := &Puzzle{Size: len(rows)}
	if p.Givens, err = rd.digits(rows); err != nil {
		return nil, err
	}
	err = cmp.Or(values["size"].CheckSize(p.Size), p.readBox(values["box"]), p.readRegions(values["regions"]),
		p.readCages(values["cages"]), p.readRules(values["rules"]))
	return p, cmp.Or(err, p.Validate())
}

func jsonSquare(v scan.JSON, what string, split func(scan.Line) []scan.Row) ([]scan.Row, error) {
	rows, err := v.Rows(what, MaxSize, split)
	if err != nil {
		return nil, err
	}
	if len(rows) == 1 {
		return nil, scan.At(v.Line, "%s has %s, not a square number such as 81", what, scan.Count(len(rows[0].Cells), "cell"))
	}
	return rows, scan.CheckSquare(rows, MaxSize)
}

func (p *Puzzle) readBox(v scan.JSON) error {
	if v.Missing() {
		return nil
	}
	rows, cols, err := v.Pair("the box")
	if err == nil && int64(rows)*int64(cols) != int64(p.Size) {
		err = scan.At(v.Line, "a box of %d×%d does not have %d cells", rows, cols, p.Size)
	}
	p.BoxRows = rows
	return err
}

func (p *Puzzle) readRegions(v scan.JSON) error {
	if v.Missing() || v.IsList() && len(v.Items(1)) == 0 {
		return nil
	}
	rows, err := jsonSquare(v, "the region map", func(line scan.Line) []scan.Row {
		words := scan.Words(line.Text)
		if len(words) == p.Size && len(line.Text) < p.Size*p.Size {
			return []scan.Row{{Line: line, Cells: words}}
		}
		return []scan.Row{scan.Spell(line, words...)}
	})
	if err == nil {
		p.Regions, _, err = scan.Regions(rows)
	}
	return err
}

func (p *Puzzle) readCages(v scan.JSON) error {
	if !v.Missing() && !v.IsList() {
		return scan.At(v.Line, "the cages must be a list")
	}
	for i, item := range v.Items(len(p.Givens) + 1) {
		var cage Cage
		for key, member := range item.Members() {
			var err error
			switch {
			case member.Missing():
			case key == "sum":
				cage.Sum, err = member.Int("a cage's sum")
			case key == "cells":
				cage.Cells, err = p.readCells(member, i)
			default: // it may be the sum by another name
				err = scan.At(item.Line, `cage %d must have only the keys "sum" and "cells", not %.40q`, i+1, key)
			}
			if err != nil {
				return err
			}
		}
		p.Cages = append(p.Cages, cage)
	}
	return nil
}

func (p *Puzzle) readCells(v scan.JSON, cage int) ([]int, error) {
	var cells []int
	for _, item := range v.Items(len(p.Givens)) {
		row, col, err := item.Pair(fmt.Sprint("a cell of cage ", cage+1))
		if err != nil {
			return nil, err
		}
		if min(row, col) < 1 || max(row, col) > p.Size {
			return nil, scan.At(item.Line, "cage %d has the cell [%d, %d], but rows and columns count from 1 to %d", cage+1, row, col, p.Size)
		}
		cells = append(cells, (row-1)*p.Size+col-1)
	}
	return cells, nil
}

func (p *Puzzle) readRules(v scan.JSON) error {
	items := []scan.JSON{v}
	if v.IsList() {
		items = v.Items(-1)
	}
	for _, item := range items {
		var rules Rules
		if err := rules.UnmarshalText([]byte(item.Text())); err != nil {
			return scan.At(item.Line, "%w", err)
		}
		p.Rules |= rules
	}
	return nil
}
