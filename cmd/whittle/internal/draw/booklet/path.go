package booklet

// The PDF library's own reader of SVG paths has no arcs, and the figures' circles are made of them.

import (
	"fmt"
	"math"
	"math/cmplx"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A point is x + yi.
type point = complex128

// A pen is the part of the PDF library that builds a path.
type pen interface {
	MoveTo(x, y float64)
	LineTo(x, y float64)
	CurveBezierCubicTo(x1, y1, x2, y2, x, y float64)
	ClosePath()
}

var (
	commandPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z][^A-Za-z]*`) })
	numberPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?\d*\.?\d+`) })
)

// trace follows an SVG path of straight lines and circular arcs.
func trace(p pen, path string, onPage func(point) point) error {
	xy := func(at point) (x, y float64) { return real(onPage(at)), imag(onPage(at)) }
	var start, at point
	for _, command := range commandPattern().FindAllString(path, -1) {
		letter, n := strings.ToUpper(command[:1]), numbers(command)
		if letter == "Z" {
			p.ClosePath()
			at = start
			continue
		}
		arity := map[string]int{"M": 2, "L": 2, "H": 1, "V": 1, "A": 7}[letter]
		if arity == 0 || len(n)%arity != 0 {
			return fmt.Errorf("cannot print the path %q", command)
		}
		for ; len(n) > 0; n = n[arity:] {
			from, origin := at, at
			if letter == command[:1] {
				origin = 0
			}
			switch letter {
			case "H":
				at = complex(real(origin)+n[0], imag(at))
			case "V":
				at = complex(real(at), imag(origin)+n[0])
			default:
				at = origin + complex(n[arity-2], n[arity-1])
			}
			switch letter {
			case "M":
				start = at
				p.MoveTo(xy(at))
			case "A":
				arc(p, onPage(from), onPage(at), cmplx.Abs(onPage(complex(n[0], 0))-onPage(0)), n[3] != 0, n[4] != 0)
			default:
				p.LineTo(xy(at))
			}
		}
	}
	return nil
}

func numbers(command string) (list []float64) {
	for _, text := range numberPattern().FindAllString(command, -1) {
		n, _ := strconv.ParseFloat(text, 64) // the pattern matches only numbers
		list = append(list, n)
	}
	return list
}

// arc draws part of a circle as four Bézier curves.
func arc(p pen, from, to point, radius float64, large, clockwise bool) {
	const curves = 4
	if from == to {
		return
	}
	angle := 2 * math.Asin(min(1, cmplx.Abs(to-from)/2/radius))
	if large {
		angle = 2*math.Pi - angle
	}
	if !clockwise {
		angle = -angle
	}
	turn := cmplx.Rect(1, angle)
	centre := (to - from*turn) / (1 - turn)
	handle := complex(0, 4*math.Tan(angle/curves/4)/3)
	spoke := from - centre
	for range curves {
		next := spoke * cmplx.Rect(1, angle/curves)
		a, b, end := centre+spoke*(1+handle), centre+next*(1-handle), centre+next
		p.CurveBezierCubicTo(real(a), imag(a), real(b), imag(b), real(end), imag(end))
		spoke = next
	}
}
