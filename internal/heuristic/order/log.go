package order

import "slices"

// A move is tried by making it, and taken back from logs.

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
