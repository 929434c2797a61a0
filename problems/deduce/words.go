package deduce

// This file names things for a person: cells, candidates, units and lists of them.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/problems/internal/grid"
)

// list joins words as in "a, b and c".
func list(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

func each[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func (l *layout) cellName(cell int) string {
	if l.vars != nil {
		return l.vars[cell].String()
	}
	return fmt.Sprintf("r%dc%d", cell/l.size+1, cell%l.size+1)
}

// fullPlace spells out where a candidate is: "row 3, column 4".
func (l *layout) fullPlace(c int) string {
	if l.vars != nil {
		return l.cellName(l.candidates[c].Cell)
	}
	return grid.CellName(l.size, l.candidates[c].Cell)
}

// valueName is "5", "a queen" or "red".
func (l *layout) valueName(c int) string {
	if l.vars != nil {
		return l.vars[l.candidates[c].Cell].Label(l.candidates[c].Value)
	}
	return l.noun(l.candidates[c].Value)
}

// clueName quotes a model's constraint, which may be a formula.
func (l *layout) clueName(name string) string {
	if l.vars != nil {
		return "“" + name + "”"
	}
	return name
}

// statement is a rule as a clause.
func (l *layout) statement(r *ruleEngine) string {
	if l.vars != nil {
		return "Use " + l.clueName(r.Name)
	}
	return r.Name
}

// noun is "5" or "a queen".
func (l *layout) noun(value int) string {
	if value == 0 {
		return l.marks(1)
	}
	return strconv.Itoa(value)
}

// marks is "a queen" or "2 stars".
func (l *layout) marks(count int32) string {
	if count == 1 {
		return "a " + l.mark
	}
	return fmt.Sprintf("%d %ss", count, l.mark)
}

// name is "5 in r3c4", "a queen in r3c4" or "x = 5".
func (l *layout) name(c int) string {
	if l.vars != nil {
		return l.fullPlace(c) + " = " + l.valueName(c)
	}
	return l.noun(l.candidates[c].Value) + " in " + l.cellName(l.candidates[c].Cell)
}

func (l *layout) cellsOf(candidates []int) []int {
	var cells bitset.BitSet
	for _, c := range candidates {
		cells.Set(uint(l.candidates[c].Cell))
	}
	return members(&cells)
}

// valuesOf sorts rather than making a set, since a value may be any integer.
func (l *layout) valuesOf(candidates []int) []int {
	values := make([]int, len(candidates))
	for i, c := range candidates {
		values[i] = l.candidates[c].Value
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// places is "r1c1, r1c2 or r1c3".
func (l *layout) places(candidates []int, conjunction string) string {
	return list(each(l.cellsOf(candidates), l.cellName), conjunction)
}

// digits is "1, 2 and 3".
func (l *layout) digits(candidates []int, conjunction string) string {
	name := strconv.Itoa
	if l.vars != nil {
		name = l.vars[l.candidates[candidates[0]].Cell].Label
	}
	return list(each(l.valuesOf(candidates), name), conjunction)
}

func (l *layout) unitName(u int32) string {
	if l.isCell(u) {
		return l.cellName(l.candidates[l.units[u].Members[0]].Cell)
	}
	return l.units[u].Name
}

// unitNames is "rows 1, 2 and 5" where the names allow, or else a plain list.
func (l *layout) unitNames(units []int32) string {
	names := slices.Compact(each(units, l.unitName))
	kind, _, _ := strings.Cut(names[0], " ")
	other := func(name string) bool { return !strings.HasPrefix(name, kind+" ") }
	if len(names) == 1 || kind != l.units[units[0]].Family || slices.ContainsFunc(names, other) {
		return list(names, "and")
	}
	plural := kind + "s "
	if strings.HasSuffix(kind, "x") {
		plural = kind + "es "
	}
	return plural + list(each(names, func(name string) string { return name[len(kind)+1:] }), "and")
}

// removal is "Cross out r1c1 and r1c2." or "Remove 1 and 2 from r1c1; 5 from r1c2 and r1c3."
func (l *layout) removal(candidates []int) string {
	if l.candidates[candidates[0]].Value == 0 && l.vars == nil {
		return "Cross out " + l.places(candidates, "and") + "."
	}
	var order []string
	losing := map[string][]int{} // the cells that lose the same digits
	for _, cell := range l.cellsOf(candidates) {
		here := slices.DeleteFunc(slices.Clone(candidates), func(c int) bool { return l.candidates[c].Cell != cell })
		digits := l.digits(here, "and")
		if losing[digits] == nil {
			order = append(order, digits)
		}
		losing[digits] = append(losing[digits], here...)
	}
	parts := each(order, func(digits string) string { return digits + " from " + l.places(losing[digits], "and") })
	return "Remove " + strings.Join(parts, "; ") + "."
}

// sentence starts text with a capital, unless it starts with a cell's short name or a variable's.
func (l *layout) sentence(text string) string {
	if l.vars != nil || len(text) < 2 || text[0] < 'a' || text[0] > 'z' || text[1] >= '0' && text[1] <= '9' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
