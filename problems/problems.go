// Package problems holds what the ready-made problems below it have in common.
//
// Each of sudoku, queens, nqueens and coloring has the same shape: a plain
// struct for one instance, with a Validate method; Read, which streams the
// instances of a file; Write, whose output reads back in; and NewModel, which
// states the instance as a csp.Model and turns solutions back into answers.
//
//	for p, err := range sudoku.Read(file, problems.ReadOptions{File: "daily.sdk"}) {
//		if err != nil {
//			log.Print(err) // daily.sdk:12: row 3 has 8 cells, not 9
//			continue       // the rest of the file is still read
//		}
//		...
//	}
//
// Package model reads a problem of the user's own, typed as text.
//
// Rows, columns, cells and vertices count from 0 in Go, and from 1 in every
// file, name and message.
package problems

import "fmt"

// ReadOptions tells a reader where its input is from and whom to tell of
// doubtful lines. The zero value is ready to use.
type ReadOptions struct {
	// File names the input in errors and notes, and in the name "file:line"
	// that an instance without a title gets. The default is "input".
	File string
	// Note, if set, hears of each line that was skipped although it might have
	// been data, and of each choice made between two ways to read a line.
	Note func(Note)
	// Settled names the rules that the caller decides itself, such as "torus" or "stars".
	// A title or prose that names one then raises no doubt.
	Settled []string
	// Decoration says that no title or prose near a puzzle is a rule. Lines such as "rules: torus" still count.
	Decoration bool
}

// A Note is a reader's remark on a line that did not stop an instance from being read.
type Note struct {
	File string
	Line int // from 1
	Text string
}

// String returns "file:line: text".
func (n Note) String() string { return fmt.Sprintf("%s:%d: %s", n.File, n.Line, n.Text) }

// A ReadError stands for one instance that could not be read. Every error that
// a reader yields is a *ReadError, and the reader goes on after it unless the
// input itself has failed.
type ReadError struct {
	Name string // what the instance would have been called
	File string
	Line int // from 1
	Err  error
}

// Error returns "file:line: cause".
func (e *ReadError) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

// Unwrap returns the cause.
func (e *ReadError) Unwrap() error { return e.Err }

// A Unit is a named group of cells that one rule speaks of, such as "row 3" or
// "region C". A cell of a board of size n is the number row*n + column.
type Unit struct {
	Name  string
	Cells []int
}
