package model

// Reading a text: first its data, then its declarations, and then the rest. So each may stand anywhere.

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/inner"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/scan"
)

// Parse reads a problem from text. The error is a [*problems.ReadError], whose message
// gives the line, the column and the cause. If the overrides make several problems, it returns the first.
func Parse(text string, overrides ...Override) (p *Problem, err error) {
	ReadWith(context.Background(), strings.NewReader(text), problems.ReadOptions{}, overrides...)(func(read *Problem, failure error) bool {
		p, err = read, failure
		return false
	})
	return p, err
}

// Read yields the one problem in r, or its first mistake. The text may have 4 MB.
func Read(r io.Reader, opts problems.ReadOptions) iter.Seq2[*Problem, error] {
	return ReadWith(context.Background(), r, opts)
}

// ReadWith is [Read] with other values for some of the text's lets. It yields a problem for
// each combination of those that sweep, up to the first mistake or the end of the context.
func ReadWith(ctx context.Context, r io.Reader, opts problems.ReadOptions, overrides ...Override) iter.Seq2[*Problem, error] {
	return scan.Read(r, opts, "model", func(in *scan.Input, send scan.Send[Problem]) {
		w := &watch{ctx: ctx}
		text := layout{lexer: lexer{watch: w}}
		var mistake *Mistake
		err := w.during(func() {
			mistake = attempt(func() { text.read(in) })
			if in.Stopped() { // half a model must not pass for a whole one
				mistake = nil
			} else if mistake == nil && len(text.statements) > 0 {
				mistake = text.eachProblem(cmp.Or(opts.File, "input"), overrides, onceEach(in.Notef), func(p *Problem) bool {
					send(p.Name, 1, p, nil)
					return !in.Stopped()
				})
			}
		})
		switch name := cmp.Or(text.title, opts.File, "input"); {
		case err != nil:
			in.Fail(name, 1, err)
		case mistake != nil:
			in.Fail(name, mistake.Line, mistake)
		}
	})
}

// onceEach drops the notes that a loop or a sweep repeats.
func onceEach(note func(line int, format string, args ...any)) func(int, string, ...any) {
	isTold := map[problems.Note]bool{}
	return func(line int, format string, args ...any) {
		if n := (problems.Note{Line: line, Text: fmt.Sprintf(format, args...)}); !isTold[n] {
			isTold[n] = true
			note(line, "%s", n.Text)
		}
	}
}

// eachProblem yields one for each combination of the overrides, up to the first mistake.
func (l *layout) eachProblem(file string, overrides []Override, note func(int, string, ...any), yield func(*Problem) bool) *Mistake {
	var trees []tree
	mistake := attempt(func() {
		l.makePlain()
		for _, s := range l.statements {
			trees = append(trees, parse(s, l.watch))
		}
	})
	sweep := sweep{overrides: overrides}
	for more := true; more && mistake == nil; {
		rd := newReader(cmp.Or(l.title, file), l.watch, &sweep, note)
		rd.revise(l.revised)
		mistake = rd.read(trees, l.hashed)
		more = mistake == nil && yield(rd.Problem) && sweep.advance()
	}
	return mistake
}

// A reader makes one problem from a text's trees.
type reader struct {
	*Problem
	*watch
	usage
	sweep *sweep
	note  func(line int, format string, args ...any)

	data     map[string]value     // the lets and arrays
	bindings []binding            // of the loops under way
	names    map[string]*expr     // variables and named values
	folded   map[string]string    // the names, by their lower case
	orders   map[int][]csp.Domain // by named value, the lists that have it and are in the order of labels
	isTaken  map[int]bool         // by named value: it is some variable's, or a letter of one
	awaited  map[string]awaited

	isForeseen bool // the loops under way have been sized
}

func newReader(name string, w *watch, s *sweep, note func(int, string, ...any)) *reader {
	return &reader{
		Problem: &Problem{Name: name}, watch: w, sweep: s, note: note,
		data: map[string]value{}, names: map[string]*expr{}, folded: map[string]string{},
		orders: map[int][]csp.Domain{}, isTaken: map[int]bool{}, awaited: map[string]awaited{},
	}
}

// revise records whether the text has something that the first edition read in another way.
func (rd *reader) revise(differs bool) {
	if differs {
		inner.Revise(&rd.reading)
	}
}

func (rd *reader) read(trees []tree, hashed []hashedLine) *Mistake {
	mistake := attempt(func() {
		rd.defineAll(trees)
		rest := rd.declareAll(trees)
		rd.checkHashed(hashed)
		dashes := rd.surveyDashes(trees, rest)
		for _, t := range rest {
			if rd.dashIsMinus(t, dashes) {
				t = rd.withMinus(t)
			}
			rd.add(t)
		}
	})
	var values []string
	for _, o := range rd.Overrides {
		values = append(values, fmt.Sprintf("%s = %.40s", o.Name, o.Value))
	}
	rd.Name = strings.Join(append([]string{rd.Name}, values...), ", ")
	for _, b := range rd.bindings { // a mistake leaves them as they were
		values = append(values, fmt.Sprintf("%s = %v", b.name, b.value))
	}
	if mistake != nil && len(values) > 0 {
		mistake.Cause += " (with " + strings.Join(values, ", ") + ")"
	}
	return mistake
}
