package order

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
)

// A job is the tasks that one variable times. It has one place in the order.
type job struct {
	time       csp.Var     // never with an offset
	starts     []start     // the first is that of time
	conditions []condition // further windows for those
	tasks      []*task
	choices    []*choice
	// The jobs that it must follow, and those that must follow it. The order keeps to both.
	before, after []*job
	needs         []*job // all that its floors and windows read
	// Its floors or its tasks depend on its own time, as a task's length does under a calendar.
	isReflexive bool
	// The floors that it gives to jobs which must go before it, as a limit on a wait does.
	drags        []drag
	canBeDragged bool
	// Jobs that it does not follow decide on some of its windows or floors, so a change at any time may let it start earlier.
	hasForeignGuards bool
	// The cost has been seen to fall if it alone is later.
	likesWaiting bool

	placement
	rank      int   // in the order
	draggedTo int64 // by later jobs, in the placing in hand
	changedIn int   // the latest placing that changed it
	key       int64 // for sorting
	marked    bool  // by the move in hand
	logged    bool
}

// A placement is a job's part of the state.
type placement struct {
	release   int64 // it starts no earlier
	at        int64
	faults    int64
	isDropped bool // it is optional, and did not fit
}

// A start is a variable that equals a job's time, plus an offset, while one of its tasks is present.
type start struct {
	x       csp.Var
	offset  int64
	windows []window // its domain
	present evaluator.Probe
	floors  []floor
}

type window struct{ lo, hi int64 }

// A floor counts once the jobs that it reads have been placed.
type floor struct {
	evaluator.Floor
	needs
}

// A condition's windows hold while it is present, once the jobs that decide that have been placed.
type condition struct {
	start
	needs
}

type needs []*job

func (n needs) areKnownAt(rank int) bool {
	return !slices.ContainsFunc(n, func(j *job) bool { return j.rank > rank })
}

// A drag is a floor of another job's start.
type drag struct {
	*floor
	job   *job
	start *start
}

// A task is a job's use of a resource.
type task struct {
	resource                   resource
	offset                     int64 // of its start, from the job's time
	shortest                   int64
	duration, present, breadth evaluator.Probe // the breadth is a demand, or a rectangle's other side
	use
	resourceIndex int
	index         int // in the constraint's scope

	column  csp.Var // a rectangle's other coordinate
	columns []window
}

// A use is the time and the width that a task takes. It takes none unless both are positive.
type use struct{ from, to, width, across int64 }

func (u *use) runs() bool { return u.to > u.from && u.width > 0 }

const far = 1 << 40

// next returns the least value from v on that some windows have, or else v.
func next(windows []window, v int64) int64 {
	if v <= windows[0].lo || len(windows) == 1 {
		return max(v, windows[0].lo)
	}
	at, _ := slices.BinarySearchFunc(windows, v, func(w window, v int64) int { return cmp.Compare(w.hi, v) })
	if at == len(windows) {
		return v
	}
	return max(v, windows[at].lo)
}

// excess returns by how much v passes the last window.
func excess(windows []window, v int64) int64 { return max(v-windows[len(windows)-1].hi, 0) }

// span returns for how long a job has uses.
func (j *job) span() (longest int64) {
	for _, t := range j.tasks {
		longest = max(longest, t.to-j.at)
	}
	return longest
}
