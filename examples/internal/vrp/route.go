package vrp

import "slices"

// Allows reports whether a route, given without the depot, keeps a vehicle's limits and windows in real numbers.
func (in Instance) Allows(v Vehicle, route []int) bool {
	var length, work, duration float64
	earliest, latest := in.Stops[v.Depot].Ready, in.Stops[v.Depot].Due // departures that give the least duration
	from := v.Depot
	for _, to := range append(slices.Clip(route), v.Depot) {
		stop, step := in.Stops[to], in.Work(from, to)
		length, work, duration, from = length+in.Length(from, to), work+step, duration+step, to
		if !in.Timed {
			continue
		}
		if !within(earliest+duration, stop.Due) {
			return false
		}
		wait := max(stop.Ready-duration-latest, 0)
		earliest, latest = max(earliest, stop.Ready-duration)-wait, min(latest, stop.Due-duration)
		duration += wait
	}
	return within(length, v.MaxLength) && within(work, in.MaxWork) && within(duration, v.MaxDuration)
}

// within forgives the error of floating point, by which 0.1 + 0.2 exceeds 0.3.
func within(v, limit float64) bool { return v <= limit+1e-9+1e-14*limit }
