package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/fpuzzles"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/keys"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

var schema = scan.Schema{
	Keys: map[string]string{
		"grid": "grid", "puzzle": "grid", "board": "grid", "givens": "grid", "sudoku": "grid",
		"regions": "regions", "cages": "cages", "rules": "rules", "box": "box", "size": "size",
	},
	Needs:        []string{"grid", "regions", "cages"},
	KeepsOthers:  true,
	CheckWrapper: keys.CheckWrapper,
}

func (rd *reader) json(v scan.JSON, title string) {
	rd.Walk(v, title, schema, func(o scan.Object) error {
		p, err := rd.object(o)
		if err == nil {
			p.Name = rd.Name(cmp.Or(o.Title, p.Name), o.Line)
			rd.hold(p, o.Line)
			if !isClassic(p) || !o.Values["rules"].Missing() || fpuzzles.IsGrid(o.Values["grid"]) {
				rd.complete = p
			}
		}
		return err
	})
}

func (rd *reader) object(o scan.Object) (*rules.Puzzle, error) {
	values, read, others := o.Values, rd.plainObject, o.Others
	switch {
	case values["grid"].Missing():
		return nil, errors.New(`the JSON has no "grid"`)
	case fpuzzles.IsGrid(values["grid"]):
		read = func(o scan.Object) (*rules.Puzzle, error) { return fpuzzles.Read(o, rd.Notef) }
		others = nil // it knows its keys, and takes any other for words
	}
	p, err := read(o)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(values["size"].CheckSize(p.Size), readBox(p, values["box"]), readRegions(p, values["regions"]),
		readCages(p, values["cages"]), readRules(p, values["rules"]))
	if err := cmp.Or(err, p.Validate()); err != nil {
		return nil, err
	}
	keepNamedRules(p, others)
	fpuzzles.DropUnderstood(p)
	if unread := fpuzzles.Unread(p.Remarks); unread != nil && !p.Remarks.Decoration {
		rd.Notef(o.Line, "not read: %s", strings.Join(unread, ", "))
	}
	if err := p.CheckSolution(); err != nil {
		rd.Notef(o.Line, "%v", err)
	}
	return p, nil
}

// plainObject reads a grid of digits, and judges the keys that the schema lacks.
func (rd *reader) plainObject(o scan.Object) (*rules.Puzzle, error) {
	rows, err := o.Values["grid"].Square("the grid", rules.MaxSize, digitCells.Rows)
	if err != nil {
		return nil, err
	}
	p := &rules.Puzzle{Size: len(rows)}
	p.Givens, err = rd.digits(rows)
	if err != nil {
		return nil, err
	}
	for _, member := range o.Others {
		if err := rd.otherKey(p, member.Key, member.JSON); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (rd *reader) otherKey(p *rules.Puzzle, key string, v scan.JSON) error {
	switch {
	case key == "f-puzzles" && v.IsObject():
		return fpuzzles.ReadExtras(p, v)
	case key == "decoration" && v.Decode(&p.Remarks.Decoration) == nil:
	case (key == "ruleset" || key == "solution" || !keys.MayBeRule(key, v)) && keys.ReadRemark(p, key, v):
	case scan.IsDescriptive(key) && (key != "clues" || !slices.ContainsFunc(v.Items(1), keys.NamesRule)):
		if !v.IsObject() {
			break
		}
		for key, member := range v.Members() {
			keys.ReadRemark(p, key, member)
		}
		return keys.CheckNoStrayRule(v)
	case keys.MayBeRule(key, v):
		return scan.At(v.Line, `unknown key %.40q, which may be a rule: put rules in the list "rules", or else remove it`, key)
	default:
		rd.Notef(v.Line, "skipped the unknown key %.40q", key)
	}
	return nil
}

func readBox(p *rules.Puzzle, v scan.JSON) error {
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

func readRegions(p *rules.Puzzle, v scan.JSON) error {
	if v.Missing() || v.IsList() && len(v.Items(1)) == 0 {
		return nil
	}
	rows, err := v.Square("the region map", rules.MaxSize, func(line scan.Line) []scan.Row {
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

func readCages(p *rules.Puzzle, v scan.JSON) error {
	if !v.Missing() && !v.IsList() {
		return scan.At(v.Line, "the cages must be a list")
	}
	for i, item := range v.Items(len(p.Givens) + 1) {
		cage := rules.Cage(0, nil)
		for key, member := range item.Members() {
			var err error
			switch {
			case member.Missing():
			case key == "sum":
				cage.Values[0], err = member.Int("a cage's sum")
			case key == "cells":
				cage.Cells, err = readCells(p, member, fmt.Sprint("cage ", i+1))
			default: // it may be the sum by another name
				err = scan.At(item.Line, `cage %d must have only the keys "sum" and "cells", not %.40q`, i+1, key)
			}
			if err != nil {
				return err
			}
		}
		p.Add(cage)
	}
	return nil
}

// readCells reads a list of cells, each as [1, 2] or "r1c2".
func readCells(p *rules.Puzzle, v scan.JSON, owner string) ([]int, error) {
	if !v.IsList() {
		return nil, scan.At(v.Line, "the cells of %s must be a list", owner)
	}
	var cells []int
	for _, item := range v.Items(rules.MaxClueCells + 1) {
		row, col, err := fpuzzles.ParseSquare(item.Text())
		row, col = row+1, col+1
		if err != nil {
			row, col, err = item.Pair("a cell of " + owner)
		}
		if err != nil {
			return nil, err
		}
		if min(row, col) < 1 || max(row, col) > p.Size {
			return nil, scan.At(item.Line, "%s has the cell [%d, %d], but rows and columns count from 1 to %d", owner, row, col, p.Size)
		}
		cells = append(cells, (row-1)*p.Size+col-1)
	}
	return cells, nil
}

// readRules reads names of rules of the whole grid, objects for clues, and rules in words.
func readRules(p *rules.Puzzle, v scan.JSON) error {
	for _, item := range v.OneOrMany(rules.MaxClues + 1) {
		var clues []rules.Clue
		switch {
		case item.IsObject():
			c, err := readClue(p, item)
			if err != nil {
				return err
			}
			clues = append(clues, c)
		case rules.Find(item.Text()) != nil:
			clues = append(clues, rules.Clue{Rule: item.Text()})
		default:
			names := strings.Fields(strings.ReplaceAll(item.Text(), ",", " "))
			if !item.IsList() && isSentence(names) {
				keys.AddWords(p, item.Text())
				continue
			}
			for _, name := range slices.DeleteFunc(names, scan.MeansNoRule) {
				clues = append(clues, rules.Clue{Rule: name})
			}
		}
		for _, c := range clues {
			if rules.Find(c.Rule) == nil {
				return scan.At(item.Line, "%w", rules.Unknown(c.Rule))
			}
			p.Add(c)
		}
	}
	return nil
}

// isSentence tells prose from a list of rules, of which one may be mistyped.
func isSentence(words []string) bool {
	return len(words) > 2 && 2*scan.CountFunc(words, func(word string) bool { return rules.Find(word) == nil }) > len(words)
}

func readClue(p *rules.Puzzle, v scan.JSON) (c rules.Clue, err error) {
	for key, member := range v.Members() {
		switch {
		case member.Missing():
		case key == "rule":
			c.Rule = member.Text()
		case key == "cells":
			c.Cells, err = readCells(p, member, "a clue")
		case key == "value" || key == "values":
			for _, item := range member.OneOrMany(rules.MaxClueCells + 1) {
				value, bad := item.Int("a clue's value")
				c.Values, err = append(c.Values, value), cmp.Or(err, bad)
			}
		default:
			err = scan.At(member.Line, `a clue must have only the keys "rule", "cells" and "value" or "values", not %.40q`, key)
		}
		if err != nil {
			return c, err
		}
	}
	// A clue that stands outside the grid needs only its first two cells.
	if r := rules.Find(c.Rule); r != nil && (r.Shape == rules.RowOrColumn || r.Shape == rules.Slant) && len(c.Cells) == 2 {
		down, over := rules.Heading(p.Size, c.Cells)
		c.Cells = rules.Ray(p.Size, c.Cells[0]/p.Size, c.Cells[0]%p.Size, down, over)
	}
	return c, nil
}
