package verb

import (
	"fmt"
	"io"
	"strconv"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
)

// A printer writes one outcome after another in the job's format. It serves one
// goroutine, and reuses its memory.
type printer struct {
	*Job
	outcome outcome
	out     io.Writer
	buffer  []byte
	printed int64 // answers of this outcome
}

// begin starts the outcome of an item.
func (p *printer) begin(it input.Item, out io.Writer) *outcome {
	p.outcome = outcome{name: it.Name(), puzzle: it.Puzzle, invalid: it.Err, notes: it.Notes, answers: p.outcome.answers[:0]}
	p.out, p.printed = out, 0
	return &p.outcome
}

// flush prints the answers so far, so that a long list takes no memory.
func (p *printer) flush() { p.print(false) }

// announce prints a verdict ahead of its evidence, where the format allows.
func (p *printer) announce() {
	if p.Format == "text" {
		_, _ = p.out.Write(p.appendVerdict(nil)) // a batch reports a failed write itself
		p.outcome.announced = true
	}
}

// end prints the rest of the outcome.
func (p *printer) end() {
	p.print(true)
	p.record(&p.outcome)
}

func (p *printer) print(last bool) {
	o, dst := &p.outcome, p.buffer[:0]
	kept := 0
	switch p.Format {
	case "text":
		dst = p.appendText(dst, last)
	case "json":
		dst = p.appendJSON(dst, last)
	case "csv":
		if !last {
			kept = 1 // the last row says how the search ended
		}
		dst = p.appendCSV(dst, o.answers[:len(o.answers)-kept], last)
	case "line":
		dst = p.appendLines(dst, last)
	default:
		dst = p.appendPictures(dst, last)
	}
	p.printed += int64(len(o.answers) - kept)
	o.answers = append(o.answers[:0], o.answers[len(o.answers)-kept:]...)
	p.buffer = dst
	_, _ = p.out.Write(dst) // a batch reports a failed write itself
}

// appendLines gives each of solve's answers a line, and any other outcome one word.
func (p *printer) appendLines(dst []byte, last bool) []byte {
	o := &p.outcome
	if last {
		p.noteAside(o.stopped != "")
	}
	switch {
	case o.invalid != nil:
	case p.Verb == "solve" && p.printed+int64(len(o.answers)) > 0:
		for _, answer := range o.answers {
			dst = append(o.puzzle.AppendLine(dst, answer), '\n')
		}
		return dst
	case p.Verb == "count" && o.stopped != "":
		return fmt.Appendf(dst, "%d incomplete\n", o.count)
	case p.Verb == "count":
		return append(strconv.AppendInt(dst, o.count, 10), '\n')
	case o.hasCandidates() && o.complete:
		return fmt.Appendln(dst, o.candidates.line())
	case o.candidates != nil && !o.complete:
		return fmt.Appendln(dst, search.Unknown)
	case o.rating.Grade != 0:
		return fmt.Appendln(dst, o.rating.Grade)
	}
	return append(append(dst, o.statusName()...), '\n')
}

// noteAside puts on standard error what a terse format has no place for.
func (p *printer) noteAside(verdict bool) {
	o := &p.outcome
	if verdict && o.invalid == nil {
		p.note("%s: %s", o.name, p.verdict(o))
	}
	if p.Stats && o.invalid == nil {
		p.note("%s: %s", o.name, p.sayWork(o))
	}
}

// appendPictures draws the answers as SVG or DOT, or the bare board if there are none.
func (p *printer) appendPictures(dst []byte, last bool) []byte {
	o := &p.outcome
	if o.invalid != nil {
		return dst
	}
	scenes := p.scenes()
	if last && p.printed == 0 && len(scenes) == 0 {
		scenes = append(scenes, p.clashScene())
	}
	for _, scene := range scenes {
		var err error
		dst, err = appendPicture(dst, p.Format, scene)
		if err != nil {
			o.fail(err)
		}
	}
	if last {
		p.noteAside(o.stopped != "")
	}
	return dst
}

var errTooLargeToDraw = fmt.Errorf("too large to draw: the limits are %d rows, %d vertices, and %d variables and wide constraints",
	draw.MaxSize, draw.MaxVertices, draw.MaxArranged)

func appendPicture(dst []byte, format string, scene draw.Scene) ([]byte, error) {
	switch {
	case format == "dot":
		return draw.AppendGraph(dst, scene), nil
	case !draw.Fits(scene.Board):
		return dst, errTooLargeToDraw
	}
	return append(dst, draw.Picture(scene)...), nil
}

// scenes returns a scene for each answer in hand.
func (p *printer) scenes() []draw.Scene {
	o := &p.outcome
	var scenes []draw.Scene
	for i, answer := range o.answers {
		scenes = append(scenes, draw.Scene{Title: p.title(i), Board: o.puzzle.Board(), Facts: o.puzzle.Facts(answer)})
	}
	if p.Verb == "check" && len(scenes) == 2 {
		scenes[0].Focus, scenes[1].Focus = differences(scenes[0].Facts, scenes[1].Facts), differences(scenes[1].Facts, scenes[0].Facts)
	}
	return scenes
}

// clashScene shows the board, and any candidates, or clues on it that clash.
func (p *printer) clashScene() draw.Scene {
	o := &p.outcome
	scene := draw.Scene{Title: o.name + ": " + p.verdict(o), Board: o.puzzle.Board(), Facts: o.clashing, Because: o.clashCells}
	if o.hasCandidates() {
		o.candidates.show(&scene)
	}
	for _, f := range o.clashing {
		scene.Focus = append(scene.Focus, f.Cell)
	}
	return scene
}

// differences returns the cells of the facts in a that are not in b.
func differences(a, b []problem.Fact) (cells []int) {
	shared := make(map[problem.Fact]bool, len(b))
	for _, f := range b {
		shared[f] = true
	}
	for _, f := range a {
		if !shared[f] {
			cells = append(cells, f.Cell)
		}
	}
	return cells
}
