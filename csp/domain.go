package csp

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"sort"
	"strings"
)

// MaxValue bounds every variable and view: values lie in -MaxValue..MaxValue.
const MaxValue = math.MaxInt32

// A Domain is an immutable set of integers. Its memory grows with its gaps,
// not with its size. The zero Domain is empty.
type Domain struct {
	runs []run // ascending, with a gap between neighbours
}

type run struct{ lo, hi int }

// Range returns the integers from lo to hi, both included.
func Range(lo, hi int) Domain {
	if lo > hi {
		return Domain{}
	}
	return Domain{[]run{{lo, hi}}}
}

// Values returns the domain of the given values, which may come in any order.
func Values(values ...int) Domain {
	runs := make([]run, len(values))
	for i, v := range values {
		runs[i] = run{v, v}
	}
	return joinRuns(runs)
}

// Union returns the values that are in any of the domains.
func Union(domains ...Domain) Domain {
	var runs []run
	for _, d := range domains {
		runs = append(runs, d.runs...)
	}
	return joinRuns(runs)
}

func joinRuns(runs []run) Domain {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.lo, b.lo) })
	var joined []run
	for _, r := range runs {
		if last := len(joined) - 1; last >= 0 && (r.lo <= joined[last].hi || r.lo-1 == joined[last].hi) {
			joined[last].hi = max(joined[last].hi, r.hi)
		} else {
			joined = append(joined, r)
		}
	}
	return Domain{joined}
}

// Intersect returns the values that are in both domains.
func (d Domain) Intersect(other Domain) Domain {
	var common []run
	for a, b := d.runs, other.runs; len(a) > 0 && len(b) > 0; {
		if lo, hi := max(a[0].lo, b[0].lo), min(a[0].hi, b[0].hi); lo <= hi {
			common = append(common, run{lo, hi})
		}
		if a[0].hi < b[0].hi {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return Domain{common}
}

// Size returns the number of values.
func (d Domain) Size() int64 {
	var size int64
	for _, r := range d.runs {
		size += int64(r.hi) - int64(r.lo) + 1
	}
	return size
}

// Min returns the least value. For an empty domain it is above [Domain.Max].
func (d Domain) Min() int {
	if len(d.runs) == 0 {
		return 1
	}
	return d.runs[0].lo
}

// Max returns the greatest value. For an empty domain it is below [Domain.Min].
func (d Domain) Max() int {
	if len(d.runs) == 0 {
		return 0
	}
	return d.runs[len(d.runs)-1].hi
}

// Contains reports whether v is in the domain.
func (d Domain) Contains(v int) bool {
	i := sort.Search(len(d.runs), func(i int) bool { return d.runs[i].hi >= v })
	return i < len(d.runs) && d.runs[i].lo <= v
}

// All yields the values in ascending order.
func (d Domain) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, r := range d.runs {
			for v := int64(r.lo); v <= int64(r.hi); v++ {
				if !yield(int(v)) {
					return
				}
			}
		}
	}
}

// Ranges yields the first and last value of each unbroken run, in ascending order.
func (d Domain) Ranges() iter.Seq2[int, int] {
	return func(yield func(lo, hi int) bool) {
		for _, r := range d.runs {
			if !yield(r.lo, r.hi) {
				return
			}
		}
	}
}

// String returns the domain in a form such as {1,2,5..9}.
func (d Domain) String() string {
	const longestListed = 3
	var parts []string
	for _, r := range d.runs {
		if int64(r.hi)-int64(r.lo) >= longestListed {
			parts = append(parts, fmt.Sprintf("%d..%d", r.lo, r.hi))
			continue
		}
		for v := range Range(r.lo, r.hi).All() {
			parts = append(parts, fmt.Sprint(v))
		}
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func inRange(v int64) bool { return -MaxValue <= v && v <= MaxValue }
