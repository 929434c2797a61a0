package simplex

// An Entry is a coefficient, at a column of a row or a row of a column.
type Entry struct {
	At    int32
	Value float64
}

// A vector is held whole, with a list of where it may not be 0. Until it has been
// through a solve, the list may name a place twice.
type vector struct {
	values  []float64
	support []int32
}

// reset makes it n zeros.
func (v *vector) reset(n int) {
	for _, i := range v.support {
		v.values[i] = 0
	}
	v.support = v.support[:0]
	if n > len(v.values) {
		v.values = make([]float64, 2*n)
	}
}

func (v *vector) add(at int32, x float64) {
	if v.values[at] == 0 {
		v.support = append(v.support, at)
	}
	v.values[at] += x
}

func (v *vector) addAll(times float64, entries []Entry) {
	for _, e := range entries {
		v.add(e.At, times*e.Value)
	}
}

func (v *vector) dot(entries []Entry) (sum float64) {
	for _, e := range entries {
		sum += v.values[e.At] * e.Value
	}
	return sum
}

// pack appends the entries to a list.
func (v *vector) pack(list []Entry) []Entry {
	for _, i := range v.support {
		list = append(list, Entry{i, v.values[i]})
	}
	return list
}

// take removes the entry at a place, which is in the list, and does not keep the order.
func take(list *[]Entry, at int32) float64 {
	entries, k := *list, 0
	for entries[k].At != at {
		k++
	}
	value, last := entries[k].Value, len(entries)-1
	entries[k], *list = entries[last], entries[:last]
	return value
}

// emptied returns n empty lists, in the memory of the old ones.
func emptied[T any](lists [][]T, n int) [][]T {
	lists = lists[:cap(lists)]
	lists = append(lists, make([][]T, max(n-len(lists), 0))...)[:n]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// zeroed returns n zeros, in the memory of a list.
func zeroed[T any](list []T, n int) []T { return append(list[:0], make([]T, n)...) }
