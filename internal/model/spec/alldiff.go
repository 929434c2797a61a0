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

// Decisions implements [Defining].
func (c Cardinality) Decisions(scope int) int { return scope - len(c.Values) }

// Load has some variables, then the total weight of those that take a value. It is one
// count of a [Cardinality], or one bin of a [BinPacking].
type Load struct {
	Value   int
	Weights []int
}

// Holds implements [Spec].
func (l Load) Holds(v []int) bool { return gives(l, v) }

// Apply implements [Functional].
func (l Load) Apply(v []int) (total int64, defined bool) {
	for i, weight := range l.Weights {
		if v[i] == l.Value {
			total += int64(weight)
		}
	}
	return total, true
}

// Inverse has a permutation, then its inverse.
type Inverse struct{}

// Holds implements [Spec].
func (Inverse) Holds(v []int) bool {
	lists := HalvesOf(v)
	for i, j := range lists.First {
		if back, exists := entry(lists.Second, j); !exists || back != int64(i) {
			return false
		}
	}
	return true
}

// Decisions implements [Defining].
func (Inverse) Decisions(scope int) int { return scope / 2 }

// BinPacking has each item's bin, then each bin's load. No size is negative.
type BinPacking struct{ Sizes []int }

// A Packing is the bins of items, and the loads of bins.
type Packing[T any] struct{ Bins, Loads []T }

// PackingOf reads the scope of p.
func PackingOf[T any](p BinPacking, scope []T) Packing[T] {
	return Packing[T]{scope[:len(p.Sizes)], scope[len(p.Sizes):]}
}

// Holds implements [Spec].
func (p BinPacking) Holds(v []int) bool {
	scope := PackingOf(p, v)
	packed := make([]int64, len(scope.Loads))
	for item, bin := range scope.Bins {
		if bin < 0 || bin >= len(packed) {
			return false
		}
		packed[bin] += int64(p.Sizes[item])
	}
	for bin, load := range scope.Loads {
		if packed[bin] != int64(load) {
			return false
		}
	}
	return true
}

// Decisions implements [Defining].
func (p BinPacking) Decisions(int) int { return len(p.Sizes) }

// Weighs implements [Weighing].
func (l Load) Weighs() (value int, weights []int) { return l.Value, l.Weights }
