package model

// Giving a let another value, or each of several.

import (
	"slices"
	"strings"
)

// An Override takes the place of the value in the text's "let Name = …". If the text has
// one number there, and Value is a range or a list such as "4..12", it sweeps through those.
type Override struct{ Name, Value string }

// A sweep counts through the combinations of overrides, as an odometer does.
type sweep struct {
	overrides []Override
	wheels    []wheel // in the order of the lets
	turned    int     // the wheels that the reading under way has met
}

type wheel struct{ at, size int64 }

// pick returns the position to take among the next let's values.
func (s *sweep) pick(size int64) int64 {
	if s.turned == len(s.wheels) {
		s.wheels = append(s.wheels, wheel{0, size})
	}
	s.turned++
	return s.wheels[s.turned-1].at
}

// advance goes to the next combination, and reports whether there is one.
func (s *sweep) advance() bool {
	s.turned = 0
	for last := len(s.wheels) - 1; last >= 0; last-- {
		s.wheels[last].at++
		if s.wheels[last].at < s.wheels[last].size {
			return true
		}
		s.wheels = s.wheels[:last]
	}
	return false
}

// checkNames fails unless each override has a let of its own.
func (s *sweep) checkNames(lets []tree) {
	var names []string
	for _, t := range lets {
		names = append(names, t.let.text)
	}
	top := token{line: 1, column: 1}
	for i, o := range s.overrides {
		switch {
		case len(names) == 0:
			top.fail("%.40q cannot be set, since the model has no let", o.Name)
		case !slices.Contains(names, o.Name):
			top.fail("%.40q cannot be set: the model's lets are %.200s", o.Name, strings.Join(names, ", "))
		case slices.ContainsFunc(s.overrides[:i], func(earlier Override) bool { return earlier.Name == o.Name }):
			top.fail("%.40q is set twice", o.Name)
		}
	}
}

// overridden returns the value of a let for which the text has own.
func (rd *reader) overridden(name token, own value) value {
	i := slices.IndexFunc(rd.sweep.overrides, func(o Override) bool { return o.Name == name.text })
	if i < 0 {
		return own
	}
	o := rd.sweep.overrides[i]
	var v value
	mistake := attempt(func() {
		terms := parseLine(o.Value, name.as("", ""), rd.watch).terms
		if first := terms[0]; first.shape == added && first.mark == "-" && first.operands[0].isNumber() && first.operands[1].isNumber() {
			name.fail("a range is written %s..%s", first.operands[0].text, first.operands[1].text)
		}
		v = rd.given(terms)
		if own.form == single && v.isList() {
			if v.size() == 0 || v.size() > maxSweep {
				name.fail("a sweep has from 1 to %d values", maxSweep)
			}
			v = v.item(rd.sweep.pick(v.size()))
			o.Value = v.String()
		}
		switch {
		case own.form == single && v.form != single:
			name.fail("it needs a number, or a range such as 4..12")
		case own.isList() && !v.isList():
			name.fail("it needs a list or a range")
		}
	})
	if mistake != nil {
		name.fail("%v cannot be set to %.40q: %s", name, o.Value, mistake.Cause)
	}
	rd.Overrides = append(rd.Overrides, o)
	return v
}
