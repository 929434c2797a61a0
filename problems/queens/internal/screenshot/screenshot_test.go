package screenshot

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/whittle/whittle/internal/base/need"
)

var phone = style{
	pitch: 40, thin: 1, thick: 4, page: grey(250), line: grey(0), ink: grey(20),
	palette: wheel(175, 55), margin: image.Pt(16, 130), clutter: true, crossSize: 0.12,
}

func (s style) with(change func(*style)) style {
	change(&s)
	return s
}

var styles = map[string]style{
	"phone":       phone,
	"big crosses": phone.with(func(s *style) { s.crossSize = 0.3 }),
	"dark page":   phone.with(func(s *style) { s.page = grey(0) }),
	"dark cells": phone.with(func(s *style) {
		s.page, s.line, s.ink, s.palette = grey(18), grey(230), grey(255), wheel(70, 45)
	}),
	"close colours":  phone.with(func(s *style) { s.palette = wheel(200, 6) }),
	"three colours":  phone.with(func(s *style) { s.palette = func(r, _ int) color.RGBA { return wheel(190, 40)(r%3, 3) } }),
	"no colours":     phone.with(func(s *style) { s.palette = func(int, int) color.RGBA { return grey(255) } }),
	"even lines":     phone.with(func(s *style) { s.thin, s.thick = 2, 2 }),
	"tiles":          phone.with(func(s *style) { s.thin, s.thick, s.line = 5, 5, s.page }),
	"walls only":     phone.with(func(s *style) { s.thin = 0 }),
	"no lines":       phone.with(func(s *style) { s.thin, s.thick, s.crossSize = 0, 0, 0 }),
	"cropped":        phone.with(func(s *style) { s.margin, s.clutter = image.Point{}, false }),
	"cell of margin": phone.with(func(s *style) { s.margin, s.clutter = image.Pt(40, 40), false }),
}

func TestDrawnBoards(t *testing.T) {
	for name, s := range styles {
		t.Run(name, func(t *testing.T) {
			for i := range 2 {
				rng := rand.New(rand.NewPCG(uint64(len(name)), uint64(i)))
				want := randomBoard(rng, 5+rng.IntN(8), s.crossSize > 0)
				scale, quality := 1.0, 0
				if i > 0 {
					scale, quality = 0.65+0.6*rng.Float64(), 60+rng.IntN(30)
				}
				about := fmt.Sprintf("%d×%[1]d, scale %.2f, quality %d", want.Size, scale, quality)
				got, err := Read(encoded(t, scaled(s.draw(want), scale), quality))
				if !assert.NoError(t, err, about) {
					continue
				}
				assert.Equal(t, want.Regions, got.Regions, about)
				if quality == 0 || !got.Unclear {
					assert.Equal(t, want.Marks, got.Marks, about)
				}
			}
		})
	}
}

func TestSmallestAndLargestBoards(t *testing.T) {
	for _, n := range []int{minCells, 18, maxCells} {
		want := randomBoard(rand.New(rand.NewPCG(1, 1)), n, false)
		got, err := find(phone.with(func(s *style) { s.pitch, s.thick = 16, 3 }).draw(want))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestLargePictureIsShrunk(t *testing.T) {
	want := randomBoard(rand.New(rand.NewPCG(2, 2)), 9, true)
	got, err := find(phone.with(func(s *style) { s.pitch, s.margin = 90, image.Pt(1000, 450) }).draw(want))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestRegionInTwoPieces(t *testing.T) {
	want := &Board{Size: 4, Regions: renumbered([]byte("AABB" + "CCBB" + "CCDD" + "CDDA"))}
	got, err := find(phone.draw(want))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestOtherDrawingsAreNotTakenForMarks(t *testing.T) {
	want := randomBoard(rand.New(rand.NewPCG(3, 3)), 8, false)
	want.Unclear = true
	for name, c := range map[string]struct {
		cells int
		shape func(u, v float64) bool
	}{
		"a letter in every cell":   {64, func(u, v float64) bool { return math.Abs(math.Hypot(u, v)-0.2) < 0.04 }},
		"a row striped as a clash": {8, func(u, v float64) bool { return math.Mod(u+v+1, 0.25) < 0.08 && max(u, -u, v, -v) < 0.45 }},
	} {
		img := phone.draw(want)
		for cell := range c.cells {
			phone.with(func(s *style) { s.ink = color.RGBA{200, 30, 40, 255} }).stamp(img, phone.cell(8, cell), c.shape)
		}
		got, err := find(img)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestSmallMarks(t *testing.T) {
	board := randomBoard(rand.New(rand.NewPCG(6, 6)), 5, false)
	typeface, err := opentype.Parse(gobold.TTF)
	require.NoError(t, err)
	for _, pitch := range []int{45, 60, 100} {
		for _, size := range []float64{0.18, 0.22, 0.25} {
			s := phone.with(func(s *style) { s.pitch, s.margin, s.clutter = pitch, image.Pt(9, 9), false })
			cell, about := s.cell(5, 7), fmt.Sprintf("%.2f of %d pixels", size, pitch)
			markOf := func(draw func(*image.RGBA)) Mark {
				img := s.draw(board)
				draw(img)
				got, err := find(img)
				require.NoError(t, err)
				if got.Unclear {
					return unclear
				}
				return got.Marks[7]
			}
			shape := func(inked func(u, v float64) bool) Mark {
				return markOf(func(img *image.RGBA) {
					s.stamp(img, cell, func(u, v float64) bool { return inked(math.Abs(u)*2/size, v*2/size) })
				})
			}
			letter := func(text string) Mark {
				face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size * float64(pitch), DPI: 72})
				require.NoError(t, err)
				bounds, _ := font.BoundString(face, text)
				dot := fixed.P(cell.Min.X+pitch/2, cell.Min.Y+pitch/2).Sub(bounds.Min.Add(bounds.Max).Div(fixed.I(2)))
				return markOf(func(img *image.RGBA) {
					(&font.Drawer{Dst: img, Src: image.Black, Face: face, Dot: dot}).DrawString(text)
				})
			}
			assert.Equal(t, Cross, shape(func(u, v float64) bool { return math.Hypot(u, v) < 1 }), "a dot, "+about)
			assert.Equal(t, Cross, letter("X"), "X, "+about)
			assert.Equal(t, unclear, shape(func(u, v float64) bool { return u < 1 && v < 0.85 && v > -0.85+2*min(u, 1-u) }), "a crown, "+about)
			for _, text := range []string{"Q", "q", "O", "D"} {
				assert.Equal(t, unclear, letter(text), text+", "+about)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	board := randomBoard(rng, 8, false)
	whole := phone.draw(board)
	for cell, region := range board.Regions {
		board.Regions[cell] = min(region, 5)
	}
	noise := image.NewGray(image.Rect(0, 0, 300, 300))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(rng.Uint32())
	}
	// A header that promises 30000×30000 pixels, with none behind it.
	huge := encoded(t, noise, 0).Bytes()[:33]
	binary.BigEndian.PutUint64(huge[16:], 30000<<32|30000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))

	for name, c := range map[string]struct {
		file *bytes.Buffer
		want string
	}{
		"blank":           {encoded(t, image.NewGray(noise.Rect), 0), "found no board"},
		"one pixel":       {encoded(t, image.NewGray(image.Rect(0, 0, 1, 1)), 0), "found no board"},
		"noise":           {encoded(t, noise, 0), "found no board"},
		"cut off":         {encoded(t, whole.SubImage(image.Rect(0, 0, 400, 350)), 0), "found no board"},
		"too few regions": {encoded(t, phone.draw(board), 0), "grid of 8×8"},
		"huge":            {bytes.NewBuffer(huge), "too large: 30000×30000"},
		"truncated":       {bytes.NewBuffer(encoded(t, whole, 0).Bytes()[:500]), "damaged"},
		"text":            {bytes.NewBufferString("AABB\nAABB\n"), "not a PNG"},
	} {
		_, err := Read(c.file)
		assert.ErrorContains(t, err, c.want, name)
	}
}

func TestRealScreenshots(t *testing.T) {
	paths, err := filepath.Glob(need.Data(t, "queens/screenshots/*.png"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(strings.TrimSuffix(path, "png") + "txt")
			require.NoError(t, err)
			want := renumbered(bytes.Join(bytes.Fields(text), nil))
			file, err := os.ReadFile(path)
			require.NoError(t, err)
			img, err := decode(bytes.NewReader(file))
			require.NoError(t, err)

			got, err := find(img)
			require.NoError(t, err)
			assert.Equal(t, want, got.Regions)
			assert.False(t, got.Unclear)

			small, err := Read(encoded(t, scaled(img, 420/float64(img.Bounds().Dx())), 60))
			require.NoError(t, err)
			assert.Equal(t, want, small.Regions)
			if !small.Unclear {
				assert.Equal(t, got.Marks, small.Marks)
			}
		})
	}
}

func BenchmarkPhoneScreen(b *testing.B) {
	s := phone.with(func(s *style) { s.pitch, s.thin, s.thick, s.margin = 130, 2, 8, image.Pt(57, 800) })
	file := encoded(b, s.draw(randomBoard(rand.New(rand.NewPCG(5, 5)), 9, true)), 85).Bytes()
	for b.Loop() {
		_, err := Read(bytes.NewReader(file))
		require.NoError(b, err)
	}
}
