package search

// Conflict-directed backjumping (Prosser). Each variable collects the earlier
// ones that ruled out its values. When it has none left, changing any other
// variable cannot help, so the search jumps to the latest of those, which
// inherits the rest. A jump costs the size of that set.

import "slices"

// A conflictSet is the earlier choices that a variable's dead ends depend on.
type conflictSet struct {
	depths   []int // ascending; as bitsets they would take the square of the depth
	everyone bool  // a solution was found below, and no choice may be skipped after that
}

func (s *conflictSet) add(depth int) {
	if i, known := slices.BinarySearch(s.depths, depth); !known {
		s.depths = slices.Insert(s.depths, i, depth)
	}
}

func (t *textbookSearch) backjump() {
	from := t.choices[len(t.choices)-1].conflicts
	latest := -1
	if from.everyone {
		latest = len(t.choices) - 2
	} else if len(from.depths) > 0 {
		latest = slices.Max(from.depths)
	}
	t.keepChoices(latest + 1)
	if latest < 0 {
		return
	}
	to := &t.choices[latest].conflicts
	to.everyone = to.everyone || from.everyone
	for _, depth := range from.depths {
		if depth < latest {
			to.add(depth)
		}
	}
}
