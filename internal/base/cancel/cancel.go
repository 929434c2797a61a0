// Package cancel tells inner loops that a context has ended.
package cancel

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
)

// Watch returns a flag that is set when ctx is done, and a function that ends the watch.
// Loops read the flag, which costs far less than asking the context. Others may share it.
func Watch(ctx context.Context) (stop *atomic.Bool, release func() bool) {
	if w, ok := ctx.(*watched); ok {
		if w.Err() != nil { // the watch may not have run yet
			w.stop.Store(true)
		}
		return w.stop, nothing
	}
	if ctx.Done() == nil {
		return &never, nothing
	}
	return Own(ctx)
}

// Own is [Watch] with a flag that the caller may set too.
func Own(ctx context.Context) (stop *atomic.Bool, release func() bool) {
	flag := new(atomic.Bool)
	flag.Store(ctx.Err() != nil)
	return flag, context.AfterFunc(ctx, func() { flag.Store(true) })
}

// Watched returns ctx with one watch that lasts as long as it does, for calls so short that a watch of their own would show.
func Watched(ctx context.Context) context.Context {
	stop, _ := Own(ctx)
	return &watched{ctx, stop}
}

type watched struct {
	context.Context
	stop *atomic.Bool
}

func nothing() bool { return false }

var never atomic.Bool

// Stopped reads the flag, and is how a long loop should. WebAssembly has one thread
// and no preemption, so there it now and then lets timers and the watch run.
func Stopped(stop *atomic.Bool) bool {
	if runtime.GOARCH == "wasm" && readings.Add(1)%readingsPerYield == 0 {
		runtime.Gosched()
	}
	if Observer != nil {
		Observer()
	}
	return stop.Load()
}

// Observer is called before each reading. Only a test sets it.
var Observer func()

const readingsPerYield = 128

var readings atomic.Uint32

// Err is what work that was given up returns, for a public call to replace by its context's cause.
var Err = errors.New("cancelled")

// Why returns nil until ctx ends, and then its cause, in an error that also matches
// ctx.Err(). A cause need not: that of a signal does not in Go 1.26.0.
func Why(ctx context.Context) error {
	err, cause := ctx.Err(), context.Cause(ctx)
	if err == nil || errors.Is(cause, err) {
		return cause
	}
	return ended{cause, err}
}

type ended struct{ cause, err error }

func (e ended) Error() string   { return e.cause.Error() }
func (e ended) Unwrap() []error { return []error{e.cause, e.err} }

// Cause returns [Why] in place of [Err], and any other error as it is.
func Cause(ctx context.Context, err error) error {
	if errors.Is(err, Err) {
		return Why(ctx)
	}
	return err
}
