//go:build !purego

package packed

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

// The kernels check no bounds: every state and mask must be as long as the layout's.

func fixpoint(l *layout, state, from, mask []block) (emptied int32) {
	if hasAVX2 {
		return fixpointAVX2(l, &state[0], &from[0], &mask[0])
	}
	return fixpointPlain(l, state, from, mask)
}

func narrowest(l *layout, state []block, suspects []suspect) (lane int32) {
	if hasAVX2 {
		return narrowestAVX2(l, &state[0], suspects)
	}
	return narrowestPlain(l, state, suspects)
}

func keepAny(state, a, b, c, d []block) {
	if hasAVX2 {
		keepAnyAVX2(state, &a[0], &b[0], &c[0], &d[0])
		return
	}
	keepAnyPlain(state, a, b, c, d)
}

func keep(state, mask []block) {
	if hasAVX2 {
		keepAnyAVX2(state, &mask[0], &mask[0], &mask[0], &mask[0])
		return
	}
	keepPlain(state, mask)
}

//go:noescape
func fixpointAVX2(l *layout, state, from, mask *block) (emptied int32)

//go:noescape
func narrowestAVX2(l *layout, state *block, suspects []suspect) (lane int32)

//go:noescape
func keepAnyAVX2(state []block, a, b, c, d *block)
