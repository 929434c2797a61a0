package deduce

import "slices"

// This file follows a failure back to the events, clues and units that it rests on.

// trace completes a proof whose end is known with the events from start on, and marks those that it needs.
func (p *prover) trace(found *proof, start int) *proof {
	found.events = slices.Clone(p.trail[start:])
	p.grounds = p.grounds[:0]
	for _, inner := range found.cases {
		found.cites.InPlaceUnion(&inner.cites)
		found.leaves += inner.leaves
		for _, c := range inner.needs {
			p.need(c)
		}
	}
	p.blame(found, event{cause: found.end, candidate: none, status: placed}, len(p.trail))
	for i := len(found.events) - 1; i >= 0; i-- {
		e := &found.events[i]
		e.needed = p.needed[e.candidate]
		if e.needed && e.cause != supposition {
			first := i // a rule did not need its own removals
			for e.rule != none && found.events[first-1].cause == e.cause {
				first--
			}
			p.blame(found, *e, start+first)
		}
	}
	for _, c := range p.grounds {
		p.needed[c] = false
		if int(p.position[c]) < start {
			found.needs = append(found.needs, c)
		}
	}
	p.work += len(found.events)
	return found
}

func (p *prover) need(c int32) {
	if !p.needed[c] {
		p.needed[c], p.grounds = true, append(p.grounds, c)
	}
}

// blame cites an event's cause, and needs what that rested on before some point of the trail.
// A failure is an event with no candidate.
func (p *prover) blame(found *proof, e event, before int) {
	if e.rule != none {
		found.cites.InPlaceUnion(&p.rules[e.rule].cites)
		p.blameRule(p.rules[e.rule], int(e.candidate), before)
		return
	}
	p.cite(&found.cites, e.unit)
	p.weights[e.unit]++
	for _, c := range p.places[e.unit] {
		if p.status[c] != open && p.status[c] != e.status {
			p.need(c)
		}
	}
}

// blameRule needs enough removals to leave the rule no combination, or none with the candidate lost.
func (p *prover) blameRule(r *ruleEngine, lost, before int) {
	isGround := func(c int) bool {
		return p.status[c] == removed && (len(p.within[c]) == 0 || int(p.position[c]) < before) &&
			(lost == none || p.candidates[c].Cell != p.candidates[lost].Cell)
	}
	t := r.table
	if t == nil {
		for _, c := range r.candidates {
			if len(p.within[c]) > 0 && isGround(c) {
				p.need(int32(c))
			}
		}
		return
	}
	copy(t.left, t.all)
	if lost != none {
		copy(t.left, t.usesOf(slices.Index(t.candidates, lost)))
	}
	p.lost = p.lost[:0]
	for k, c := range t.candidates {
		switch {
		case !isGround(c):
		case len(p.within[c]) == 0 || p.needed[c]:
			t.strike(k)
		default:
			p.lost = append(p.lost, k)
		}
	}
	slices.SortFunc(p.lost, func(a, b int) int { return int(p.position[t.candidates[a]] - p.position[t.candidates[b]]) })
	for _, k := range p.lost {
		if intersects(t.left, t.usesOf(k)) {
			t.strike(k)
			p.need(int32(t.candidates[k]))
		}
	}
}
