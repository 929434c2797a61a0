package structure

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// Joining counts. Upper bounds that share no option compete for room for the items, and
// lower bounds that share none compete for the items themselves. Counts that do share one,
// such as those for a slot's rooms and for its teachers, go to different flows.

// A Flow is lower and upper bounds, with no literal in two of one kind. If they
// can all hold, the true literals are a flow from the first to the second.
type Flow struct{ Lower, Upper []Count }

// Flows returns those that a problem's counts make with their items, or none once it has stopped.
func Flows(p *snapshot.Problem, stopped func() bool) []Flow {
	var conjuncts []conjunct
	var parts []csp.Constraint
	for owner, c := range p.Constraints {
		parts = snapshot.Conjuncts(c, parts[:0])
		for _, part := range parts {
			conjuncts = append(conjuncts, conjunct{part, owner})
		}
	}
	r := countReader{optionIndex: newOptionIndex(p, conjuncts)}
	for _, c := range conjuncts {
		if stopped() {
			return nil
		}
		r.read(c)
	}
	var flows []Flow
	for _, upper := range r.layers(r.upper) {
		flows = append(flows, Flow{r.itemCounts(upper, r.takesOne), upper})
	}
	for _, lower := range r.layers(r.lower) {
		flows = append(flows, Flow{lower, r.itemCounts(lower, r.takesNoMore)})
	}
	return slices.DeleteFunc(flows, func(f Flow) bool { return len(f.Lower) < 2 || len(f.Upper) < 2 })
}

// layers sorts counts into sets that share no option. Counts over the same
// items stay together, and those over the most items are placed first.
func (o *optionIndex) layers(counts []Count) [][]Count {
	type itemized struct {
		Count
		items []int
	}
	sorted := make([]itemized, len(counts))
	for i, c := range counts {
		items := make([]int, len(c.Literals))
		for j, option := range c.Literals {
			items[j] = o.itemOf(option)
		}
		slices.Sort(items)
		sorted[i] = itemized{c, slices.Compact(items)}
	}
	slices.SortStableFunc(sorted, func(a, b itemized) int {
		if byItems := cmp.Or(cmp.Compare(len(b.items), len(a.items)), slices.Compare(a.items, b.items)); byItems != 0 {
			return byItems
		}
		return slices.CompareFunc(a.Literals, b.Literals, compareOptions)
	})
	var families [][]Count
	for len(sorted) > 0 {
		items := sorted[0].items
		var alike [][]Count // each alone
		for ; len(sorted) > 0 && slices.Equal(sorted[0].items, items); sorted = sorted[1:] {
			if c, last := sorted[0].Count, len(alike)-1; last >= 0 && slices.Equal(alike[last][0].Literals, c.Literals) {
				alike[last][0].Limits = append(alike[last][0].Limits, c.Limits...)
			} else {
				alike = append(alike, []Count{c})
			}
		}
		families = append(families, firstFit(alike)...)
	}
	return firstFit(families)
}

// firstFit adds each group to the first of a few sets with which it shares no option.
func firstFit(groups [][]Count) (sets [][]Count) {
	const maxSets = 8
	if len(groups) < 2 {
		return groups
	}
	holders := map[csp.Literal]uint{} // a bit for each set
	for _, group := range groups {
		var clashes uint
		for _, c := range group {
			for _, option := range c.Literals {
				clashes |= holders[option]
			}
		}
		set := bits.TrailingZeros(^clashes)
		if set == maxSets {
			continue
		}
		if set == len(sets) {
			sets = append(sets, nil)
		}
		sets[set] = append(sets[set], group...)
		for _, c := range group {
			for _, option := range c.Literals {
				holders[option] |= 1 << set
			}
		}
	}
	return sets
}

// itemCounts returns what count makes of each item and its options in a layer. It returns
// none unless two of the layer's counts compete for an item.
func (o *optionIndex) itemCounts(layer []Count, count func(item int, options []csp.Literal) Count) (counts []Count) {
	options, first, compete := map[int][]csp.Literal{}, map[int]int{}, false
	for i, c := range layer {
		for _, option := range c.Literals {
			item := o.itemOf(option)
			if options[item] == nil {
				first[item] = i
			}
			options[item], compete = append(options[item], option), compete || first[item] != i
		}
	}
	if !compete {
		return nil
	}
	for _, item := range slices.Sorted(maps.Keys(options)) {
		if c := count(item, options[item]); c.Literals != nil {
			counts = append(counts, c)
		}
	}
	return counts
}

func fixedCount(literals []csp.Literal, most, owner int) Count {
	return Count{literals, []Limit{{Weight: 1, Rest: snapshot.Cost{Constant: -int64(most)}, Owner: owner}}}
}

// takesNoMore returns the upper bound that an item takes at most one of some options.
func (o *optionIndex) takesNoMore(item int, options []csp.Literal) Count {
	if item < len(o.Vars) {
		return fixedCount(options, 1, Always)
	}
	return fixedCount(options, 1, o.choices[item-len(o.Vars)].owner)
}

// takesOne returns the lower bound that an item takes one of some options or else another, if that is short.
func (o *optionIndex) takesOne(item int, options []csp.Literal) Count {
	const maxOthers = 64
	if item >= len(o.Vars) {
		if c := o.choices[item-len(o.Vars)]; c.Exact {
			return fixedCount(c.Literals, len(c.Literals)-1, c.owner)
		}
		return Count{}
	}
	x, d := o.Vars[item], o.Domains[item]
	lo, hi := slices.MinFunc(options, compareOptions).Value(), slices.MaxFunc(options, compareOptions).Value()
	between := d.Intersect(csp.Range(lo, hi))
	if between.Size() > int64(len(options))+maxOthers {
		return Count{}
	}
	var all []csp.Literal
	if d.Min() < lo {
		all = append(all, x.Le(lo-1))
	}
	if d.Max() > hi {
		all = append(all, x.Ge(hi+1))
	}
	for v := range between.All() {
		all = append(all, x.Eq(v))
	}
	return fixedCount(all, len(all)-1, Always)
}
