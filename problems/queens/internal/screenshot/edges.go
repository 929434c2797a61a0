package screenshot

// A board's outline is two long straight edges, as far apart as they are long.
// This file finds the straight edges, in one pass over the pixels for each
// direction, and pairs them into squares that might be a board.

import (
	"cmp"
	"image"
	"slices"
)

const (
	edgeContrast = 12   // the least change of a channel across an edge
	maxOutlines  = 1500 // edges tried as a side of the board
	maxSquares   = 1500
)

// An edge runs along one axis from from to to, at the position at on the other.
type edge struct {
	at, from, to int
	contrast     float64 // the mean along it
}

func (e edge) length() int { return e.to - e.from }

// An axis sees the picture so that the edges sought run along it.
type axis struct {
	pix                   []uint8
	length, breadth       int
	stepAlong, stepAcross int
}

func axes(img *image.RGBA) (horizontal, vertical axis) {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	return axis{img.Pix, w, h, 4, img.Stride}, axis{img.Pix, h, w, img.Stride, 4}
}

func difference(a, b uint8) int { return int(max(a, b) - min(a, b)) }

// edges lists the unbroken edges, in order of at and then from.
func (a axis) edges() []edge {
	const shortest = minPitch / 2
	var found []edge
	for at := 1; at < a.breadth-1; at++ {
		run, total := 0, 0
		for i := 0; i <= a.length; i++ {
			contrast := 0
			if i < a.length {
				p := i*a.stepAlong + at*a.stepAcross
				u, v := a.pix[p-a.stepAcross:][:3], a.pix[p+a.stepAcross:][:3]
				contrast = max(difference(u[0], v[0]), difference(u[1], v[1]), difference(u[2], v[2]))
			}
			if contrast >= edgeContrast {
				run, total = run+1, total+contrast
				continue
			}
			if run >= shortest {
				found = append(found, edge{at, i - run, i, float64(total) / float64(run)})
			}
			run, total = 0, 0
		}
	}
	return found
}

// outlines joins the edges that only a grid line or a gap between tiles
// interrupts, and returns the longest. The picture's own sides count too, for a
// board that was cropped tightly.
func (a axis) outlines(edges []edge) []edge {
	var joined []edge
	for _, e := range edges {
		last := len(joined) - 1
		if last >= 0 && joined[last].at == e.at && e.from-joined[last].to <= 2+min(e.length(), joined[last].length())/2 {
			joined[last].to = e.to
		} else {
			joined = append(joined, e)
		}
	}
	// Joining may also reach something beside the board, so the parts are kept.
	all := slices.Concat(joined, edges, []edge{{at: 0, to: a.length}, {at: a.breadth, to: a.length}})
	all = slices.DeleteFunc(all, func(e edge) bool { return e.length() < minCells*minPitch })
	slices.SortFunc(all, func(e, f edge) int { return cmp.Or(f.length()-e.length(), e.at-f.at, e.from-f.from) })
	all = slices.CompactFunc(all, func(e, f edge) bool { return e.at == f.at && e.from == f.from && e.to == f.to })
	return all[:min(len(all), maxOutlines)]
}

// squares pairs each outline with those that face it from about its own length
// away. X is along the axis.
func squares(outlines []edge) []image.Rectangle {
	var found []image.Rectangle
	seen := map[image.Rectangle]bool{}
	for _, e := range outlines {
		side := e.length()
		for _, f := range outlines {
			apart, shared := max(e.at-f.at, f.at-e.at), min(e.to, f.to)-max(e.from, f.from)
			if 100*apart < 85*side || 85*apart > 100*side || 100*shared < 85*side {
				continue
			}
			r := image.Rect(e.from, e.at, e.to, f.at)
			grain := 1 + side/120
			if key := (image.Rectangle{r.Min.Div(grain).Mul(grain), r.Max.Div(grain).Mul(grain)}); !seen[key] {
				seen[key] = true
				found = append(found, r)
			}
		}
	}
	// The squarest are the likeliest, should there be too many to try.
	skew := func(r image.Rectangle) float64 { return float64(max(r.Dx(), r.Dy())) / float64(min(r.Dx(), r.Dy())) }
	slices.SortStableFunc(found, func(r, s image.Rectangle) int { return cmp.Compare(skew(r), skew(s)) })
	return found[:min(len(found), maxSquares)]
}
