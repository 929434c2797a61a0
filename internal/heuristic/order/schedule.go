package order

import (
	"cmp"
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
	calmUntil int64
	jobLog    []loggedJob
	useLog    []use
	choiceLog []loggedChoice
	dragged   []*job
}

type loggedJob struct {
	*job
	was placement
}

type loggedChoice struct {
	*choice
	was int
}

func (s *schedule) log(j *job) {
	if j.logged {
		return
	}
	j.logged, s.jobLog = true, append(s.jobLog, loggedJob{j, j.placement})
	for _, t := range j.tasks {
		s.useLog = append(s.useLog, t.use)
	}
}

func (s *schedule) pick(c *choice, option int) {
	s.choiceLog, c.chosen = append(s.choiceLog, loggedChoice{c, c.chosen}), option
}

func (s *schedule) commit() {
	for _, l := range s.jobLog {
		l.logged = false
	}
	s.jobLog, s.useLog, s.choiceLog, s.isChanged = s.jobLog[:0], s.useLog[:0], s.choiceLog[:0], false
}

func (s *schedule) rollBack() {
	uses := s.useLog
	for _, l := range s.jobLog {
		s.faults += l.was.faults - l.faults
		l.placement = l.was
		for i, t := range l.tasks {
			t.use = uses[i]
		}
		uses = uses[len(l.tasks):]
	}
	for _, l := range slices.Backward(s.choiceLog) {
		l.chosen = l.was
	}
	s.meter.Step(len(s.useLog))
	s.readCapacities()
	s.commit()
}

// reorder puts some jobs at the places from one on.
func (s *schedule) reorder(from int, jobs []*job) {
	for i, j := range jobs {
		s.order[from+i], j.rank = j, from+i
	}
	s.meter.Step(len(jobs))
}

// sortByKeys lets a job pass none that it must follow.
func (s *schedule) sortByKeys() {
	for _, j := range s.order {
		for _, earlier := range j.before {
			j.key = max(j.key, earlier.key)
		}
	}
	slices.SortStableFunc(s.order, func(a, b *job) int { return cmp.Compare(a.key, b.key) })
	s.reorder(0, s.order)
	s.meter.Change(len(s.order))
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
	s.calmUntil = far
	for rank := from; rank < len(s.order) && (rank < unmoved || s.isChanged); rank++ {
		j := s.order[rank]
		if rank%jobsPerLook == 0 && (s.stopped() || rank >= unmoved && s.costLimit < math.MaxInt64 && s.values.CostSoFar() > s.costLimit) {
			s.log(j)
			j.faults, s.faults, s.isChanged = j.faults+far, s.faults+far, true
			break
		}
		s.place(j, rank >= unmoved)
		if earlier := s.drag(j); earlier != nil {
			s.unplaceFrom(earlier.rank)
			rank, unmoved = earlier.rank-1, max(unmoved, rank+1)
		}
	}
	for _, j := range s.dragged {
		j.draggedTo = -far
	}
	s.dragged = s.dragged[:0]
}

// drag returns a job that has been placed too long before another, and must be placed again
// (Franck, Neumann and Schwindt's unscheduling). It gives up after a few for each job.
func (s *schedule) drag(j *job) *job {
	for _, d := range j.drags {
		s.meter.Read(1)
		if len(s.dragged) >= maxDrags+2*len(s.order) || j.faults > 0 || !d.isKnownAt(j.rank) || s.values.Get(&d.start.present) == 0 {
			continue
		}
		if least, binds := s.values.Under(&d.Floor); binds && least-d.start.offset > d.job.at {
			d.job.draggedTo, s.dragged = min(least-d.start.offset, far/2), append(s.dragged, d.job)
			return d.job
		}
	}
	return nil
}

// unplaceFrom takes back the uses of the jobs from a place on, and saves none that the move in hand has changed.
func (s *schedule) unplaceFrom(rank int) {
	s.rewind(min(rank, s.prefix))
	for _, j := range s.order[s.prefix:rank] {
		s.book(j)
	}
}

func (s *schedule) place(j *job, isUnmoved bool) {
	s.log(j)
	was, uses := j.placement, s.useLog[len(s.useLog)-len(j.tasks):]
	if s.jobLog[len(s.jobLog)-1].job != j {
		uses = nil
	}
	from := max(j.release, j.draggedTo)
	if isUnmoved && !j.isDropped && !j.canBeDragged {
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
	isSame := uses != nil && j.at == was.at && j.faults == was.faults
	for i, t := range j.tasks {
		isSame = isSame && t.use == uses[i]
		if t.columns != nil {
			s.values.Set(t.column, t.across)
			isSame, s.calmUntil = false, -far // a skyline passes a change on to any height
		}
	}
	if !isSame {
		s.isChanged, s.calmUntil = true, min(s.calmUntil, j.at, was.at)
	}
}

// drop leaves out the optional tasks of a job that is too late. They stay chosen, for when there is room.
func (s *schedule) drop(j *job) {
	for _, c := range j.choices {
		if c.optional && c.chosen >= 0 {
			s.values.Set(c.options[c.chosen], 0)
			j.isDropped = true
		}
	}
	if j.isDropped {
		j.at = s.fit(j, j.release)
		j.faults = s.set(j, j.at)
	}
}

// span returns for how long a job has uses.
func (j *job) span() (longest int64) {
	for _, t := range j.tasks {
		longest = max(longest, t.to-j.at)
	}
	return longest
}

func (s *schedule) tell(c *choice) {
	for i, x := range c.options {
		var present int64
		if i == c.chosen {
			present = 1
		}
		s.values.Set(x, present)
	}
	s.meter.Read(len(c.options))
}

func (s *schedule) takeSoonest(c *choice) {
	j, best, soonest := c.job, 0, int64(math.MaxInt64)
	s.pick(c, 0)
	for c.chosen = range c.options {
		s.tell(c)
		j.at = s.fit(j, j.release)
		if end := j.at + j.span() + min(s.set(j, j.at), 1)*far; end < soonest {
			best, soonest = c.chosen, end
		}
	}
	c.chosen, c.isOpen = best, false
}

// set gives a job's variables their values at a time, and returns by how much they are too late.
func (s *schedule) set(j *job, time int64) (faults int64) {
	for i := range j.starts {
		if x := &j.starts[i]; s.values.Get(&x.present) == 1 {
			s.values.Set(x.x, time+x.offset)
			faults += excess(x.windows, time+x.offset)
		} else {
			s.values.Set(x.x, x.windows[0].lo)
		}
	}
	s.meter.Read(len(j.starts))
	return faults
}

// maxBumps ends the search for a time, where a job's floors rise with it.
const maxBumps = 1 << 16

// fit returns the first time from a given one on at which a job can start, and gives its tasks their uses there.
func (s *schedule) fit(j *job, time int64) int64 {
	time = max(time, j.starts[0].windows[0].lo)
	if !j.isReflexive {
		return s.findRoom(j, s.lift(j, time), true)
	}
	for bumps := 0; ; bumps++ {
		isLate := s.set(j, time) > 0
		lifted := s.lift(j, time)
		isHopeless := isLate || bumps == maxBumps
		if bumps > 0 && (lifted == time || isHopeless) {
			s.measure(j, time)
			if isHopeless || s.hasRoom(j) {
				return time
			}
			lifted++
		}
		time = s.findRoom(j, lifted, false)
	}
}

// lift raises a time to a job's floors.
func (s *schedule) lift(j *job, time int64) int64 {
	for i := range j.starts {
		x := &j.starts[i]
		if len(x.floors) == 0 || s.values.Get(&x.present) == 0 {
			continue
		}
		s.meter.Read(len(x.floors))
		for k := range x.floors {
			f := &x.floors[k]
			if !f.isKnownAt(j.rank) {
				continue
			}
			if least, binds := s.values.Under(&f.Floor); binds {
				time = max(time, min(least-x.offset, far/2))
			}
		}
	}
	return time
}

// measure gives a job's tasks their uses at a time, by the evaluator's lengths.
func (s *schedule) measure(j *job, time int64) {
	for _, t := range j.tasks {
		t.from = time + t.offset
		t.to, t.width = s.extent(t)
	}
	s.meter.Read(len(j.tasks))
}

func (s *schedule) extent(t *task) (to, width int64) {
	return t.from + s.values.Get(&t.duration)*s.values.Get(&t.present), s.values.Get(&t.breadth)
}

func (s *schedule) hasRoom(j *job) bool {
	return !slices.ContainsFunc(j.tasks, func(t *task) bool { return t.runs() && t.resource.earliest(t) > t.from })
}

// findRoom returns the first time from a given one on that is in a job's windows, and at which its
// tasks fit. Unless their lengths are known, it takes them at their shortest.
func (s *schedule) findRoom(j *job, time int64, lengthsAreKnown bool) int64 {
	s.measure(j, time)
	for _, t := range j.tasks {
		if !lengthsAreKnown {
			t.to = min(t.to, t.from+t.shortest)
		}
	}
	// It goes round the windows and the tasks, until all of them in a row agree.
	all := 1 + len(j.tasks)
	for i, agreed := 0, 0; agreed < all; i, agreed = i+1, agreed+1 {
		if i == all {
			i = 0
		}
		first := time
		if i == 0 {
			first = s.enterWindows(j, time)
		} else if t := j.tasks[i-1]; t.runs() {
			first = t.resource.earliest(t) - t.offset
		}
		if first > time {
			for _, t := range j.tasks {
				t.from, t.to = t.from+first-time, t.to+first-time
			}
			time, agreed = first, 0
		}
	}
	return time
}

// enterWindows returns the first time from a given one on that all of a job's windows have, or that is past them.
func (s *schedule) enterWindows(j *job, time int64) int64 {
	for {
		first := time
		for _, starts := range [...][]start{j.starts, j.conditions} {
			for i := range starts {
				if x := &starts[i]; s.values.Get(&x.present) == 1 {
					first = next(x.windows, first+x.offset) - x.offset
				}
			}
		}
		if first == time || len(j.starts)+len(j.conditions) == 1 {
			return first
		}
		time = first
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
