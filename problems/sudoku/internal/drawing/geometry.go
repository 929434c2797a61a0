package drawing

import (
	"fmt"
	"math"
)

// A point is x + yi, so that multiplying turns it.
type point = complex128

func scaled(p point, by float64) point { return p * complex(by, 0) }

// towards returns the step of length 1 from a to b.
func towards(a, b point) point {
	if a == b {
		return 1
	}
	return scaled(b-a, 1/math.Hypot(real(b-a), imag(b-a)))
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }

func coordinates(p point) string { return fmt.Sprint(rounded(real(p)), rounded(imag(p))) }

// through returns the path that joins the points. One point makes a dot.
func through(points ...point) string {
	d := "M" + coordinates(points[0])
	for _, p := range points[min(1, len(points)-1):] {
		d += "L" + coordinates(p)
	}
	return d
}

func circle(centre point, radius float64) string {
	return fmt.Sprintf("M%sa%[2]g %[2]g 0 1 0 %[3]g 0a%[2]g %[2]g 0 1 0 -%[3]g 0z", coordinates(centre-complex(radius, 0)), radius, 2*radius)
}

// chevron returns the path of an arrowhead whose sides have a length.
func chevron(tip, direction point, length float64) string {
	back := scaled(-direction, length/math.Sqrt2)
	return through(tip+back*(1+1i), tip, tip+back*(1-1i))
}

func square(centre point, half float64) string {
	corner := complex(half, half)
	return through(centre+corner, centre+corner*1i, centre-corner, centre-corner*1i) + "z"
}

func diamond(centre point, half float64) string {
	corner := complex(half, 0)
	return through(centre+corner, centre+corner*1i, centre-corner, centre-corner*1i) + "z"
}
