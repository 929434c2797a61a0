// Package inner has the parts of a csp.Model and a model.Problem that this module's other packages reach, and users do not.
package inner

// A Part is embedded in a model, and adds nothing to its API.
type Part struct{ state State }

func (p *Part) inner() *State { return &p.state }

// Of returns the state of a model.
func Of(model interface{ inner() *State }) *State { return model.inner() }

// State is what a [Part] holds.
type State struct {
	// Revision grows with each change to the model, so that whatever was derived from it can tell that it is out of date.
	Revision int
	// Options are the Go values of typed variables, by the integers that stand for them, and Codes the reverse.
	Options []any
	Codes   map[any]int
}

// Code returns the integer that stands for an option. A new one gets the next.
func (s *State) Code(option any) int {
	if _, known := s.Codes[option]; !known {
		if s.Codes == nil {
			s.Codes = map[any]int{}
		}
		s.Codes[option], s.Options = len(s.Options), append(s.Options, option)
	}
	return s.Codes[option]
}

// A Reading is embedded in a typed problem, and adds nothing to its API.
type Reading struct{ revised bool }

func (r *Reading) own() *Reading { return r }

type typedProblem interface{ own() *Reading }

// Revise records that the language's first edition may have read the text in another way, as it did a division of negative numbers.
func Revise(p typedProblem) { p.own().revised = true }

// Edition returns the first edition that is sure to read the text as it is read now. Saved work is tied to it.
func Edition(p typedProblem) int {
	if p.own().revised {
		return 2
	}
	return 1
}
