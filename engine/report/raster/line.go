package raster

import (
	"math"

	"harmonium/engine/report/scene"
)

// line strokes a path of two points. It visits only the pixels beside it, where
// the general rasterizer would sweep its whole box, so a network of thousands of links stays quick.
func (p painter) line(path scene.Path) {
	x0, y0 := p.pixel(path.Points[0])
	x1, y1 := p.pixel(path.Points[1])
	length, half := math.Hypot(x1-x0, y1-y0), path.Width*p.scale/2
	if !(length > 0 && length < 1e9) {
		return
	}
	dx, dy, period := (x1-x0)/length, (y1-y0)/length, math.Inf(1)
	dash := period
	if len(path.Dashes) == 2 {
		dash, period = path.Dashes[0]*p.scale, (path.Dashes[0]+path.Dashes[1])*p.scale
	}
	reach := half + 1
	left, right := max(int(min(x0, x1)-reach), p.clip.Min.X), min(int(max(x0, x1)+reach)+1, p.clip.Max.X)
	for y := max(int(min(y0, y1)-reach), p.clip.Min.Y); y < min(int(max(y0, y1)+reach)+1, p.clip.Max.Y); y++ {
		down, from, to := float64(y)+0.5-y0, left, right
		if math.Abs(dy) > 1e-3 {
			middle, spread := x0+down*dx/dy, reach/math.Abs(dy)
			from, to = max(left, int(middle-spread)), min(right, int(middle+spread)+1)
		}
		for x := from; x < to; x++ {
			across := float64(x) + 0.5 - x0
			along := across*dx + down*dy
			cover := min(half+0.5-math.Abs(across*dy-down*dx), 2*half, 1, along+0.5, length-along+0.5)
			if cover > 0 && dash < period {
				within := along + 0.5 - period*math.Floor((along+0.5)/period)
				cover *= min(within, dash+1-within, 1)
			}
			if cover > 0 {
				blend(p.img.Pix[p.img.PixOffset(x, y):], path.Stroke, uint32(cover*float64(path.Stroke.A)))
			}
		}
	}
}
