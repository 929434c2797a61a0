package spec

import (
	"slices"
	"sort"
)

// Element has the index, then the result. Values may lie beyond any domain.
type Element struct {
	Values   []int
	ByBounds bool // only the bounds of the result matter, as they do for a cost
}

// Holds implements [Spec].
func (e Element) Holds(v []int) bool { return gives(e, v) }

// Apply implements [Functional].
func (e Element) Apply(v []int) (int64, bool) { return entry(e.Values, v[0]) }

// ElementVar has the array's variables, the index, then the result.
type ElementVar struct{}

// Holds implements [Spec].
func (s ElementVar) Holds(v []int) bool { return gives(s, v) }

// Apply implements [Functional].
func (ElementVar) Apply(v []int) (int64, bool) { return entry(v[:len(v)-1], v[len(v)-1]) }

// Selects implements [Selecting].
func (ElementVar) Selects() {}

func entry(array []int, index int) (value int64, exists bool) {
	if index < 0 || index >= len(array) {
		return 0, false
	}
	return int64(array[index]), true
}

// Table has a variable for each column.
type Table struct {
	Rows [][]int // sorted, without repeats
}

// NewTable returns a table of copies of the rows.
func NewTable(rows [][]int) Table {
	cells, copies := slices.Concat(rows...), make([][]int, len(rows))
	for i, row := range rows {
		copies[i], cells = cells[:len(row):len(row)], cells[len(row):]
	}
	slices.SortFunc(copies, slices.Compare)
	return Table{slices.CompactFunc(copies, slices.Equal)}
}

// Holds implements [Spec].
func (t Table) Holds(values []int) bool {
	_, found := slices.BinarySearchFunc(t.Rows, values, slices.Compare)
	return found
}

// Begin implements [Sequential]. The state is the stretch of rows that begin with the values so far.
func (t Table) Begin() int64 { return int64(len(t.Rows)) }

// Read implements [Sequential].
func (t Table) Read(stretch int64, position, value int) (int64, bool) {
	from := stretch >> 32
	rows := t.Rows[from:int32(stretch)]
	first := sort.Search(len(rows), func(i int) bool { return rows[i][position] >= value })
	end := sort.Search(len(rows), func(i int) bool { return rows[i][position] > value })
	return (from+int64(first))<<32 | (from + int64(end)), first < end
}

// Accepts implements [Sequential].
func (t Table) Accepts(int64) bool { return len(t.Rows) > 0 }

// A Step is a state of a [Regular] and a value read in it.
type Step struct{ From, Value int }

// Regular has the variables that are read, in order.
type Regular struct {
	Start     int
	Accepting []int
	Next      map[Step]int
}

// Holds implements [Spec].
func (r Regular) Holds(values []int) bool {
	state := r.Start
	for _, v := range values {
		var ok bool
		state, ok = r.Next[Step{state, v}]
		if !ok {
			return false
		}
	}
	return slices.Contains(r.Accepting, state)
}

// Begin implements [Sequential].
func (r Regular) Begin() int64 { return int64(r.Start) }

// Read implements [Sequential].
func (r Regular) Read(state int64, _, value int) (int64, bool) {
	next, ok := r.Next[Step{int(state), value}]
	return int64(next), ok
}

// Accepts implements [Sequential].
func (r Regular) Accepts(state int64) bool { return slices.Contains(r.Accepting, int(state)) }
