package scan

import (
	"math"
	"slices"

	"github.com/whittle/whittle/problems"
)

// Hold keeps back the instance that starts at a line, since more of it may follow, or a rule.
// send is called before the next instance or error. Later notes wait with it, to keep their order.
func (in *Input) Hold(line int, send func()) {
	in.release(line)
	in.held = send
}

// noNext stands for the line of the next instance when none is in sight.
const noNext = math.MaxInt

// release sends the instance that is held, if any. The next one starts at the given line.
func (in *Input) release(next int) {
	if in.sending { // its error
		return
	}
	above := in.sortRemarks(next)
	in.sendHeld()
	if next != noNext && next != in.remarks.start {
		in.remarks.near, in.remarks.start, in.remarks.failed = above, next, false
	}
}

func (in *Input) sendHeld() {
	if send := in.held; send != nil {
		in.held, in.sending = nil, true
		send()
		in.sending = false
	}
	in.Unhold()
}

// Unhold forgets the instance that is held, and lets the notes go.
func (in *Input) Unhold() {
	notes := in.waiting
	in.held, in.waiting = nil, nil
	for _, note := range notes {
		in.tell(note)
	}
}

func (in *Input) tell(note problems.Note) {
	const maxWaiting = 1000
	if len(in.waiting) == maxWaiting {
		in.sendHeld()
	}
	switch {
	case in.stopped:
	case in.held != nil:
		in.waiting = append(in.waiting, note)
	default:
		in.opts.Note(note)
	}
}

// Paused reports whether all input that has arrived has been read, so that its writer may be waiting for an answer.
func (in *Input) Paused() bool {
	return len(in.unread) == 0 && in.splitter.drained && in.text.Buffered() == 0 && in.source.drained()
}

// caughtUp reports whether the input has paused, and no rule waits for its instance.
func (in *Input) caughtUp() bool {
	isBetween := func(r Remark) bool { return !r.isBeside }
	return in.Paused() && !slices.ContainsFunc(in.remarks.pending, isBetween)
}
