package order

import "slices"

// The first time at which one job can start, among those that have been placed.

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
			if !f.areKnownAt(j.rank) {
				continue
			}
			if least, binds := s.values.Under(&f.Floor); binds {
				time = max(time, min(least-x.offset, far/2))
			}
		}
	}
	return time
}

// findRoom returns the first time from a given one on that is in a job's windows, and at which its
// tasks fit. Unless their lengths are known, it takes them at their shortest.
func (s *schedule) findRoom(j *job, time int64, lengthsAreKnown bool) int64 {
	s.measure(j, time)
	if !lengthsAreKnown {
		for _, t := range j.tasks {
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
		for i := range j.starts {
			first = s.enter(&j.starts[i], first)
		}
		for i := range j.conditions {
			if c := &j.conditions[i]; c.areKnownAt(j.rank) {
				first = s.enter(&c.start, first)
			}
		}
		if first == time || len(j.starts)+len(j.conditions) == 1 {
			return first
		}
		time = first
	}
}

func (s *schedule) enter(x *start, time int64) int64 {
	if s.values.Get(&x.present) != 1 {
		return time
	}
	return next(x.windows, time+x.offset) - x.offset
}

func (s *schedule) hasRoom(j *job) bool {
	return !slices.ContainsFunc(j.tasks, func(t *task) bool { return t.runs() && t.resource.earliest(t) > t.from })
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
