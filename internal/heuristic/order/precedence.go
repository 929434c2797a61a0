package order

import (
	"cmp"
	"slices"
)

// The order keeps to the precedences, but for those that close a cycle.

// sortTopologically makes the first order: by the latest starts, as far as the jobs that they must follow allow.
// It cuts a cycle of those, as limits on a wait make, at the job that can start first.
func (s *scheduler) sortTopologically() {
	slices.SortStableFunc(s.order, func(a, b *job) int { return cmp.Compare(a.starts[0].windows[0].lo, b.starts[0].windows[0].lo) })
	waiting := make([]int, len(s.order))
	for i, j := range s.order {
		j.rank, waiting[i] = i, len(j.before)
		for _, earlier := range j.before {
			earlier.after = append(earlier.after, j)
		}
	}
	var sorted []*job
	enter := func(j *job) { waiting[j.rank], sorted = -1, append(sorted, j) }
	for _, j := range s.order {
		if waiting[j.rank] == 0 {
			enter(j)
		}
	}
	for done, first := 0, 0; done < len(s.order); done++ {
		for ; done == len(sorted); first++ {
			if waiting[first] > 0 {
				enter(s.order[first])
			}
		}
		for _, later := range sorted[done].after {
			waiting[later.rank]--
			if waiting[later.rank] == 0 {
				enter(later)
			}
		}
	}
	s.reorder(0, sorted)
	for _, j := range s.order {
		j.findDrags()
		j.before = slices.DeleteFunc(j.before, func(other *job) bool { return other.rank > j.rank })
		j.after = slices.DeleteFunc(j.after, func(other *job) bool { return other.rank < j.rank })
		windows := j.starts[0].windows
		j.key = windows[len(windows)-1].hi
		if windows[0].lo == j.key && !slices.ContainsFunc(j.tasks, func(t *task) bool { return t.columns != nil }) {
			j.key = -far // it can go nowhere else
		}
	}
	s.sortByKeys()
}

// findDrags hands the floors of a job that a cycle has cut to the jobs that they need.
func (j *job) findDrags() {
	for i := range j.starts {
		for k := range j.starts[i].floors {
			f := &j.starts[i].floors[k]
			for _, other := range f.needs {
				if other.rank > j.rank && slices.Contains(j.before, other) {
					other.drags, j.canBeDragged = append(other.drags, drag{f, j, &j.starts[i]}), true
				}
			}
		}
	}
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

// drag returns a job that has been placed too long before another, and must be placed again
// (Franck, Neumann and Schwindt's unscheduling). It gives up after a few for each job.
func (s *schedule) drag(j *job) *job {
	for _, d := range j.drags {
		s.meter.Read(1)
		if len(s.dragged) >= maxDrags+2*len(s.order) || j.faults > 0 || !d.areKnownAt(j.rank) || s.values.Get(&d.start.present) == 0 {
			continue
		}
		if least, binds := s.values.Under(&d.Floor); binds && least-d.start.offset > d.job.at {
			d.job.draggedTo, s.dragged = min(least-d.start.offset, far/2), append(s.dragged, d.job)
			return d.job
		}
	}
	return nil
}
