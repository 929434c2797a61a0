package demo

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Line is the words of a line that has any, short of a # that starts a comment.
type Line struct {
	Number int
	Words  []string
	Text   string
}

const maxBytes = 16 << 20

// readLines returns at least one line, or an error.
func readLines(r io.Reader) ([]Line, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, encoding.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, errors.New("the file is over 16 MB")
	}
	var lines []Line
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;:=|"`, c) })
		if len(words) > 0 {
			lines = append(lines, Line{i + 1, words, line})
		}
	}
	if len(lines) == 0 {
		return nil, errors.New("the file is empty")
	}
	return lines, nil
}

// Errorf returns an error that names the line.
func (l Line) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", l.Number, fmt.Sprintf(format, args...))
}

// IsNumbers reports whether every word is a number.
func (l Line) IsNumbers() bool {
	return !slices.ContainsFunc(l.Words, func(word string) bool {
		_, err := strconv.ParseFloat(word, 64)
		return err != nil
	})
}

// Ints returns the words as whole numbers of at most 32 bits.
func (l Line) Ints() ([]int, error) {
	numbers := make([]int, len(l.Words))
	for i, word := range l.Words {
		n, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			return nil, l.Errorf("%.20q is not a whole number within ±2 billion", word)
		}
		numbers[i] = int(n)
	}
	return numbers, nil
}
