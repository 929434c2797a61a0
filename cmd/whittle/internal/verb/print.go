package verb

import (
	"fmt"
	"strconv"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
)

// announce prints a verdict ahead of its evidence, where the format allows.
func (w *worker) announce() {
	if w.Format == "text" {
		w.write(w.appendVerdict(nil))
		w.outcome.announced = true
	}
}

// print writes the answers so far, so that a long list takes no memory, and at last the rest of the outcome.
func (w *worker) print(last bool) {
	o, dst := &w.outcome, w.buffer[:0]
	kept := 0
	switch w.Format {
	case "text":
		dst = w.appendText(dst, last)
	case "json":
		dst = w.appendJSON(dst, last)
	case "csv":
		if !last {
			kept = 1 // the last row says how the search ended
		}
		dst = w.appendCSV(dst, o.answers[:len(o.answers)-kept], last)
	case "line":
		dst = w.appendLines(dst, last)
	default:
		dst = w.appendPictures(dst, last)
	}
	w.printed += int64(len(o.answers) - kept)
	o.answers = append(o.answers[:0], o.answers[len(o.answers)-kept:]...)
	w.buffer = dst
	w.write(dst)
}

// appendLines gives each of solve's answers a line, and any other outcome one word.
func (w *worker) appendLines(dst []byte, last bool) []byte {
	o := &w.outcome
	if last {
		w.noteAside(o.stopped != "")
	}
	switch {
	case o.invalid != nil:
	case w.Verb == "solve" && w.printed+int64(len(o.answers)) > 0:
		for _, answer := range o.answers {
			dst = append(o.puzzle.AppendAnswer(dst, answer, problem.Line), '\n')
		}
		return dst
	case w.Verb == "count" && o.stopped != "":
		return fmt.Appendf(dst, "%d incomplete\n", o.count)
	case w.Verb == "count":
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
func (w *worker) noteAside(verdict bool) {
	o := &w.outcome
	if verdict && o.invalid == nil {
		w.note("%s: %s", o.name, w.verdict(o))
	}
	if w.Stats && o.invalid == nil {
		w.note("%s: %s", o.name, w.sayWork(o))
	}
}

// appendPictures draws the answers as SVG or DOT, or the bare board if there are none.
func (w *worker) appendPictures(dst []byte, last bool) []byte {
	o := &w.outcome
	if o.invalid != nil {
		return dst
	}
	scenes := w.scenes()
	if last && w.printed == 0 && len(scenes) == 0 {
		scenes = append(scenes, w.clashScene())
	}
	for _, scene := range scenes {
		var err error
		dst, err = appendPicture(dst, w.Format, scene)
		if err != nil {
			o.fail(err)
		}
	}
	if last {
		w.noteAside(o.stopped != "")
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
func (w *worker) scenes() []draw.Scene {
	o := &w.outcome
	var scenes []draw.Scene
	for i, answer := range o.answers {
		scenes = append(scenes, draw.Scene{Title: w.title(i), Board: o.puzzle.Board(), Facts: o.puzzle.Facts(answer)})
	}
	if w.Verb == "check" && len(scenes) == 2 {
		scenes[0].Focus, scenes[1].Focus = differences(scenes[0].Facts, scenes[1].Facts), differences(scenes[1].Facts, scenes[0].Facts)
	}
	return scenes
}

// clashScene shows the board, and any candidates, or clues on it that clash.
func (w *worker) clashScene() draw.Scene {
	o := &w.outcome
	scene := draw.Scene{Title: o.name + ": " + w.verdict(o), Board: o.puzzle.Board(), Facts: o.clashing, Because: o.clashCells}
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
