package spec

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
