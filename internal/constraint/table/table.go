package table

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Compact-table (Demeulenaere and others). A reversible bit set marks the rows
// that are still possible. Removed values clear their rows, a word at a time,
// and a value goes when none of its rows is left. Each value keeps only the
// words in which it has rows, so memory is linear in the table. A removal is
// explained, on demand, by what ruled out each of the value's rows first. A table of two
// columns is clauses instead (Gent's support encoding).

type compactTable struct {
	columns []tableColumn
	values  []tableValue
	cells   []int32    // by row, then column: a position in values
	live    store.Cell // the first word of the rows left
	kept    []uint64   // scratch
	clock   int64      // counts the reasons
}

type tableColumn struct {
	x       store.Side
	losses  store.Cell // x's, when they were last read
	values  []int32    // the first `size` have not been seen to go
	size    store.Cell
	takenAt int64 // the last reason that cited the value which the variable took
}

type tableValue struct {
	is        store.Lit
	rows      []rowWord
	residue   int32       // the position in rows of the last support found
	reason    []store.Lit // for its removal
	explained bool
	// In the reason being made:
	readAt int64
	goneAt int32 // the position on the trail
	cited  bool
}

type rowWord struct {
	index store.Cell
	bits  uint64
}

// maxExplainedWords bounds the work of a precise reason. Beyond it the whole scope is the reason.
const maxExplainedWords = 256

type tableKind spec.Table

func (k tableKind) Post(g engine.Posting, vars []store.View) {
	d, all := g.Domains, k.Rows
	rows := possibleRows(d, vars, all)
	d.Change(len(all) * len(vars))
	if len(rows) == 0 {
		g.Require()
		return
	}
	if !affordTable(d, vars, int64(len(rows))) {
		g.Add(&rowScan{vars, all, make([]int64, len(vars)), make([]int64, len(vars))}, engine.OnDomain, engine.Costly)
		return
	}
	p := &compactTable{cells: make([]int32, len(rows)*len(vars)), kept: make([]uint64, (len(rows)+63)/64)}
	for column, x := range vars {
		if g.Stopping() {
			return
		}
		positions := map[int64]int32{}
		for _, row := range rows {
			positions[int64(row[column])] = 0
		}
		used, own := slices.Sorted(maps.Keys(positions)), []int32(nil)
		g.Restrict(x, used)
		for _, v := range used {
			positions[v], own = int32(len(p.values)), append(own, int32(len(p.values)))
			p.values = append(p.values, tableValue{is: d.Equals(x, v)})
		}
		p.columns = append(p.columns, tableColumn{x: x.Side, values: own})
		for i, row := range rows {
			p.cells[i*len(vars)+column] = positions[int64(row[column])]
		}
	}
	switch len(vars) {
	case 0, 1:
	case 2:
		supportClauses(g, p)
	default:
		p.index(d, len(rows))
		g.Add(p, engine.OnDomain, engine.Cheap)
	}
}

// affordTable pays for a table's cells and values. Its Booleans are paid for as they are made.
func affordTable(d *store.Domains, vars []store.View, rows int64) bool {
	const cellBytes, valueBytes = 24, 100
	var size store.Bytes
	for _, x := range vars {
		size += rows*cellBytes + min(d.Size(x.Side), rows)*valueBytes
	}
	return d.Affords(size+d.Unencoded(vars, rows)*store.BoolBytes, 1) && d.Spend(size, 1)
}

// possibleRows drops the rows that the domains rule out, or that give one variable two values.
func possibleRows(d *store.Domains, vars []store.View, rows [][]int) (possible [][]int) {
	first := make([]int, len(vars)) // the first column with the same variable
	columns := map[store.Var]int{}
	for i, x := range vars {
		if _, seen := columns[x.Side.Var()]; !seen {
			columns[x.Side.Var()] = i
		}
		first[i] = columns[x.Side.Var()]
	}
	behind := func(x store.View, v int) int64 { return (int64(v) - int64(x.Offset)) * x.Side.Sign() }
	isImpossible := func(row []int) bool {
		for i, x := range vars {
			if !d.Contains(x, int64(row[i])) || behind(x, row[i]) != behind(vars[first[i]], row[first[i]]) {
				return true
			}
		}
		return false
	}
	for _, row := range rows {
		if !isImpossible(row) {
			possible = append(possible, row)
		}
	}
	return possible
}

func supportClauses(g engine.Posting, p *compactTable) {
	partners := make([][]store.Lit, len(p.values))
	for i, v := range p.cells {
		partners[v] = append(partners[v], p.values[p.cells[i^1]].is)
	}
	for column, own := range p.columns {
		for _, v := range own.values {
			if len(partners[v]) < len(p.columns[1-column].values) {
				g.Require(append(partners[v], p.values[v].is.Not())...)
			}
		}
	}
}

// index makes the bit sets.
func (p *compactTable) index(d *store.Domains, rows int) {
	for i := range p.columns {
		p.columns[i].size, p.columns[i].losses = d.NewCell(int64(len(p.columns[i].values))), d.NewCell(math.MinInt64)
	}
	p.live = store.Cell(len(d.Cells))
	for left := rows; left > 0; left -= 64 {
		d.NewCell(int64(uint64(1)<<min(left, 64) - 1))
	}
	for i, position := range p.cells {
		v, row := &p.values[position], i/len(p.columns)
		if word := p.live + store.Cell(row/64); len(v.rows) == 0 || v.rows[len(v.rows)-1].index != word {
			v.rows = append(v.rows, rowWord{index: word})
		}
		v.rows[len(v.rows)-1].bits |= 1 << (row % 64)
	}
}

func (p *compactTable) Propagate(s *engine.Context) bool {
	d, changed, only := s.Domains, 0, -1
	for i := range p.columns {
		if p.update(d, &p.columns[i]) {
			changed, only = changed+1, i
		}
	}
	for i := range p.columns {
		if changed > 0 && (changed > 1 || i != only) && !p.filter(s, &p.columns[i]) {
			return false
		}
	}
	return true
}

// update clears the rows of the values that a column has lost, and reports whether there were any.
func (p *compactTable) update(d *store.Domains, column *tableColumn) bool {
	losses := d.Losses(column.x)
	if losses == d.Cells[column.losses] {
		return false
	}
	d.SetCell(column.losses, losses)
	before := int(d.Cells[column.size])
	d.Read(before)
	left := column.values[:before]
	for i := before - 1; i >= 0; i-- {
		if last := len(left) - 1; d.IsFalse(p.values[left[i]].is) {
			column.swap(i, last)
			left = left[:last]
		}
	}
	gone := column.values[len(left):before]
	if len(gone) == 0 {
		return false
	}
	d.SetCell(column.size, int64(len(left)))
	if len(gone) <= len(left) {
		for _, v := range gone {
			for _, word := range p.values[v].rows {
				keepRows(d, word.index, ^word.bits)
			}
		}
		return true
	}
	clear(p.kept)
	for _, v := range left {
		for _, word := range p.values[v].rows {
			p.kept[word.index-p.live] |= word.bits
		}
	}
	for i, kept := range p.kept {
		keepRows(d, p.live+store.Cell(i), kept)
	}
	return true
}

func keepRows(d *store.Domains, word store.Cell, kept uint64) {
	if now := d.Cells[word] & int64(kept); now != d.Cells[word] {
		d.SetCell(word, now)
	}
}

// filter removes the values of a column that have no row left.
func (p *compactTable) filter(s *engine.Context, column *tableColumn) bool {
	d := s.Domains
	size := int(d.Cells[column.size])
	d.Read(size)
	for i := size - 1; i >= 0; i-- {
		position := column.values[i]
		v := &p.values[position]
		if v.supported(d) || s.Stopping() {
			continue
		}
		v.explained = false
		if len(v.rows) > maxExplainedWords {
			s.Set(v.is.Not(), engine.Reason{})
		}
		if !s.SetNoted(v.is.Not(), position) {
			return false
		}
		size--
		column.swap(i, size)
	}
	s.SetInt(column.size, int64(size))
	return true
}

func (v *tableValue) supported(d *store.Domains) bool {
	if word := v.rows[v.residue]; uint64(d.Cells[word.index])&word.bits != 0 {
		return true
	}
	for i, word := range v.rows {
		if uint64(d.Cells[word.index])&word.bits != 0 {
			v.residue = int32(i)
			return true
		}
	}
	return false
}

// Explain implements [engine.Explainer].
func (p *compactTable) Explain(d *store.Domains, value int32, position int, _ store.Lit, out []store.Lit) []store.Lit {
	v := &p.values[value]
	if v.explained {
		return append(out, v.reason...)
	}
	p.clock++
	v.reason, v.explained = v.reason[:0], true
	for _, word := range v.rows {
		d.Read(bits.OnesCount64(word.bits))
		for rest := word.bits; rest != 0; rest &= rest - 1 {
			if l, needed := p.ruleOut(d, int(word.index-p.live)*64+bits.TrailingZeros64(rest), position); needed {
				v.reason = append(v.reason, l)
			}
		}
	}
	return append(out, v.reason...)
}

// ruleOut returns the oldest literal against a row, unless one that is cited already rules it out.
func (p *compactTable) ruleOut(d *store.Domains, row, position int) (l store.Lit, needed bool) {
	var oldest *tableValue
	var column *tableColumn
	for i, at := range p.cells[row*len(p.columns):][:len(p.columns)] {
		cell, own := &p.values[at], &p.columns[i]
		if cell.readAt != p.clock {
			cell.readAt, cell.goneAt, cell.cited = p.clock, math.MaxInt32, false
			if d.IsFalse(cell.is) {
				cell.goneAt = int32(d.Cause(cell.is.Not()))
			}
		}
		switch {
		case int(cell.goneAt) >= position:
		case cell.cited || own.takenAt == p.clock:
			return l, false
		case oldest == nil || cell.goneAt < oldest.goneAt:
			oldest, column = cell, own
		}
	}
	if taken, ok := d.Displacer(int(oldest.goneAt)); ok {
		column.takenAt = p.clock
		return taken, true
	}
	oldest.cited = true
	return oldest.is.Not(), true
}

func (c *tableColumn) swap(i, j int) { c.values[i], c.values[j] = c.values[j], c.values[i] }
