package verb

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/draw/console"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
)

// A wider board would wrap round the terminal, so it is printed plain.
const maxColouredSize = 50

// appendText prints solve's answers under "# title" lines, so that they read back
// in, and the other verbs' verdicts as "name: verdict".
func (w *worker) appendText(dst []byte, last bool) []byte {
	o := &w.outcome
	switch {
	case o.invalid != nil:
		return dst
	case o.announced:
		return w.appendEvidence(dst)
	case w.Verb != "solve":
		return w.appendEvidence(w.appendVerdict(dst))
	}
	dst = w.appendAnswers(dst)
	if !last {
		return dst
	}
	if len(o.answers) == 0 {
		dst = appendHeading(dst, o.name+": "+w.verdict(o))
	}
	if w.Stats {
		dst = appendHeading(dst, w.sayWork(o))
	}
	if w.Stats || len(o.answers) == 0 {
		dst = append(dst, '\n')
	}
	return dst
}

func (w *worker) appendVerdict(dst []byte) []byte {
	o := &w.outcome
	dst = append(append(append(append(dst, draw.Plain(o.name)...), ": "...), w.verdict(o)...), '\n')
	if w.Stats {
		dst = fmt.Appendf(dst, "  %s\n", w.sayWork(o))
	}
	return dst
}

func appendHeading(dst []byte, title string) []byte {
	return append(append(append(dst, "# "...), draw.Plain(title)...), '\n')
}

func (w *worker) appendAnswers(dst []byte) []byte {
	o := &w.outcome
	var scenes []draw.Scene
	if w.colour {
		scenes = w.scenes()
	}
	for i, answer := range o.answers {
		dst = appendHeading(dst, w.title(i))
		switch {
		case !w.colour || scenes[i].Board.Size > maxColouredSize || scenes[i].Board.Domains != nil:
			dst = o.puzzle.AppendAnswer(dst, answer, problem.Text)
		case scenes[i].Board.Size == 0:
			dst = append(dst, console.Classes(scenes[i])...)
		default:
			dst = append(dst, console.Grid(scenes[i], true)...)
		}
		dst = append(dst, '\n')
	}
	return dst
}

// appendEvidence backs up a verdict: a grade's rules, the candidates, two solutions, or the clues that clash.
func (w *worker) appendEvidence(dst []byte) []byte {
	o := &w.outcome
	if o.rating.Rules != nil {
		dst = fmt.Appendf(dst, "  steps by rule: %s\n", sayRules(o.rating.Rules))
	}
	if o.hasCandidates() {
		dst = fmt.Appendf(dst, "%s\n\n", strings.Join(o.candidates.lines(true), "\n"))
	}
	if len(o.answers) == 2 {
		scene := w.scenes()[0]
		var names []string
		for _, cell := range scene.Focus[:min(len(scene.Focus), 12)] {
			names = append(names, cellName(scene.Board, cell))
		}
		if more := len(scene.Focus) - len(names); more > 0 {
			names = append(names, fmt.Sprintf("and %d more", more))
		}
		return w.appendAnswers(fmt.Appendf(dst, "  these two differ at %s\n", strings.Join(names, "; ")))
	}
	if len(o.conflict) > 0 {
		what := "rules"
		if len(o.clashing)+len(o.clashCells) > 0 {
			what = "clues"
		}
		dst = fmt.Appendf(dst, "  these %s cannot all hold:\n", what)
	}
	for _, member := range o.conflict {
		dst = fmt.Appendf(dst, "    %s\n", draw.Plain(member))
	}
	if w.colour && len(o.clashing) > 0 {
		if scene := w.clashScene(); scene.Board.Size <= maxColouredSize && scene.Board.Size > 0 {
			dst = append(append(dst, console.Grid(scene, true)...), '\n')
		}
	}
	return dst
}

func cellName(b *problem.Board, cell int) string {
	switch {
	case b.Domains != nil:
		return draw.Plain(b.VertexName(cell))
	case b.Size == 0:
		return "vertex " + draw.Plain(b.VertexName(cell))
	}
	return problem.CellName(b.Size, cell)
}

// title names the i-th answer in hand.
func (w *worker) title(i int) string {
	o := &w.outcome
	switch {
	case o.count > 0 || len(o.answers) > 1:
		return o.name + ": solution " + strconv.FormatInt(w.printed+int64(i)+1, 10)
	case o.goal != "" || o.stopped != "":
		return o.name + ": " + w.verdict(o)
	}
	return o.name
}

// verdict says in a few words what was found.
func (j *Job) verdict(o *outcome) string {
	var verdict string
	switch {
	case j.Verb == "count" && o.complete || o.count > 0:
		verdict = draw.Plural(o.count, "solution")
		if !o.complete {
			verdict = "at least " + verdict
		}
	case o.rating.Grade != 0:
		var counts []string
		for _, technique := range slices.Sorted(maps.Keys(o.rating.Counts)) {
			counts = append(counts, fmt.Sprint(technique, " ", o.rating.Counts[technique]))
		}
		verdict = o.rating.Grade.String()
		if len(counts) > 0 {
			verdict += " (" + strings.Join(counts, ", ") + ")"
		}
	case o.status == search.None:
		verdict = "no solution"
	case o.status == search.Multiple:
		verdict = "multiple solutions"
	case o.status == search.Unknown && len(o.answers) > 0:
		verdict = "unknown, at least one solution"
	default:
		verdict = o.status.String()
	}
	if o.goal != "" {
		verdict += " with " + draw.Plain(o.goal)
	}
	if o.stopped != "" {
		verdict += " (incomplete: " + o.stopped + ")"
	}
	return verdict
}

func (j *Job) sayWork(o *outcome) string {
	if !j.countsWork() {
		return fmt.Sprintf("%.6f s", o.work.Time.Seconds())
	}
	return fmt.Sprintf("%s, %s, %s, %.6f s",
		draw.Plural(o.work.Nodes, "node"), draw.Plural(o.work.Checks, "check"), draw.Plural(o.work.Failures, "failure"), o.work.Time.Seconds())
}

// countsWork reports whether the verb knows more of its work than the time it took.
func (j *Job) countsWork() bool {
	return !slices.Contains([]string{"hint", "rate", "generate", "candidates"}, j.Verb)
}
