//go:build !amd64 || purego

package packed

func fixpoint(l *layout, state, from, mask []block) (emptied int32) {
	return fixpointPlain(l, state, from, mask)
}

func narrowest(l *layout, state []block, suspects []suspect) (lane int32) {
	return narrowestPlain(l, state, suspects)
}

func keep(state, mask []block) { keepPlain(state, mask) }
