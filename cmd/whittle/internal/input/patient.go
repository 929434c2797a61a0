package input

import (
	"context"
	"io"
	"time"
)

// moment is how long an input must be silent for its writer to be taken as waiting.
const moment = 10 * time.Millisecond

// Patient reads a pipe or a terminal. It gathers what comes with no pause, since readers take a
// short read for one. At a pause it calls idle, so that queued puzzles are not kept waiting.
// It gives up when ctx ends.
func Patient(ctx context.Context, r io.Reader, idle func()) io.Reader {
	return &patientReader{ctx: ctx, r: r, idle: idle, buffer: make([]byte, 64<<10)}
}

type patientReader struct {
	ctx  context.Context
	r    io.Reader
	idle func()

	buffer  []byte     // an abandoned read must not write to the caller's
	pending chan chunk // of the read that is under way, or nil
	paused  bool       // that read has taken a moment already
	rest    chunk
}

type chunk struct {
	data []byte
	err  error
}

func (p *patientReader) Read(dst []byte) (n int, err error) {
	for p.ctx.Err() == nil {
		copied := copy(dst[n:], p.rest.data)
		n, p.rest.data = n+copied, p.rest.data[copied:]
		switch {
		case n == len(dst) || n > 0 && (p.paused || p.rest.err != nil):
			return n, nil
		case p.rest.err != nil:
			return 0, p.rest.err
		}
		p.await()
	}
	return 0, p.ctx.Err()
}

// await waits for the next chunk: at first for a moment, and if called again for as long as it takes.
func (p *patientReader) await() {
	if p.pending == nil {
		p.pending = make(chan chunk, 1)
		go func(done chan<- chunk) {
			n, err := p.r.Read(p.buffer)
			done <- chunk{p.buffer[:n], err}
		}(p.pending)
	}
	var silence <-chan time.Time
	if p.paused {
		p.idle()
	} else {
		silence = time.After(moment)
	}
	select {
	case p.rest = <-p.pending:
		p.pending, p.paused = nil, false
	case <-silence:
		p.paused = true
	case <-p.ctx.Done():
	}
}
