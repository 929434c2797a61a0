//go:build !unix

package main

func reportClosedPipes() {}

// Without SIGPIPE, a closed pipe is reported like any other failed write.
func isClosedPipe(error) bool { return false }
