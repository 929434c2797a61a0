package scan

// Text near a grid is mostly a title or a comment, but it may name a rule, and without
// that rule the answer is for another puzzle. So text that names one is kept, and
// handed to the instance that it stands beside. Only a line such as "rules: torus" is
// followed: "Diagonal 3" may as well be a name, so it can only hold an answer back.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Remark is text near an instance that names a rule, or that starts like "rules:".
type Remark struct {
	Line
	Rules []string
	Keyed bool // it starts like "rules:" or "stars:"

	plain     bool // it says nothing else, as in "rules: anti-knight"
	ambiguous bool // it stands between two instances, and may belong to either
	inherited bool // it stands above an earlier instance, as a heading for all

	isBeside           bool // on a line of the instance
	isTitle            bool // starts with "#"
	gapAbove, gapBelow bool // between it and the nearest cells
	lastText           bool // before the instance that it heads
}

// Titles reports whether the remark is the "# name" of the instance that starts at a line.
func (r Remark) Titles(line int) bool {
	return r.isTitle && r.lastText && r.Number < line && !r.Keyed && !r.inherited
}

// remarks are those of an Input.
type remarks struct {
	pending []Remark // not yet given to an instance
	near    []Remark // of the last instance
	start   int      // of the last instance, or 0
	failed  bool     // the last instance is bad
	headed  bool     // it has text above it

	sinceCells int  // pending remarks
	afterGap   bool // a blank line has come since the last cells
	lastText   int  // line
}

// Remarks returns those of the instance that is being sent, each with only the rules that it lacks.
// The stated ones are keyed and plain, and canAdd, if set, accepts their rules; the caller must apply them.
func (s *Stacker) Remarks(lacks func(r Remark, rule string) bool, canAdd func(rule string) bool) (stated, unread []Remark, err error) {
	for _, r := range s.remarks.near {
		r.Rules = slices.DeleteFunc(slices.Clone(r.Rules), func(rule string) bool { return !lacks(r, rule) || !r.Keyed && s.isSettled(rule) })
		switch {
		case len(r.Rules) == 0 && (r.plain || !r.Keyed):
		case !r.Keyed || !r.plain || slices.ContainsFunc(r.Rules, func(rule string) bool { return canAdd != nil && !canAdd(rule) }):
			unread = append(unread, r)
		case r.ambiguous:
			return nil, nil, At(r.Number, "%.60q names a rule, which may be meant for the puzzle above it or the one below: leave a blank line on its other side only", r.Text)
		default:
			stated = append(stated, r)
		}
	}
	return stated, unread, nil
}

func (s *Stacker) isSettled(rule string) bool {
	return s.opts.Decoration || slices.ContainsFunc(s.opts.Settled, func(name string) bool { return s.RuleNamed(Folded(name)) == rule })
}

// Refuse returns an error for the first unread remark that is still in doubt, now that the stated ones are applied.
func (in *Input) Refuse(unread []Remark, lacks func(r Remark, rule string) bool) error {
	for _, r := range unread {
		switch i := slices.IndexFunc(r.Rules, func(rule string) bool { return lacks(r, rule) }); {
		case in.opts.Decoration:
		case r.Keyed:
			return At(r.Number, "%.60q names a rule that is not known: write only the names of rules there, or pass --decoration if it adds none", r.Text)
		case i >= 0:
			return At(r.Number, "%.60q may name a rule: if so, add a line %s; if not, reword it or pass --decoration", r.Text, Stating(r.Rules[i]))
		}
	}
	return nil
}

// Stars stands among the names of rules for a number of stars.
const Stars = "stars"

// Stating returns the line that states a rule, in quotes.
func Stating(rule string) string {
	if rule == Stars {
		return `such as "stars: 2"`
	}
	return `"rules: ` + rule + `"`
}

// MeansNoRule reports whether a name, such as "classic", stands for the usual rules.
func MeansNoRule(name string) bool {
	return slices.Contains([]string{"normal", "standard", "classic", "regular", "plain", "none", "queens", "starbattle"}, Folded(name))
}

// Beside takes text from a line of the instance that is being read.
func (s *Stacker) Beside(line Line) {
	if r, ok := s.remark(line); ok {
		r.isBeside = true
		s.remarks.add(r)
	}
}

var place = Pattern(`[./]\w+:\d+$`)

// IsPlace reports whether a name is one that [Input.Name] gives for want of a title, such as "killer.txt:1".
func IsPlace(name string) bool { return place().MatchString(name) }

// between takes a line of text that has no cells. It reports whether that states rules, and so is no name.
func (s *Stacker) between(line Line, isTitle bool) bool {
	s.remarks.lastText = line.Number
	r, ok := s.remark(line)
	if !ok || isTitle && IsPlace(r.Text) {
		return false
	}
	r.isBeside, r.isTitle, r.gapAbove = s.Joining(), isTitle, s.remarks.afterGap
	s.remarks.add(r)
	return r.Keyed && r.plain
}

func (rs *remarks) add(r Remark) {
	const maxPending = 50_000 // more than a paragraph has rows
	if len(rs.pending) < maxPending {
		rs.pending, rs.sinceCells = append(rs.pending, r), rs.sinceCells+1
	}
}

func (rs *remarks) passCells() { rs.sinceCells, rs.afterGap = 0, false }

func (rs *remarks) passGap() {
	for i := max(len(rs.pending)-rs.sinceCells, 0); i < len(rs.pending); i++ {
		rs.pending[i].gapBelow = true
	}
	rs.sinceCells, rs.afterGap = 0, true
}

// sortRemarks shares out the remarks before the line on which the next instance starts.
// It adds to those of the last instance, and returns those of the next.
func (in *Input) sortRemarks(next int) (above []Remark) {
	rs := &in.remarks
	if next == rs.start {
		return nil
	}
	for len(rs.pending) > 0 && rs.pending[0].Number < next {
		r := rs.pending[0]
		rs.pending = rs.pending[1:]
		up, down := rs.directions(r, next)
		r.ambiguous, r.lastText = up && down, r.Number == rs.lastText
		if down {
			above = append(above, r)
		}
		switch {
		case !up || rs.failed:
		case in.held != nil:
			rs.near = append(rs.near, r)
		case !in.stopped:
			rs.failed = true
			in.fail(in.failure("", r.Number, fmt.Errorf("%.60q may name a rule, but came after its puzzle was answered; put it above", r.Text)))
		}
	}
	if next == noNext {
		return nil
	}
	rs.headed = rs.lastText > rs.start && rs.lastText < next
	if len(above) > 0 {
		return above
	}
	// A heading holds up to the next one, and a remark above that for all that follow.
	const maxInherited = 100 // each instance pays for them
	for _, r := range rs.near[:min(len(rs.near), maxInherited)] {
		if isReplaced := r.lastText && rs.headed; r.Number < rs.start && !r.ambiguous && !isReplaced {
			r.inherited = true
			above = append(above, r)
		}
	}
	return above
}

// directions says whether a remark may belong to the last instance, and whether to the next.
func (rs *remarks) directions(r Remark, next int) (up, down bool) {
	switch {
	case rs.start == 0:
		return false, true
	case r.isBeside || r.Number == rs.start || next == noNext:
		return true, false
	case r.gapAbove != r.gapBelow:
		return r.gapBelow, r.gapAbove
	}
	return !r.isTitle && !rs.headed, true
}

var (
	ruleKeys = strings.Fields("rule rules variant variants constraint constraints")
	// fillers add nothing to the names of rules.
	fillers = strings.Fields("a an the and with plus also apply applies extra sudoku battle puzzle puzzles easy medium hard expert master extreme")
)

func (s *Stacker) remark(line Line) (r Remark, ok bool) {
	if line.Text == "" || len(line.Text) > maxRowBytes {
		return r, false
	}
	text := strings.ReplaceAll(strings.ToLower(line.Text), "★", " stars")
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	r = Remark{Line: Line{line.Number, strings.Trim(line.Text, " \t,;\"#/")}, plain: true}
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "symmetr") }) {
		words = slices.DeleteFunc(words, func(word string) bool { return word == "diagonal" }) // it tells how the givens lie
	}
	for i := 0; i < len(words); i++ {
		name := ""
		if i+1 < len(words) {
			name = s.RuleNamed(words[i] + words[i+1])
		}
		if name != "" {
			i++
		} else {
			name = s.RuleNamed(words[i])
		}
		if name != "" && !slices.Contains(r.Rules, name) {
			r.Rules = append(r.Rules, name)
		}
		r.plain = r.plain && (name != "" || MeansNoRule(words[i]) || slices.Contains(fillers, words[i]) || slices.Contains(ruleKeys, words[i]))
	}
	r.Keyed = len(words) > 0 && slices.Contains(ruleKeys, words[0]) && strings.ContainsAny(text, ":=") ||
		r.plain && slices.Contains(r.Rules, Stars) && words[0] == Stars && strings.ContainsAny(text, ":=")
	return r, len(r.Rules) > 0 || r.Keyed && !r.plain
}

// RulesIn returns the rules that a text names, given the rule that a word or two stand for.
func RulesIn(text string, ruleNamed func(word string) string) []string {
	r, _ := (&Stacker{RuleNamed: ruleNamed}).remark(Line{Text: text})
	return r.Rules
}

// IsKeyed reports whether a text starts like "rules:" or "stars:", so that as a heading it would be no name.
func IsKeyed(text string, ruleNamed func(word string) string) bool {
	r, _ := (&Stacker{RuleNamed: ruleNamed}).remark(Line{Text: text})
	return r.Keyed && !IsPlace(text)
}

// statesRule reports whether text names rules and no more, or starts like "rules:", so that it is not a row of labels.
func (s *Stacker) statesRule(text string) bool {
	for i := 2; i < len(text); i++ {
		if text[i] >= 'A' && text[i] == text[i-1] && text[i] == text[i-2] { // most rows have three like letters, and no word has
			return false
		}
	}
	if !HasWord(text) {
		return false
	}
	r, ok := s.remark(Line{Text: text})
	return ok && (r.plain || r.Keyed)
}
