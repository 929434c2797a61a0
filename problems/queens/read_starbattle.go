package queens

// Two forms of Star Battle that state the number of stars.

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

var errNoStars = errors.New("a board needs at least 1 star")

// starHeader reads "ROWS COLUMNS STARS" above a board of that size. It reports whether the line was that.
func (rd *reader) starHeader(line scan.Line) bool {
	words := scan.Words(line.Text)
	if len(words) != 3 || words[0] != words[1] {
		return false
	}
	size, errSize := strconv.Atoi(words[0])
	stars, errStars := strconv.Atoi(words[2])
	if errSize != nil || errStars != nil || size < 4 || stars < 1 || stars > min(size, MaxSize) {
		return false
	}
	next, _ := rd.Peek(func(next scan.Line) bool { return len(scan.Words(next.Text)) > 0 && !scan.IsFrame(next.Text) })
	rows := alphabet.Rows(next)
	if len(rows) == 0 || len(rows[0].Cells) != size {
		return false
	}
	rd.End()
	rd.stars[next.Number] = stars
	return true
}

// puzzLink reads a link such as "https://puzz.link/p?starbattle/6/6/1/...". It reports whether the line was one.
func (rd *reader) puzzLink(line scan.Line) bool {
	b, err := openLink(line.Text)
	if b == nil && err == nil {
		return false
	}
	title := rd.Take()
	if err != nil {
		rd.Fail(title, line.Number, err)
		rd.lost = true
		return true
	}
	rd.hold(b, nil, title, line.Number, true)
	return true
}

// openLink reads the stars and then the walls, five to a digit of base 32: first those
// between columns and then, from a new digit, those between rows, both in reading order.
func openLink(text string) (*Board, error) {
	size, body, err := scan.OpenPuzzLink(text, "starbattle", MaxSize)
	if size == 0 {
		return nil, err
	}
	count, walls, _ := strings.Cut(body, "/")
	stars, err := strconv.Atoi(count)
	if err != nil || stars < 1 {
		return nil, errNoStars
	}
	const digits = "0123456789abcdefghijklmnopqrstuv"
	half := (size*(size-1) + 4) / 5
	if len(walls) != 2*half || strings.Trim(walls, digits) != "" {
		return nil, fmt.Errorf("the link is damaged: its walls should be %d characters from 0 to v", 2*half)
	}
	regions, rooms := scan.Rooms(size, func(cell, next int) bool {
		bit := cell - cell/size
		if next == cell+size {
			bit = 5*half + cell
		}
		return strings.IndexByte(digits, walls[bit/5])&(16>>(bit%5)) != 0
	})
	if rooms != size {
		return nil, fmt.Errorf("a board of size %d needs %s, but the link's walls make %d", size, scan.Count(size, "region"), rooms)
	}
	b := &Board{Size: size, Regions: regions, Stars: stars}
	return b, b.Validate()
}
