//go:build !purego

package packed

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// ./generate writes the kernels. They check no bounds: every state and mask must be as long as the layout's.

func fixpoint(l *layout, state, from, mask []block) (emptied int32) {
	switch {
	case !hasAVX2:
		return fixpointPlain(l, state, from, mask)
	case len(state) <= fewBlocks:
		return fixpoint2AVX2(l, &state[0], &from[0], &mask[0])
	}
	return fixpoint4AVX2(l, &state[0], &from[0], &mask[0])
}

func narrowest(l *layout, state []block, suspects []suspect) (lane int32) {
	if hasAVX2 {
		return narrowestAVX2(l, &state[0], suspects)
	}
	return narrowestPlain(l, state, suspects)
}

func keep(state, mask []block) {
	if hasAVX2 {
		keepAVX2(state, &mask[0])
		return
	}
	keepPlain(state, mask)
}

//go:noescape
func fixpoint2AVX2(l *layout, state, from, mask *block) (emptied int32)

//go:noescape
func fixpoint4AVX2(l *layout, state, from, mask *block) (emptied int32)

//go:noescape
func keepAVX2(state []block, mask *block)

//go:noescape
func narrowestAVX2(l *layout, state *block, suspects []suspect) (lane int32)
