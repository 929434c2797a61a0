package screenshot

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// A style is one way in which a game might draw a board.
type style struct {
	pitch, thin, thick int
	page, line, ink    color.RGBA
	palette            func(region, n int) color.RGBA
	margin             image.Point
	clutter            bool    // bars, buttons and lettering around the board
	crossSize          float64 // half its width, in cells; 0 for no marks
}

func grey(v uint8) color.RGBA { return color.RGBA{v, v, v, 255} }

// wheel spaces the regions' colours round a circle of hues.
func wheel(light, radius float64) func(int, int) color.RGBA {
	return func(region, n int) color.RGBA {
		channel := func(third float64) uint8 {
			return uint8(light + float64(region%2)*radius/3 + radius*math.Cos(2*math.Pi*(float64(region)/float64(n)+third/3)))
		}
		return color.RGBA{channel(0), channel(1), channel(2), 255}
	}
}

// randomBoard grows n connected regions, and scatters marks if asked to.
func randomBoard(rng *rand.Rand, n int, marked bool) *Board {
	regions := slices.Repeat([]int{-1}, n*n)
	for region, cell := range rng.Perm(n * n)[:n] {
		regions[cell] = region
	}
	for slices.Contains(regions, -1) {
		cell, step := rng.IntN(n*n), [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[rng.IntN(4)]
		if r, c := cell/n+step[0], cell%n+step[1]; regions[cell] < 0 && min(r, c) >= 0 && max(r, c) < n {
			regions[cell] = regions[r*n+c]
		}
	}
	b := &Board{Size: n, Regions: renumbered(regions)}
	if marked {
		b.Marks = make([]Mark, n*n)
		for i, cell := range rng.Perm(n * n)[:n*n*2/3] {
			b.Marks[cell] = Cross
			if i < n-1 {
				b.Marks[cell] = Crown
			}
		}
	}
	return b
}

func renumbered[T comparable](labels []T) []int {
	var seen []T
	regions := make([]int, len(labels))
	for cell, label := range labels {
		if !slices.Contains(seen, label) {
			seen = append(seen, label)
		}
		regions[cell] = slices.Index(seen, label)
	}
	return regions
}

func fill(img *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (s style) cell(n, cell int) image.Rectangle {
	return image.Rect(0, 0, s.pitch, s.pitch).Add(s.margin).Add(image.Pt(cell%n, cell/n).Mul(s.pitch))
}

func (s style) draw(b *Board) *image.RGBA {
	n := b.Size
	img := image.NewRGBA(image.Rectangle{Max: s.margin.Mul(2).Add(image.Pt(n, n).Mul(s.pitch))})
	fill(img, img.Rect, s.page)
	for cell, region := range b.Regions {
		fill(img, s.cell(n, cell), s.palette(region, n))
	}
	for cell, region := range b.Regions {
		r := s.cell(n, cell)
		side := func(from, to image.Point, outer bool, neighbour int) {
			width := s.thin
			if outer || b.Regions[neighbour] != region {
				width = s.thick
			}
			if width > 0 {
				fill(img, image.Rectangle{from, to.Add(image.Pt(width, width))}.Sub(image.Pt(width/2, width/2)), s.line)
			}
		}
		right, below := image.Pt(r.Max.X, r.Min.Y), image.Pt(r.Min.X, r.Max.Y)
		side(r.Min, right, cell < n, cell-n)
		side(r.Min, below, cell%n == 0, cell-1)
		side(right, r.Max, cell%n == n-1, cell+1)
		side(below, r.Max, cell/n == n-1, cell+n)
	}
	for cell, mark := range b.Marks {
		s.stamp(img, s.cell(n, cell), func(u, v float64) bool {
			u = math.Abs(u)
			if mark == Cross {
				return math.Abs(u-math.Abs(v)) < 0.04 && u < s.crossSize
			}
			return mark == Crown && u < 0.26 && v < 0.22 && v > -0.22+2*min(u, 0.26-u)
		})
	}
	if s.clutter {
		s.drawClutter(img)
	}
	return img
}

// stamp inks the points of a cell, measured from its centre, that are in a shape.
func (s style) stamp(img *image.RGBA, r image.Rectangle, shape func(u, v float64) bool) {
	for y := range s.pitch {
		for x := range s.pitch {
			if shape((float64(x)+0.5)/float64(s.pitch)-0.5, (float64(y)+0.5)/float64(s.pitch)-0.5) {
				img.SetRGBA(r.Min.X+x, r.Min.Y+y, s.ink)
			}
		}
	}
}

func (s style) drawClutter(img *image.RGBA) {
	w, h, m := img.Rect.Dx(), img.Rect.Dy(), s.margin
	fill(img, image.Rect(0, 0, w, m.Y/4), grey(0))
	for x := m.X; x < w-m.X; x += 9 {
		fill(img, image.Rect(x, m.Y/2, x+3+x%4, m.Y/2+12), grey(110))
	}
	fill(img, image.Rect(m.X, h-m.Y+14, w/2-5, h-m.Y+44), grey(140))
	fill(img, image.Rect(w/2+5, h-m.Y+14, w-m.X, h-m.Y+44), color.RGBA{10, 100, 200, 255})
	fill(img, image.Rect(m.X, h-m.Y+s.pitch*2, w-m.X, h-m.Y+s.pitch*2+2), grey(120))
}

// scaled resamples a picture, averaging nine points for each new pixel.
func scaled(source image.Image, factor float64) *image.RGBA {
	src := image.NewRGBA(source.Bounds())
	draw.Draw(src, src.Rect, source, image.Point{}, draw.Src)
	dst := image.NewRGBA(image.Rect(0, 0, int(float64(src.Rect.Dx())*factor), int(float64(src.Rect.Dy())*factor)))
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			var r, g, b int
			for i := range 9 {
				c := src.RGBAAt(int((float64(3*x+i%3)+0.5)/3/factor), int((float64(3*y+i/3)+0.5)/3/factor))
				r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
			}
			dst.SetRGBA(x, y, color.RGBA{uint8(r / 9), uint8(g / 9), uint8(b / 9), 255})
		}
	}
	return dst
}

// encoded saves a picture as a JPEG of some quality, or as a PNG for quality 0.
func encoded(t testing.TB, img image.Image, quality int) *bytes.Buffer {
	var file bytes.Buffer
	if quality == 0 {
		require.NoError(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, img))
	} else {
		require.NoError(t, jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}))
	}
	return &file
}
