// Package ring is the queue of propagation, which never allocates.
package ring

import "math/bits"

// A Queue has room for each id once.
type Queue struct {
	ids        []int32
	head, tail uint32
}

// New returns a queue for so many ids.
func New(ids int) Queue { return Queue{ids: make([]int32, 1<<bits.Len(uint(ids)))} }

// Empty reports whether no id is waiting.
func (q *Queue) Empty() bool { return q.head == q.tail }

// Push adds an id that is not waiting.
func (q *Queue) Push(id int32) {
	q.ids[q.tail&uint32(len(q.ids)-1)] = id
	q.tail++
}

// Pop takes the id that has waited longest.
func (q *Queue) Pop() int32 {
	q.head++
	return q.ids[(q.head-1)&uint32(len(q.ids)-1)]
}

// Reserve makes room for so many ids.
func (q *Queue) Reserve(ids int) {
	if ids > len(q.ids) {
		larger := New(ids)
		for !q.Empty() {
			larger.Push(q.Pop())
		}
		*q = larger
	}
}
