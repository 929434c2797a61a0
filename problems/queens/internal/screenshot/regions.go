package screenshot

// A board of n rows has n regions, so there is no threshold to tune: cells are
// joined, the most alike first, until n groups are left (Joseph Kruskal's
// algorithm, stopped early). The grouping is believed only if the next join
// would have been far worse than the last. It is tried by colour, which allows
// regions in several pieces, and by the width of the line between neighbours,
// which allows colours that are close, repeated or absent.

import (
	"cmp"
	"image"
	"slices"
)

// A link is how unlike two cells are.
type link struct {
	a, b int
	cost float64
}

// A grouping is n groups, with the cost of the last join made and of the first refused.
type grouping struct {
	regions     []int
	last, first float64
}

// clarity is how much worse the refused join is, allowing for noise.
func (g grouping) clarity(noise float64) float64 { return g.first / (g.last + noise) }

// groupRegions returns each cell's region, or nil if there is no clear answer.
func groupRegions(img *image.RGBA, l lattice, cells []colour) []int {
	const (
		sameColour = 14  // the most that noise sets a cell apart from the rest of its region
		sure       = 2.5 // clarity that needs no second opinion
		likely     = 1.6
		wallsClear = 1.3
	)
	var pairs, sides []link
	for a := range cells {
		for b := range a {
			pairs = append(pairs, link{a, b, cells[a].distance(cells[b])})
		}
		if a%l.n > 0 {
			sides = append(sides, link{a - 1, a, 0})
		}
		if a >= l.n {
			sides = append(sides, link{a - l.n, a, 0})
		}
	}
	byColour := group(pairs, l.n)
	colourClarity := byColour.clarity(0.7)
	if byColour.last > sameColour {
		colourClarity = 0
	}
	if colourClarity >= sure {
		return byColour.regions
	}
	measureWalls(img, l, cells, sides)
	if byWalls := group(sides, l.n); byWalls.clarity(0.1) >= wallsClear && walled(sides, byWalls) {
		return byWalls.regions
	}
	if colourClarity >= likely {
		return byColour.regions
	}
	return nil
}

func group(links []link, n int) grouping {
	slices.SortFunc(links, func(x, y link) int { return cmp.Compare(x.cost, y.cost) })
	g := grouping{regions: make([]int, n*n)}
	for cell := range g.regions {
		g.regions[cell] = cell
	}
	groups := n * n
	for _, k := range links {
		// A group goes by its first cell.
		keep, drop := min(g.regions[k.a], g.regions[k.b]), max(g.regions[k.a], g.regions[k.b])
		if keep == drop {
			continue
		}
		if groups == n {
			g.first = k.cost
			break
		}
		groups, g.last = groups-1, k.cost
		for cell, region := range g.regions {
			if region == drop {
				g.regions[cell] = keep
			}
		}
	}
	firsts := slices.Compact(slices.Sorted(slices.Values(g.regions)))
	for cell, first := range g.regions {
		g.regions[cell] = slices.Index(firsts, first)
	}
	return g
}

// walled reports whether the thick lines are just those between the groups.
func walled(sides []link, g grouping) bool {
	return !slices.ContainsFunc(sides, func(k link) bool { return k.cost >= g.first && g.regions[k.a] == g.regions[k.b] })
}

// measureWalls sets each side's cost to the width in pixels of the line on it.
// It goes by brightness, which JPEG keeps sharper than hue, and adds up partly
// covered pixels, so that blurring does not change a width.
func measureWalls(img *image.RGBA, l lattice, cells []colour, sides []link) {
	brightness := func(c colour) float64 { return 0.299*c[0] + 0.587*c[1] + 0.114*c[2] }
	const cuts = 9
	// profile is the brightness across a side, and that of the cell at each pixel.
	profile := func(k link, visit func(seen, background float64)) {
		across, along, line, cell := l.x, l.y, k.b%l.n, k.b/l.n
		if k.b-k.a > 1 {
			across, along, line, cell = l.y, l.x, k.b/l.n, k.b%l.n
		}
		middle, reach := across.at(float64(line)), 2+int(0.1*across.pitch)
		for p := middle - reach; p <= middle+reach; p++ {
			seen := 0.0
			for cut := range cuts {
				x, y := p, along.at(float64(cell)+0.25+0.5*float64(cut)/(cuts-1))
				if k.b-k.a > 1 {
					x, y = y, x
				}
				seen += brightness(pixel(img, x, y)) / cuts
			}
			if p < middle {
				visit(seen, brightness(cells[k.a]))
			} else {
				visit(seen, brightness(cells[k.b]))
			}
		}
	}
	// Lines are darker than the cells or, in some dark themes, lighter.
	darkness, pen := 0.0, 0.0
	for _, k := range sides {
		profile(k, func(seen, background float64) { darkness += background - seen })
	}
	if darkness < 0 {
		pen = 255
	}
	for i, k := range sides {
		profile(k, func(seen, background float64) {
			if full := pen - background; full*full > 1 {
				sides[i].cost += (seen - background) / full
			}
		})
		sides[i].cost = max(sides[i].cost, 0)
	}
}
