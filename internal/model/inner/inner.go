// Package inner is the part of a csp.Model that this module's other packages reach, and users do not.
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
