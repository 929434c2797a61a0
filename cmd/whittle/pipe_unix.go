//go:build unix

package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// reportClosedPipes makes a write to a closed pipe an error, not sudden death.
// Unlike ignoring the signal, catching it is not passed on to child processes.
func reportClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
