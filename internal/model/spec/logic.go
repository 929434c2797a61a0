package spec

// A Connective joins the parts of a [Logic].
type Connective uint8

// The connectives. Not has one part; Implies and Iff have two.
const (
	Or Connective = iota
	And
	Xor
	Not
	Implies
	Iff
)

// Logic has its parts' scopes, one after another, unless it is a large formula.
type Logic struct {
	Connective Connective
	Parts      []Spec // each a csp.Constraint
	Ends       []int  // where each part's variables end in the scope
	Depth      int
	Size       int // its parts and variables, counted as often as they are used, up to some limit
	// A large formula names each variable once, has no Ends, and is tested by Formula.
	Formula Spec
}

// Holds implements [Spec].
func (l Logic) Holds(values []int) bool {
	if l.Formula != nil {
		return l.Formula.Holds(values)
	}
	holding, start, last := 0, 0, false
	for i, part := range l.Parts {
		last = part.Holds(values[start:l.Ends[i]])
		if last {
			holding++
		}
		start = l.Ends[i]
	}
	return l.Connective.Holds(holding, len(l.Parts), last)
}

// Holds tells the connective's truth from how many of its parts hold, and whether the last does.
func (c Connective) Holds(holding, parts int, last bool) bool {
	switch c {
	case Or:
		return holding > 0
	case And:
		return holding == parts
	case Xor:
		return holding%2 == 1
	case Not:
		return holding == 0
	case Implies:
		return last || holding == 0
	default:
		return holding != 1
	}
}

// WorthSharing is the size from which a part that is used twice should be read only once.
const WorthSharing = 64
