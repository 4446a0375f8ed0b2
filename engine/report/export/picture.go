package export

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/png"
	"math"
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/raster"
	"harmonium/engine/report/scene"
)

const (
	// picturePad keeps rules and diacritics off a picture's edge.
	picturePad   = 4
	naturalWidth = 760
	mostPixels   = 120e6
	defaultDPI   = 300
)

func padded(s scene.Scene) scene.Scene {
	return scene.Scene{
		W: s.W + 2*picturePad, H: s.H + 2*picturePad,
		Items: []scene.Item{scene.Group{Offset: scene.Point{X: picturePad, Y: picturePad}, Items: s.Items}},
	}
}

// picture draws blocks at the chosen size. A figure that stands alone
// leaves its caption to the paper that it goes in.
func picture(blocks []report.Block, o Options) scene.Scene {
	room := cmp.Or(o.Width, naturalWidth) - 2*picturePad
	if len(blocks) == 1 {
		height := max(o.Height-2*picturePad, 0)
		if b, ok := blocks[0].(report.Plot); ok {
			if o.Width == 0 && b.Diagonal {
				room = cmp.Or(o.Height, 460)
			}
			height = cmp.Or(height, figure.PlotHeight(b, o.style(), room))
		}
		if f, ok := blocks[0].(report.Figure); ok {
			return sized(padded(figure.Draw(f, o.style(), room, height).Scene), o)
		}
	}
	return sized(padded(figure.NewPage(blocks, o.style(), room).Scene()), o)
}

// sized scales a drawing to the chosen sides, and centres it if both are chosen.
func sized(s scene.Scene, o Options) scene.Scene {
	if o.Width == 0 && o.Height == 0 {
		return s
	}
	scale := min(cmp.Or(o.Width/s.W, math.Inf(1)), cmp.Or(o.Height/s.H, math.Inf(1)))
	out := scene.Scene{W: cmp.Or(o.Width, s.W*scale), H: cmp.Or(o.Height, s.H*scale)}
	out.Items = scene.Placed(s.Items, scale, scene.Point{X: (out.W - s.W*scale) / 2, Y: (out.H - s.H*scale) / 2})
	return out
}

func writePNG(r report.Report, o Options) ([]byte, error) {
	return encodePNG(picture(document(r), o), cmp.Or(o.DPI, defaultDPI))
}

func encodePNG(s scene.Scene, dpi float64) ([]byte, error) {
	scale := dpi / 96
	if pixels := s.W * s.H * scale * scale; pixels > mostPixels {
		return nil, fmt.Errorf("the picture would have %.0f million pixels, and the limit is %.0f million: lower the resolution, or export it as PDF", pixels/1e6, mostPixels/1e6)
	}
	// Rounding first keeps 6 inches at 300 dots an inch from becoming 1,801 pixels.
	s.W, s.H = (math.Round(s.W*scale)-0.5)/scale, (math.Round(s.H*scale)-0.5)/scale
	var out bytes.Buffer
	if err := png.Encode(&out, raster.Image(s, scene.Light.Paper, scale)); err != nil {
		return nil, err
	}
	// A pHYs chunk after the header tells Word and LaTeX the picture's size (PNG, section 11.3.5.3).
	const headerEnd = 33
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/0.0254)))
	chunk := slices.Concat([]byte("\x00\x00\x00\x09pHYs"), perMetre, perMetre, []byte{1})
	return slices.Insert(out.Bytes(), headerEnd, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))...), nil
}
