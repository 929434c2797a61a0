package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// An exitStatus, returned as an error, ends the program with no further message.
type exitStatus int

const (
	exitAnswered exitStatus = iota
	exitNo                  // the answer is no
	exitBad                 // bad usage or input, or output that cannot be written
	exitStopped             // stopped before the full answer
)

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// worse returns the status of a batch that had both: the first of 2, 3 and 1.
func (s exitStatus) worse(other exitStatus) exitStatus {
	if s == exitBad || other == exitBad {
		return exitBad
	}
	return max(s, other)
}

// report prints a verb's error, if it needs printing, and returns the exit status.
func report(err error, stderr io.Writer) exitStatus {
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return status
	}
	switch {
	case isClosedPipe(err): // the reader has all it wants, as with "| head"
		return exitStopped
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "whittle: interrupted")
		return exitStopped
	}
	fmt.Fprintln(stderr, "whittle:", err)
	return exitBad
}

// usageError adds a pointer to the verb's help.
func usageError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if size, notNumber := strconv.Atoi(unknown.GetSpecifiedShortnames()); notNumber == nil {
			err = fmt.Errorf("-%d is neither a flag nor a size: a size must be at least 1", size)
		}
	}
	return fmt.Errorf("%w\nRun %q for usage", err, cmd.CommandPath()+" --help")
}
