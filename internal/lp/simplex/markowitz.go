package simplex

import (
	"math"

	"github.com/whittle/whittle/internal/base/cancel"
)

// Gaussian elimination that keeps the factors sparse (Markowitz; Suhl and Suhl). Slacks,
// and then columns and rows with one entry, are pivots that cost nothing; most bases
// have little else. Otherwise the pivot is the entry, in a few of the shortest columns,
// whose row and column have the least product of lengths, unless it is small for its column.
// The cost is that of the entries that it changes.
type elimination struct {
	*factors
	basic   []*variable // by column; nil once it is eliminated
	columns [][]Entry   // what is left of each
	above   [][]Entry   // by column: its entries in the rows that have pivots
	rows    [][]int32   // their columns, eliminated ones too
	lengths []int32     // by row: its entries that are left
	where   []int32     // by row: its place in the column that is being changed, plus one

	// These may also list what has changed since.
	byLength [][]int32 // columns
	shortest int       // no column is shorter
	lonely   []int32   // rows with one entry
}

const (
	pivotThreshold = 0.1 // of the largest entry in its column
	columnsTried   = 4
)

// factorise finds the factors afresh, and gives each basic variable its place. Slacks replace
// any columns that depend on the others. If it is stopped, it reports false and leaves the basis as it is.
func (s *Problem) factorise() bool {
	e := &s.elimination
	e.load(s.rows, s.basis)
	basis := make([]*variable, len(s.rows))
	for i, r := range s.rows {
		if r.slack.isBasic() {
			basis[i] = r.slack
		}
	}
	for row, column := e.choose(); column >= 0; row, column = e.choose() {
		if cancel.Stopped(s.stop) {
			return false
		}
		basis[row] = e.basic[column]
		e.eliminate(row, column)
	}
	for _, v := range s.basis {
		v.place = nonbasic
	}
	for i := range basis {
		if basis[i] == nil {
			basis[i] = s.rows[i].slack
			e.pushSlack(int32(i))
		}
		basis[i].place = int32(i)
	}
	s.basis = basis
	return true
}

func (e *elimination) pushSlack(row int32) {
	e.lower.push(row, 1, nil)
	e.upper.push(row, 1, nil)
}

func (e *elimination) load(rows []row, basis []*variable) {
	n := len(rows)
	e.reset(n)
	e.basic, e.lonely, e.shortest = e.basic[:0], e.lonely[:0], 0
	for _, v := range basis {
		if v.isSlack {
			e.pushSlack(v.entries[0].At)
		} else {
			e.basic = append(e.basic, v)
		}
	}
	e.columns, e.above, e.byLength = emptied(e.columns, len(e.basic)), emptied(e.above, len(e.basic)), emptied(e.byLength, len(e.basic)+1)
	e.rows, e.lengths, e.where = emptied(e.rows, n), zeroed(e.lengths, n), zeroed(e.where, n)
	for j, v := range e.basic {
		for _, entry := range v.entries {
			if rows[entry.At].slack.isBasic() {
				e.above[j] = append(e.above[j], entry)
			} else {
				e.insert(int32(j), entry)
			}
		}
		e.list(int32(j))
		e.meter.Read(len(v.entries))
	}
	for i, length := range e.lengths {
		if length == 1 {
			e.lonely = append(e.lonely, int32(i))
		}
	}
	e.meter.Change(n)
}

func (e *elimination) insert(column int32, entry Entry) {
	e.columns[column], e.rows[entry.At] = append(e.columns[column], entry), append(e.rows[entry.At], column)
	e.lengths[entry.At]++
}

func (e *elimination) list(column int32) {
	length := len(e.columns[column])
	e.byLength[length], e.shortest = append(e.byLength[length], column), min(e.shortest, length)
}

// A choice is a pivot, with the most entries that it can add.
type choice struct {
	row, column int32
	fill        int
}

// choose returns a column of -1 if no pivot is left.
func (e *elimination) choose() (row, column int32) {
	best := choice{column: -1, fill: math.MaxInt}
	for len(e.lonely) > 0 && best.fill > 0 {
		last := len(e.lonely) - 1
		for _, j := range e.rows[e.lonely[last]] {
			if e.basic[j] != nil && e.lengths[e.lonely[last]] == 1 {
				e.consider(j, &best)
			}
		}
		e.lonely = e.lonely[:last]
	}
	for length, tried := e.shortest, 0; length < len(e.byLength) && tried < columnsTried && best.fill > 0; length++ {
		listed := e.byLength[length]
		for k := len(listed) - 1; k >= 0 && tried < columnsTried && best.fill > 0; k-- {
			if j := listed[k]; e.basic[j] != nil && len(e.columns[j]) == length && e.consider(j, &best) {
				tried++
			} else {
				listed[k], listed = listed[len(listed)-1], listed[:len(listed)-1]
			}
		}
		e.byLength[length] = listed
		if tried == 0 {
			e.shortest = length
		}
		e.meter.Step(1)
	}
	return best.row, best.column
}

// consider improves a choice by a column's entries. It reports false if all are as good as 0.
func (e *elimination) consider(column int32, best *choice) bool {
	entries, largest := e.columns[column], 0.0
	for _, entry := range entries {
		largest = max(largest, math.Abs(entry.Value))
	}
	e.meter.Read(len(entries))
	if largest < leastPivot {
		return false
	}
	for _, entry := range entries {
		fill := int(e.lengths[entry.At]-1) * (len(entries) - 1)
		if fill < best.fill && math.Abs(entry.Value) >= pivotThreshold*largest {
			*best = choice{entry.At, column, fill}
		}
	}
	return true
}

func (e *elimination) eliminate(row, column int32) {
	pivot := take(&e.columns[column], row)
	below := e.columns[column]
	for k, entry := range below {
		below[k].Value /= pivot
		e.lengths[entry.At]--
		if e.lengths[entry.At] == 1 {
			e.lonely = append(e.lonely, entry.At)
		}
	}
	e.basic[column], e.lengths[row] = nil, 0
	e.lower.push(row, 1, below)
	e.upper.push(row, pivot, e.above[column])
	for _, j := range e.rows[row] {
		if e.basic[j] == nil {
			continue
		}
		x := take(&e.columns[j], row)
		if math.Abs(x) > negligible {
			e.above[j] = append(e.above[j], Entry{row, x})
			e.subtract(j, x, below)
		}
		e.list(j)
		e.meter.Change(1)
		e.meter.Step(len(e.columns[j]))
	}
}

// subtract takes a multiple of some entries from a column.
func (e *elimination) subtract(column int32, times float64, entries []Entry) {
	if len(entries) == 0 {
		return
	}
	for k, entry := range e.columns[column] {
		e.where[entry.At] = int32(k + 1)
	}
	for _, entry := range entries {
		if k := e.where[entry.At]; k > 0 {
			e.columns[column][k-1].Value -= times * entry.Value
		} else {
			e.insert(column, Entry{entry.At, -times * entry.Value})
		}
	}
	for _, entry := range e.columns[column] {
		e.where[entry.At] = 0
	}
	e.meter.Step(2*len(e.columns[column]) + len(entries))
}
