package spec

import "slices"

// A Strength is how much propagation a model asks of an [AllDifferent].
type Strength uint8

// The strengths.
const (
	SinglesStrength Strength = iota
	BoundsStrength
	DomainStrength
)

// AllDifferent has any variables.
type AllDifferent struct{ Strength Strength }

// Holds implements [Spec].
func (AllDifferent) Holds(values []int) bool { return distinct(slices.Clone(values)) }

// AllDifferentExcept has any variables.
type AllDifferentExcept struct{ Exempt int }

// Holds implements [Spec].
func (a AllDifferentExcept) Holds(values []int) bool {
	return distinct(slices.DeleteFunc(slices.Clone(values), func(v int) bool { return v == a.Exempt }))
}

func distinct(scratch []int) bool {
	slices.Sort(scratch)
	return len(slices.Compact(scratch)) == len(scratch)
}

// Element has the index, then the result. Values may lie beyond any domain.
type Element struct {
	Values   []int
	ByBounds bool // only the bounds of the result matter, as they do for a cost
}

// Holds implements [Spec].
func (e Element) Holds(v []int) bool { return isAt(e.Values, v[0], v[1]) }

// ElementVar has the array's variables, the index, then the result.
type ElementVar struct{}

// Holds implements [Spec].
func (ElementVar) Holds(v []int) bool {
	l := LookupOf(v)
	return isAt(l.Array, l.Index, l.Result)
}

func isAt(array []int, index, value int) bool {
	return index >= 0 && index < len(array) && array[index] == value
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

// Cardinality has the counted variables, then a count for each value.
// A value may be listed twice.
type Cardinality struct{ Values []int }

// Holds implements [Spec].
func (c Cardinality) Holds(v []int) bool {
	scope := CountsOf(c, v)
	for i, value := range c.Values {
		count := 0
		for _, taken := range scope.Counted {
			if taken == value {
				count++
			}
		}
		if count != scope.Counts[i] {
			return false
		}
	}
	return true
}

// Inverse has a permutation, then its inverse.
type Inverse struct{}

// Holds implements [Spec].
func (Inverse) Holds(v []int) bool {
	lists := HalvesOf(v)
	for i, j := range lists.First {
		if !isAt(lists.Second, j, i) {
			return false
		}
	}
	return true
}

// Lex has the earlier list, then the later one, which is as long.
type Lex struct{ Strict bool }

// Holds implements [Spec].
func (l Lex) Holds(v []int) bool {
	lists := HalvesOf(v)
	order := slices.Compare(lists.First, lists.Second)
	return order < 0 || order == 0 && !l.Strict
}

// Circuit has each node's successor. If Optional, a node that is its own
// successor is left out.
type Circuit struct{ Optional bool }

// Holds implements [Spec].
func (c Circuit) Holds(next []int) bool {
	members, start := 0, 0
	for i, j := range next {
		if j < 0 || j >= len(next) {
			return false
		}
		if j != i || !c.Optional {
			members, start = members+1, i
		}
	}
	for steps, node := 1, start; steps <= members; steps++ {
		node = next[node]
		if (node == start) != (steps == members) {
			return false
		}
	}
	return true
}
