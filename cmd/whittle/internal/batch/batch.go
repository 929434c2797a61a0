// Package batch spreads items over goroutines and keeps their output in order.
//
// An item may take microseconds or hours. So items travel in chunks that are
// sized to take about a millisecond, which makes the channel's cost vanish, while
// the earliest unfinished chunk writes straight through, which keeps slow
// results prompt. Memory is bounded however long the input is.
package batch

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/whittle/whittle/internal/base/cancel"
)

const (
	chunkTime       = time.Millisecond
	minChunkLimit   = 8
	itemsAtWork     = 256 // in the chunks of all the workers together, which bounds memory
	chunksPerWorker = 32  // how far the others may run ahead of a slow chunk
)

// A Worker does one item, and writes its results to out in whole lines. out
// returns no errors: a failed write ends ctx.
type Worker[T any] func(ctx context.Context, item T, out io.Writer)

// A Batch takes items from one goroutine.
type Batch[T any] struct {
	ctx       context.Context
	workers   int
	newWorker func(cores int) Worker[T]
	out       *output
	alone     Worker[T] // runs on the caller's goroutine

	pending   []T
	chunkSize atomic.Int32
	chunks    chan chunk[T] // nil until the goroutines start
	window    chan struct{}
	running   sync.WaitGroup
}

type chunk[T any] struct {
	items []T
	part  *part
}

// New starts a batch that writes to w. newWorker is called for each goroutine,
// with the number of cores that it may use: all of them if the items come alone.
// The context returned also ends when a write fails; add no more items then.
func New[T any](ctx context.Context, w io.Writer, workers int, newWorker func(cores int) Worker[T]) (*Batch[T], context.Context) {
	ctx, end := context.WithCancel(ctx)
	b := &Batch[T]{ctx: cancel.Watched(ctx), workers: workers, newWorker: newWorker, out: newOutput(w, end)}
	b.chunkSize.Store(1)
	return b, ctx
}

// Add queues an item.
func (b *Batch[T]) Add(item T) {
	if b.workers == 1 {
		b.doAlone(item)
		return
	}
	b.pending = append(b.pending, item)
	if b.chunks == nil {
		if len(b.pending) == 1 {
			return // it may be the only one
		}
		b.start()
		b.send(b.pending[:1])
		b.pending = b.pending[1:]
	}
	if len(b.pending) >= int(b.chunkSize.Load()) {
		b.Drain()
	}
}

// Drain starts on the queued items without waiting for more. Call it when the
// input has nothing ready, or after each item that deserves every core.
func (b *Batch[T]) Drain() {
	switch {
	case len(b.pending) == 0:
		return
	case b.chunks == nil:
		b.doAlone(b.pending[0])
	default:
		b.send(b.pending)
	}
	b.pending = make([]T, 0, b.chunkSize.Load())
}

// Close finishes every item, and returns the first error in writing.
func (b *Batch[T]) Close() error {
	b.Drain()
	if b.chunks != nil {
		close(b.chunks)
		b.running.Wait()
	}
	return b.out.close()
}

func (b *Batch[T]) doAlone(item T) {
	if b.alone == nil {
		b.alone = b.newWorker(b.workers)
	}
	b.alone(b.ctx, item, b.out)
}

func (b *Batch[T]) send(items []T) {
	b.window <- struct{}{}
	b.chunks <- chunk[T]{items, b.out.newPart(func() { <-b.window })}
}

func (b *Batch[T]) start() {
	limit := max(minChunkLimit, itemsAtWork/b.workers)
	b.chunks = make(chan chunk[T], 2*b.workers)
	b.window = make(chan struct{}, chunksPerWorker*b.workers)
	for range b.workers {
		do := b.newWorker(1)
		b.running.Go(func() {
			for c := range b.chunks {
				began := time.Now()
				for _, item := range c.items {
					do(b.ctx, item, c.part)
				}
				n := len(c.items)
				fit := int(chunkTime * time.Duration(n) / (time.Since(began) + 1))
				b.chunkSize.Store(int32(max(1, min(fit, limit, 2*n))))
				b.out.finish(c.part)
			}
		})
	}
}
