package scan

import (
	"fmt"
	"slices"
)

// A Schema says how a format's instances look in JSON.
type Schema struct {
	// Keys maps each key that is understood, in lower case, to its main spelling.
	Keys map[string]string
	// Needs lists the main spellings of which an instance has at least one.
	// A bare grid counts as the first.
	Needs []string
	// KeepsOthers leaves the keys that are not understood to the reader, in [Object.Others].
	KeepsOthers bool
	// CheckWrapper may refuse an object that wraps instances, and all of them with it.
	// Without it, one is refused if a key names a rule.
	CheckWrapper func(JSON) error
}

// An Object is an instance's values by the main spelling of their keys.
type Object struct {
	Line   int
	Title  string
	Values map[string]JSON
	Others []Member
}

// A Member is a value of an object, with its key in lower case.
type Member struct {
	Key string
	JSON
}

// Walk finds the instances in v, which may be one or hold many, and passes each to read.
func (s *Stacker) Walk(v JSON, title string, schema Schema, read func(Object) error) {
	s.walk(v, title, schema, read, 0)
}

func (s *Stacker) walk(v JSON, title string, schema Schema, read func(Object) error, depth int) {
	object := Object{Line: v.Line, Title: title, Values: map[string]JSON{}}
	var err error
	switch {
	case s.stopped:
	case depth > maxDepth:
		err = fmt.Errorf("the JSON is nested more than %d deep", maxDepth)
	case v.IsObject() && schema.describes(v):
		err = s.gather(v, schema, &object)
		if err == nil {
			err = read(object)
		}
	case !v.IsObject() && (!v.IsList() || s.isGrid(v)):
		object.Values[schema.Needs[0]] = v
		err = read(object)
	default:
		if v.IsObject() {
			err = s.checkWrapper(v, schema)
		}
		if err != nil {
			break
		}
		found := false
		for key, member := range v.Members() {
			if v.IsList() || member.IsNested() && !slices.Contains(harmless, key) {
				s.walk(member, title, schema, read, depth+1)
				title, found = "", true
			} else if len(member.raw) > 16 && !slices.Contains(harmless, key) {
				s.Notef(member.Line, "skipped the key %.40q", key)
			}
		}
		if !found {
			err = fmt.Errorf("the JSON has no %q", schema.Needs[0])
		}
	}
	if err != nil {
		s.Fail(object.Title, v.Line, err)
	}
}

func (s *Stacker) checkWrapper(v JSON, schema Schema) error {
	if schema.CheckWrapper != nil {
		return schema.CheckWrapper(v)
	}
	for key, member := range v.Members() {
		if isRule := schema.Keys[key] == "rules" || s.RuleNamed(key) != ""; isRule && !member.IsEmpty() {
			return At(member.Line, "the key %.40q states a rule outside the puzzle: put it beside %q", key, schema.Needs[0])
		}
	}
	return nil
}

// describes reports whether an object is an instance rather than a wrapper around some.
func (schema Schema) describes(v JSON) bool {
	for key, member := range v.Members() {
		if slices.Contains(schema.Needs, schema.Keys[key]) && !member.IsObject() {
			return true
		}
	}
	return false
}

func (s *Stacker) gather(v JSON, schema Schema, object *Object) error {
	for key, member := range v.Members() {
		switch main, known := schema.Keys[key]; {
		case member.Missing():
		case key == "name" || key == "title":
			object.Title = member.Text()
		case known && !object.Values[main].Missing():
			return At(member.Line, "%q gives the %s a second time", key, main)
		case known:
			object.Values[main] = member
		case schema.KeepsOthers:
			object.Others = append(object.Others, Member{key, member})
		case s.RuleNamed(key) != "" && !member.IsEmpty():
			return At(member.Line, `the key %.40q names a rule: put it in the list "rules"`, key)
		case !s.opts.Decoration && changesChessboard(key, member):
			return At(member.Line, `the key %.40q is not read, and may state a rule: if so, put that in "rules"; if not, remove it or pass --decoration`, key)
		default:
			if MayBeProse(key) && member.isString() {
				s.Beside(Line{member.Line, member.Text()})
			}
			if !slices.Contains(harmless, key) {
				s.Notef(member.Line, "skipped the unknown key %.40q", key)
			}
		}
	}
	return nil
}
