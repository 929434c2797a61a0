package search

func newAuto(r *run) (walker, error) { return newTrailed(r) }
