package scan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
)

// A File is an input whose kind is known from its first bytes. Reading it gives those bytes too.
type File struct {
	*bufio.Reader
	raw       *endingOnce
	kind      *mimetype.MIME
	firstLine []byte
}

// Sniff waits for no more than a line of text, so that what is typed gets an answer.
func Sniff(r io.Reader) *File {
	if file, ok := r.(*File); ok {
		return file
	}
	const enough = 512
	raw := &endingOnce{Reader: r}
	in := bufio.NewReaderSize(raw, 64<<10)
	var head []byte
	for len(head) < enough && !isLineOfText(head) {
		if _, err := in.Peek(len(head) + 1); err != nil {
			break
		}
		head, _ = in.Peek(min(in.Buffered(), enough))
	}
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	return &File{in, raw, mimetype.Detect(head), bytes.Clone(firstLine)}
}

func isLineOfText(head []byte) bool { return bytes.ContainsAny(head, "\r\n") && utf8.Valid(head) }

// endingOnce repeats the error that ended a reader, since peeking uses it up.
type endingOnce struct {
	io.Reader
	err    error
	filled bool // the last read gave all that was asked for, so more may be ready
}

func (r *endingOnce) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.Reader.Read(p)
		r.filled = n == len(p)
	}
	return n, r.err
}

// drained reports whether all that has arrived has been read.
func (f *File) drained() bool { return f.Buffered() == 0 && !f.raw.filled }

func (f *File) is(kinds ...string) bool {
	for kind := f.kind; kind != nil; kind = kind.Parent() {
		if slices.ContainsFunc(kinds, kind.Is) {
			return true
		}
	}
	return false
}

// IsPicture reports whether the file is of a kind that screenshots are read from.
func (f *File) IsPicture() bool {
	return f.is("image/png", "image/jpeg", "image/webp", "image/gif", "image/bmp")
}

// checkIsText refuses what would give pages of errors if it were read as lines.
func (f *File) checkIsText() error {
	switch {
	case f.IsPicture():
		return errors.New("this is a picture, not text; only Queens boards are read from pictures")
	case f.is("image/heic", "image/heic-sequence", "image/heif", "image/heif-sequence", "image/avif", "image/tiff", "application/pdf"):
		return errors.New("HEIC, AVIF, TIFF and PDF files are not read; type the puzzle, or give a Queens board as a PNG, JPEG, WebP, GIF or BMP screenshot")
	case f.is("application/zip", "application/x-ole-storage"):
		return errors.New("this is a workbook or a zip archive, not text; save it as CSV, or unpack it")
	case f.is("application/gzip"):
		return errors.New("this is compressed with gzip; unpack it")
	case !f.is("text/plain") && slices.Contains(f.firstLine, 0): // a name alone proves little: a board may start "MZ", as a program does
		return fmt.Errorf("this is %s, not text in UTF-8 or in UTF-16 with a byte-order mark", f.kind)
	}
	return nil
}
