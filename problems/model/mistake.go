package model

import "fmt"

// A Mistake is a fault in the text. It is the cause within the [*problems.ReadError] that names the file.
type Mistake struct {
	Line, Column int // from 1; columns count characters
	Cause        string
}

// Error returns the column and the cause.
func (m *Mistake) Error() string { return fmt.Sprintf("column %d: %s", m.Column, m.Cause) }

// fail gives up reading with a mistake at the token. Like go/parser, it unwinds by a panic, which [attempt] ends.
func (t token) fail(format string, args ...any) {
	panic(&Mistake{int(t.line), int(t.column), fmt.Sprintf(format, args...)})
}

// attempt returns the mistake, if any, with which a step fails.
func attempt(step func()) *Mistake { return catch[*Mistake](step) }

// catch returns what a step panics with, if that is a T.
func catch[T any](step func()) (caught T) {
	defer func() {
		cause := recover()
		var isT bool
		caught, isT = cause.(T)
		if cause != nil && !isT {
			panic(cause)
		}
	}()
	step()
	return caught
}
