package order

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
)

// A schedule is an order of jobs, and where that places them.
type schedule struct {
	meter       *work.Meter
	values      *evaluator.Evaluator
	stopped     func() bool
	order       []*job
	resources   []resource
	profiles    []*profile
	entangled   []*task // those whose length or presence depends on other jobs, which may be placed later
	isEntangled bool    // there are such tasks, or such a capacity
	breadth     float64 // the resources' in all, to turn an area into a time

	faults    int64 // the jobs', in all
	prefix    int   // the resources have saved the uses of so many jobs
	costLimit int64 // placing is given up once the cost passes this, with the later jobs as they were
	isChanged bool  // since the last commit
	// No job has changed before this time, so a job that is later in the order still cannot start there.
	calmUntil  int64
	calmOf     []int64 // the same, by resource
	placings   int     // so far
	shifted    []*job  // by the move in hand, if all the others have kept their order
	oldUses    []use   // of the job in hand
	jobLog     []loggedJob
	useLog     []use
	choiceLog  []loggedChoice
	dragged    []*job
	hasDragged bool
}

// reorder puts some jobs at the places from one on.
func (s *schedule) reorder(from int, jobs []*job) {
	for i, j := range jobs {
		s.order[from+i], j.rank = j, from+i
	}
	s.meter.Step(len(jobs))
}

// rewind leaves the resources with the uses of the first so many jobs.
func (s *schedule) rewind(prefix int) {
	for _, r := range s.resources {
		if prefix < s.prefix || prefix == 0 {
			r.clear()
		} else {
			r.restore()
		}
	}
	s.readCapacities()
	if prefix < s.prefix {
		s.prefix = 0
	} else if prefix == s.prefix && prefix > 0 {
		return
	}
	for _, j := range s.order[s.prefix:prefix] {
		s.book(j)
	}
	for _, r := range s.resources {
		r.save()
	}
	s.prefix = prefix
}

func (s *schedule) readCapacities() {
	for _, p := range s.profiles {
		p.capacity = s.values.Get(&p.limit)
	}
}

func (s *schedule) book(j *job) (faults int64) {
	for _, t := range j.tasks {
		if t.runs() {
			faults += t.resource.add(t)
		}
	}
	return faults
}

const (
	jobsPerLook = 8 // at the cost and the clock
	maxDrags    = 16
)

// placeFrom places the jobs from one place on. Those from another on have kept their ranks and all else.
func (s *schedule) placeFrom(from, unmoved int) {
	if s.isEntangled {
		from, unmoved = 0, len(s.order)
	}
	s.rewind(from)
	ordered := unmoved // from here on, a job is placed only if it is disturbed
	if len(s.shifted) > 0 && !s.isEntangled {
		ordered = from
	}
	s.beginPlacing()
	for rank := from; rank < len(s.order) && (rank < unmoved || s.isChanged); rank++ {
		j := s.order[rank]
		if rank%jobsPerLook == 0 && (s.stopped() || rank >= unmoved && s.costLimit < math.MaxInt64 && s.values.CostSoFar() > s.costLimit) {
			s.log(j)
			j.faults, s.faults, s.isChanged = j.faults+far, s.faults+far, true
			break
		}
		if rank >= ordered && s.isUndisturbed(j) {
			s.book(j)
		} else {
			s.place(j, rank >= unmoved)
		}
		if earlier := s.drag(j); earlier != nil {
			s.unplaceFrom(earlier.rank)
			rank, unmoved = earlier.rank-1, max(unmoved, rank+1)
			ordered = unmoved
		}
	}
	for _, j := range s.dragged {
		j.draggedTo, s.hasDragged = -far, true
	}
	s.dragged = s.dragged[:0]
}

// unplaceFrom takes back the uses of the jobs from a place on, and saves none that the move in hand has changed.
func (s *schedule) unplaceFrom(rank int) {
	s.rewind(min(rank, s.prefix))
	for _, j := range s.order[s.prefix:rank] {
		s.book(j)
	}
}

// beginPlacing counts the old uses of the shifted jobs as changed.
func (s *schedule) beginPlacing() {
	s.calmUntil, s.placings, s.calmOf = far, s.placings+1, s.calmOf[:0]
	for range s.resources {
		s.calmOf = append(s.calmOf, far)
	}
	for _, j := range s.shifted {
		j.changedIn = s.placings
		for _, t := range j.tasks {
			if t.columns != nil {
				s.calmOf[t.resourceIndex] = -far
			} else if t.runs() {
				s.calmOf[t.resourceIndex] = min(s.calmOf[t.resourceIndex], t.from)
			}
		}
	}
	s.shifted = s.shifted[:0]
}

// isUndisturbed reports whether a job would be placed as it was.
func (s *schedule) isUndisturbed(j *job) bool {
	if j.changedIn == s.placings || j.logged || j.faults > 0 || j.isDropped || j.canBeDragged {
		return false
	}
	s.meter.Step(len(j.tasks) + len(j.needs))
	isCalm := true
	for _, t := range j.tasks {
		if t.runs() && t.to > s.calmOf[t.resourceIndex] {
			return false
		}
		isCalm = isCalm && (!t.runs() || s.calmOf[t.resourceIndex] == far)
	}
	// A set-up may reach back from a later task.
	return !slices.ContainsFunc(j.needs, func(other *job) bool { return other.changedIn == s.placings }) && (isCalm || s.hasRoom(j))
}

func (s *schedule) place(j *job, isUnmoved bool) {
	was, wasPrepared := j.placement, j.logged
	s.log(j)
	s.oldUses = s.oldUses[:0]
	for _, t := range j.tasks {
		s.oldUses = append(s.oldUses, t.use)
	}
	from := max(j.release, j.draggedTo)
	if isUnmoved && !j.isDropped && !j.canBeDragged && !j.hasForeignGuards {
		from = max(from, min(j.at, s.calmUntil-j.span()))
	}
	for _, c := range j.choices {
		if c.isOpen {
			s.takeSoonest(c)
		}
		s.tell(c)
	}
	j.at = s.fit(j, from)
	j.faults, j.isDropped = s.set(j, j.at), false
	if j.faults > 0 {
		s.drop(j)
	}
	j.faults += s.book(j)
	s.faults += j.faults - was.faults
	isSame := !wasPrepared && j.placement == was
	for i, t := range j.tasks {
		calm := &s.calmOf[t.resourceIndex]
		if old := &s.oldUses[i]; t.use != *old && (t.runs() || old.runs()) {
			isSame, *calm = false, min(*calm, t.from, old.from)
		}
		if t.columns != nil {
			s.values.Set(t.column, t.across)
			isSame, s.calmUntil, *calm = false, -far, -far // a skyline passes a change on to any height
		}
	}
	if !isSame {
		s.isChanged, s.calmUntil, j.changedIn = true, min(s.calmUntil, j.at, was.at), s.placings
	}
}

// staleTasks counts those that have changed since they were placed, and the capacities that have fallen since, or below 0.
func (s *schedule) staleTasks() (count int64) {
	for _, t := range s.entangled {
		if to, width := s.extent(t); to != t.to || width != t.width {
			count++
		}
	}
	for _, p := range s.profiles {
		if capacity := s.values.Get(&p.limit); capacity < max(p.capacity, 0) {
			count++
		}
	}
	return count
}

// end returns that of the last task.
func (s *schedule) end() int64 {
	last := int64(-far)
	for _, j := range s.order {
		last = max(last, j.at+j.span())
	}
	return last
}

// overhang returns the area that lies past a time, as a time.
func (s *schedule) overhang(ceiling int64) (total float64) {
	for _, j := range s.order {
		for _, t := range j.tasks {
			if t.to > ceiling && t.runs() {
				total += float64(t.width) * float64(t.to-ceiling)
			}
		}
	}
	s.meter.Step(len(s.order))
	return total / s.breadth
}
