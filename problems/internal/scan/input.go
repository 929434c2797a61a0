// Package scan is what the readers share. An [Input] gives numbered lines, and takes errors
// and notes. An [Alphabet] splits a line into cells, and a [Stacker] stacks the rows into
// square grids. On the way it picks out [JSON] values, and each [Remark] that names a rule.
package scan

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whittle/whittle/problems"
)

// maxBytes limits one line, and one JSON value.
const maxBytes = 32 << 20

// A Line is a line of input without its ending.
type Line struct {
	Number int
	Text   string
}

// An Input is a file being read. It also takes the reader's errors and notes.
type Input struct {
	opts     problems.ReadOptions
	fail     func(error)
	source   *File
	text     *bufio.Reader // it empties the decoder, which does not tell what it holds
	scanner  *bufio.Scanner
	splitter lineSplitter
	lines    int    // read from the scanner so far
	unread   []Line // handed back, last first
	ended    bool   // the scanner must not be asked again
	found    bool   // an instance or an error has been sent
	stopped  bool   // the caller wants no more

	held    func() // see Hold
	sending bool
	waiting []problems.Note
	remarks remarks
}

// A Send passes on the instance that starts at a line or, given an error, calls [Input.Fail].
type Send[T any] func(title string, line int, instance *T, err error)

// Read runs a reader. An input in which it finds nothing at all is an error that names what was wanted.
func Read[T any](r io.Reader, opts problems.ReadOptions, wanted string, read func(*Input, Send[T])) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		source := Sniff(r)
		text := bufio.NewReader(transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		opts.File = cmp.Or(opts.File, "input")
		in := &Input{opts: opts, source: source, text: text, scanner: bufio.NewScanner(text)}
		in.scanner.Buffer(nil, maxBytes)
		in.scanner.Split(in.splitter.split)
		send := func(instance *T, err error) {
			in.found = true
			in.stopped = in.stopped || !yield(instance, err)
		}
		in.fail = func(err error) { send(nil, err) }
		if err := source.checkIsText(); err != nil {
			in.Fail("", 1, err)
			return
		}
		read(in, func(title string, line int, instance *T, err error) {
			if err != nil {
				in.Fail(title, line, err)
			} else {
				send(instance, nil)
			}
		})
		in.release(noNext)
		switch err := in.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			in.Fail("", in.lines+1, fmt.Errorf("the line is longer than the limit of %d MB, so reading stops here", maxBytes>>20))
		case err != nil:
			in.Fail("", in.lines+1, err)
		case !in.found:
			in.Fail("", 1, fmt.Errorf("no %s found", wanted))
		}
	}
}

// A lineSplitter splits at LF, CR LF or CR, and looks at each byte once.
type lineSplitter struct {
	searched int
	afterCR  bool
	drained  bool // the last line was all that the scanner had
}

func (s *lineSplitter) split(data []byte, atEOF bool) (int, []byte, error) {
	start := 0
	if s.afterCR && len(data) > 0 && data[0] == '\n' {
		start = 1
	}
	from := max(start, s.searched)
	if i := indexOfLineEnd(data[from:]); i >= 0 {
		end := from + i
		*s = lineSplitter{afterCR: data[end] == '\r', drained: end+1 == len(data) || string(data[end:]) == "\r\n"}
		return end + 1, data[start:end], nil
	}
	if atEOF && len(data) > start {
		*s = lineSplitter{}
		return len(data), data[start:], nil
	}
	s.searched = len(data)
	return 0, nil, nil
}

// indexOfLineEnd is bytes.IndexAny for CR and LF, several times as fast. It
// searches in pieces, so that a file with only CR is not read to its end for each line.
func indexOfLineEnd(data []byte) int {
	const piece = 256
	for start := 0; start < len(data); start += piece {
		part := data[start:min(start+piece, len(data))]
		line, _, hasLF := bytes.Cut(part, []byte{'\n'})
		line, _, hasCR := bytes.Cut(line, []byte{'\r'})
		if hasLF || hasCR {
			return start + len(line)
		}
	}
	return -1
}

// Next returns the next line, unless the input or the caller's interest has ended.
func (in *Input) Next() (Line, bool) {
	switch last := len(in.unread) - 1; {
	case in.stopped:
		return Line{}, false
	case last >= 0:
		line := in.unread[last]
		in.unread = in.unread[:last]
		return line, true
	case in.ended || !in.scanner.Scan():
		in.ended = true
		return Line{}, false
	}
	in.lines++
	// Files that were joined end to end have a byte-order mark where each began.
	return Line{in.lines, strings.TrimPrefix(in.scanner.Text(), "\ufeff")}, true
}

// Found reports whether an instance or an error has been sent.
func (in *Input) Found() bool { return in.found }

// Stopped reports whether the caller wants no more, or the input has failed, which [Read] will report.
func (in *Input) Stopped() bool { return in.stopped || in.scanner.Err() != nil }

// Lines yields what [Input.Next] returns.
func (in *Input) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for {
			if line, ok := in.Next(); !ok || !yield(line) {
				return
			}
		}
	}
}

// Peek returns the next line that passes a test, and leaves it and those before it to be read.
func (in *Input) Peek(test func(Line) bool) (Line, bool) {
	var took []Line
	defer func() { in.Unread(took...) }()
	for line := range in.Lines() {
		took = append(took, line)
		if test(line) {
			return line, true
		}
	}
	return Line{}, false
}

// Below returns the next line, which is empty at the end, and leaves it to be read.
func (in *Input) Below() Line {
	line, _ := in.Peek(func(Line) bool { return true })
	return line
}

// Unread hands lines back, to be read again in the same order.
func (in *Input) Unread(lines ...Line) {
	for _, line := range slices.Backward(lines) {
		in.unread = append(in.unread, line)
	}
}

// Name returns the title or, without one, "file:line".
func (in *Input) Name(title string, line int) string {
	if title != "" {
		return title
	}
	var digits [20]byte
	return in.opts.File + ":" + string(strconv.AppendInt(digits[:0], int64(line), 10))
}

// Fail reports that the instance which starts at the line cannot be read.
// An error made by [At] points to its own line.
func (in *Input) Fail(title string, line int, err error) {
	in.release(line)
	in.remarks.failed = true
	in.fail(in.failure(title, line, err))
}

func (in *Input) failure(title string, line int, err error) error {
	failure := &problems.ReadError{Name: in.Name(title, line), File: in.opts.File, Line: line, Err: err}
	if at, ok := errors.AsType[*lineError](err); ok {
		failure.Line, failure.Err = at.line, at.error
	}
	return failure
}

type lineError struct {
	error
	line int
}

// At returns an error that belongs to a line.
func At(line int, format string, args ...any) error {
	return &lineError{fmt.Errorf(format, args...), line}
}

// Notef makes a remark on a line.
func (in *Input) Notef(line int, format string, args ...any) {
	if in.opts.Note != nil && !in.stopped {
		in.tell(problems.Note{File: in.opts.File, Line: line, Text: fmt.Sprintf(format, args...)})
	}
}

// A Feed reads an Input as bytes for a decoder. It gives no more than one line
// at a time, so the decoder takes no more lines than it needs.
type Feed struct {
	In   *Input
	mend func(Line) (string, error) // if set, gives the text for each line, or refuses it
	rest string
}

func (f *Feed) Read(p []byte) (n int, err error) {
	if f.rest == "" {
		line, ok := f.In.Next()
		if !ok {
			return 0, io.EOF
		}
		if f.mend != nil {
			line.Text, err = f.mend(line)
		}
		f.rest = line.Text + "\n"
	}
	n = copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, err
}

// Heading returns the "# name" line that a writer puts above an instance, or
// nothing if there is no name.
func Heading(mark, name string) string {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" {
		return ""
	}
	return mark + " " + name + "\n"
}

// Count returns a phrase such as "1 row" or "8 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
