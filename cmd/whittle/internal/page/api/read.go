package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"
	"net/url"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems"
)

// Opening a file or pasted text, whose problem the user need not name.

const (
	maxPuzzles    = 500 // read from one file, good or bad
	maxNotes      = 50
	tellingBytes  = 16 << 10 // the start of a file, which shows what it was meant as
	defaultColors = 3
	pasted        = "pasted" // the file's name, for text that came from none
)

// An upload is a file, or pasted text.
type upload struct {
	name         string
	content      []byte
	isDecoration bool
}

type contents struct {
	Boards []*board `json:"boards"`
	Notes  []string `json:"notes,omitempty"`
	faults []error
}

// read answers with the puzzles in a file. The query names the problem, or lists
// those that it may be, the likeliest first. With "decoration", no prose in the file is a rule.
func read(ctx context.Context, query url.Values, file []byte) ([]byte, error) {
	c, err := readAny(ctx, strings.Split(query.Get("problem"), ","), upload{query.Get("file"), file, query.Has("decoration")})
	if err != nil {
		return nil, err
	}
	return json.Marshal(c)
}

// readAny reads a file as each of the problems, and keeps the best reading. If all
// fail, the error is that of the problem which the text looks like, or the first.
func readAny(ctx context.Context, kinds []string, file upload) (best contents, err error) {
	meant := false // as a problem that it cannot be read as
	for _, kindName := range kinds {
		c, failure := readFile(ctx, kindName, file)
		if ctx.Err() != nil {
			return contents{}, ctx.Err()
		}
		kind, _ := problem.Lookup(kindName)
		resembles := failure != nil && kind != nil && kind.Resembles != nil && kind.Resembles(file.content[:min(len(file.content), tellingBytes)])
		if err == nil || resembles {
			err, meant = failure, resembles
		}
		if c.merit() > best.merit() {
			best = c
		}
	}
	if len(best.Boards) == 0 || meant && best.isStrained() {
		return contents{}, err
	}
	return best, nil
}

// isStrained reports whether the reading would suit other text too: it is loose, or it took a size and skipped the rest.
func (c contents) isStrained() bool {
	return c.Boards[0].isLoose() || c.Boards[0].kind().Sized != nil && len(c.Notes) > 0
}

// isLoose reports whether b is a list of edges, as which almost any text can be read.
func (b *board) isLoose() bool { return b.kind().Graphs && b.Text == "" }

// merit ranks the readings of one file. A grid of digits often reads both as a Sudoku
// and as regions, but as a Sudoku the cells of a region clash.
func (c contents) merit() int {
	if len(c.Boards) == 0 {
		return 0
	}
	first := c.Boards[0]
	givens, clashing := first.countGivens()
	switch {
	case 2*clashing > givens:
		return 1
	case len(c.faults) > len(c.Boards) || first.isLoose():
		return 2
	case givens > 0 || len(first.Cages)+len(first.Variant) > 0:
		return 4
	}
	return 3
}

// countGivens returns the number of givens, and of those that a peer repeats.
func (b *board) countGivens() (givens, clashing int) {
	for cell, digit := range b.Givens {
		if digit == 0 {
			continue
		}
		givens++
		if hasPeer(b.Units, cell, func(peer int) bool { return peer != cell && b.Givens[peer] == digit }) {
			clashing++
		}
	}
	return givens, clashing
}

// readFile fails only if no puzzle is good. Otherwise the bad ones become notes.
func readFile(ctx context.Context, kindName string, file upload) (c contents, err error) {
	kind, err := problem.Lookup(kindName)
	if err != nil {
		return c, err
	}
	note := func(text string) {
		if len(c.Notes) < maxNotes {
			c.Notes = append(c.Notes, text)
		}
	}
	r, options := newFeed(ctx, kind, file.content), problems.ReadOptions{File: file.name, Note: func(n problems.Note) { note(n.String()) }}
	for p, err := range kind.Read(r, options, problem.Settings{Context: ctx, Decoration: file.isDecoration}) {
		if ctx.Err() != nil {
			return contents{}, ctx.Err()
		}
		if len(c.Boards)+len(c.faults) == maxPuzzles {
			c.Notes = append(c.Notes, fmt.Sprintf("Only the first %d puzzles were read.", maxPuzzles))
			break
		}
		var b *board
		if err == nil {
			b, err = boardOf(p, defaultColors)
			if err != nil {
				err = &problem.Error{Name: p.Name(), Err: err}
			}
		}
		if err != nil {
			c.faults = append(c.faults, err)
			note(err.Error())
			continue
		}
		c.Boards = append(c.Boards, b)
	}
	// Where the text was cut at its limit, the last puzzle may be only part of one.
	if r.cut {
		if len(c.Boards) <= 1 {
			return contents{}, tooLargeError(r.limit)
		}
		c.Boards = c.Boards[:len(c.Boards)-1]
	}
	if len(c.Boards) == 0 {
		return c, append(c.faults, errors.New("there is no puzzle in that"))[0]
	}
	c.retitle(file.name)
	return c, resume(ctx, c.Boards, file.content[:r.taken])
}

// A feed hands a file to a reader a little at a time, and fails at its limit or once its context has ended.
type feed struct {
	ctx          context.Context
	file         []byte
	taken, limit int
	cut          bool // whether the reader has met the limit
}

func newFeed(ctx context.Context, kind *problem.Kind, file []byte) *feed {
	limit := maxTextBytes
	if kind.Graphs {
		limit = maxGraphBytes
	} else if _, _, err := image.DecodeConfig(bytes.NewReader(file)); err == nil {
		limit = maxFileBytes
	}
	return &feed{ctx: ctx, file: file, limit: limit}
}

func (f *feed) Read(p []byte) (int, error) {
	const portion = 64 << 10
	switch {
	case f.ctx.Err() != nil:
		return 0, f.ctx.Err()
	case f.taken == len(f.file):
		return 0, io.EOF
	case f.taken == f.limit:
		f.cut = true
		return 0, tooLargeError(f.limit)
	}
	n := copy(p, f.file[f.taken:min(f.taken+portion, f.limit, len(f.file))])
	f.taken += n
	return n, nil
}

// retitle gives a better name to each board that is called "file:line".
func (c contents) retitle(file string) {
	for _, b := range c.Boards {
		title := file
		if file == pasted {
			title = b.describePasted()
		}
		line, untitled := strings.CutPrefix(b.Name, file+":")
		if untitled && len(c.Boards) > 1 {
			b.Name = title + ", line " + line
		} else if untitled || b.Name == file {
			b.Name = title
		}
	}
}

// describePasted names a board by what it is. Its number is the same whenever it is pasted, and tells it from others.
func (b *board) describePasted() string {
	if kind := b.kind(); kind.NewGenerator == nil { // only games are kept in a list
		return "Pasted puzzle"
	}
	number := crc32.ChecksumIEEE(fmt.Append(nil, b.Givens, b.Regions, b.Cages, b.Rules, b.Variant)) % 10_000
	return fmt.Sprintf("Pasted %d×%[1]d %s no. %d", b.Size, capitalise(b.Problem), number)
}
