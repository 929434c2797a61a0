package table

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A table in no memory of its own: each call reads every row, and keeps each
// variable within the least and greatest value of the rows that are left.
type rowScan struct {
	vars   []store.View
	rows   [][]int
	lo, hi []int64 // by column
}

func (p *rowScan) Propagate(s *engine.Context) bool {
	d, scope := s.Domains, engine.Reason{}
	for i := range p.vars {
		p.lo[i], p.hi[i] = math.MaxInt32+1, math.MinInt32
	}
rows:
	for _, row := range p.rows {
		for i, x := range p.vars {
			if !d.Contains(x, int64(row[i])) {
				continue rows
			}
		}
		for i, v := range row {
			p.lo[i], p.hi[i] = min(p.lo[i], int64(v)), max(p.hi[i], int64(v))
		}
	}
	for i, x := range p.vars {
		if !s.Set(d.AtLeast(x, p.lo[i]), scope) || !s.Set(d.AtMost(x, p.hi[i]), scope) {
			return false
		}
	}
	return true
}

// A lookup is a rowScan for an array of constants, whose rows are its indices and entries.
type lookup struct {
	values        []int
	index, result store.View
}

func (p *lookup) Propagate(s *engine.Context) bool {
	d, scope := s.Domains, engine.Reason{}
	first, last, lo, hi := int64(len(p.values)), int64(-1), int64(math.MaxInt32), int64(math.MinInt32)
	for i := range d.Within(p.index, 0, first-1) {
		if v := int64(p.values[i]); d.Contains(p.result, v) {
			first, last, lo, hi = min(first, i), i, min(lo, v), max(hi, v)
		}
	}
	return s.Set(d.AtLeast(p.index, first), scope) && s.Set(d.AtMost(p.index, last), scope) &&
		s.Set(d.AtLeast(p.result, lo), scope) && s.Set(d.AtMost(p.result, hi), scope)
}
