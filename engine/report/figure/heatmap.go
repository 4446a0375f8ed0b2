package figure

import (
	"cmp"
	"math"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

const (
	heatText    = 12
	largestCell = 44
	// A matrix whose cells would be smaller than smallestCell shows the strongest of each block of them.
	smallestCell = 1.5
	heatKey      = 22
)

func widestOf(names []styled.Text, size, most float64) (width float64) {
	for _, name := range names {
		width = max(width, typeset.Estimate(name, size))
	}
	return min(width, most)
}

func nameAt(names []styled.Text, i int) styled.Text {
	if i < len(names) {
		return names[i]
	}
	return ""
}

func heatMap(m report.HeatMap, s Style, w, h float64) Drawing {
	columns, largest, negative := 0, 0.0, false
	for _, row := range m.Values {
		columns = max(columns, len(row))
		for _, v := range row {
			if size := math.Abs(v); size < math.Inf(1) {
				largest, negative = max(largest, size), negative || v < 0
			}
		}
	}
	if columns == 0 {
		return Drawing{}
	}
	rows, strongest, tall := float64(len(m.Values)), cmp.Or(m.Strongest, largest, 1), cmp.Or(h, 520)
	left, top, heads := widestOf(m.Rows, heatText, w/3)+6, 0.0, widestOf(m.Columns, heatText, tall/3)
	cellW := min((w-left)/float64(columns), largestCell)
	upright := heads > cellW-3
	if upright {
		top = heads + 5
	} else if heads > 0 {
		top = 19
	}
	cellH := min((tall-top-heatKey)/rows, max(cellW, 15), 30)
	cellW = min(cellW, max(cellH*2, heads+4))
	grid := scene.Rect{X: left, Y: top, W: cellW * float64(columns), H: cellH * rows}
	d := Drawing{Scene: scene.Scene{W: max(left+grid.W, left+130), H: top + grid.H + heatKey}}

	across, down := int(math.Ceil(smallestCell/cellW)), int(math.Ceil(smallestCell/cellH))
	for r := 0; r < len(m.Values); r += down {
		for c := 0; c < columns; c += across {
			box := scene.Rect{X: left + float64(c)*cellW, Y: top + float64(r)*cellH, W: cellW * float64(min(across, columns-c)), H: cellH * float64(min(down, len(m.Values)-r))}
			if across*down == 1 && c < len(m.Values[r]) && math.IsNaN(m.Values[r][c]) {
				continue
			}
			heatCell(&d, s, box, strongestIn(m.Values[r:min(r+down, len(m.Values))], c, across), strongest)
		}
	}
	for _, r := range append([]int{0, len(m.Values)}, m.RowBreaks...) {
		d.Add(scene.Box{Rect: scene.Rect{X: left, Y: top + float64(r)*cellH - 0.5, W: grid.W, H: 1}, Color: mix(s.Faint, s.Muted, 0.4)})
	}
	for _, c := range append([]int{0, columns}, m.ColumnBreaks...) {
		d.Add(scene.Box{Rect: scene.Rect{X: left + float64(c)*cellW - 0.5, Y: top, W: 1, H: grid.H}, Color: mix(s.Faint, s.Muted, 0.4)})
	}
	spacedNames(m.Rows, cellH, func(name styled.Text, at float64) {
		d.Add(s.Place(Shortened(name, heatText, left-5), scene.Rect{W: left - 5, Y: top + at}, Right, heatText, s.Ink))
	})
	spacedNames(m.Columns, map[bool]float64{true: cellW, false: max(cellW, heatText)}[upright], func(name styled.Text, at float64) {
		if upright {
			d.Add(scene.Label{At: scene.Point{X: left + at + 4, Y: top - 4}, Text: s.Text(Shortened(name, heatText, heads)), Size: heatText, Color: s.Ink, Upright: true})
		} else {
			d.Add(s.Place(name, scene.Rect{X: left + at*cellW/max(cellW, heatText), H: top - 2}, Centre, heatText, s.Ink))
		}
	})
	heatLegend(&d, s, scene.Point{X: left, Y: top + grid.H + 8}, strongest, negative)
	d.Ground = func(p scene.Point) report.Action {
		r, c := int((p.Y-top)/cellH), int((p.X-left)/cellW)
		switch {
		case !grid.Contains(p) || r >= len(m.Values) || c >= len(m.Values[r]):
			return report.Action{}
		case m.Action != nil:
			return m.Action(r, c)
		}
		return report.Action{Hint: cmp.Or(nameAt(m.Rows, r), "Row "+styled.Integer(r+1)) + ", " +
			cmp.Or(nameAt(m.Columns, c), "column "+styled.Integer(c+1)) + ": " + styled.Number(m.Values[r][c], 3)}
	}
	return d
}

func strongestIn(rows [][]float64, from, n int) (strongest float64) {
	for _, row := range rows {
		for _, v := range row[min(from, len(row)):min(from+n, len(row))] {
			if math.Abs(v) > math.Abs(strongest) {
				strongest = v
			}
		}
	}
	return strongest
}

func heatCell(d *Drawing, s Style, box scene.Rect, value, strongest float64) {
	share, ink := math.Abs(value)/strongest, s.Ink
	if share > 0.6 {
		ink = s.Paper
	}
	if share > 0.004 {
		d.Add(scene.Box{Rect: box, Color: mix(s.Paper, s.signed(value), share)})
	}
	switch {
	case box.W >= 30 && box.H >= 15:
		if value == 0 {
			ink = s.Muted
		}
		decimals := 2 - min(int(math.Log10(max(strongest, 1))), 2)
		if strongest < 0.3 && box.W >= 38 {
			decimals = 3
		}
		d.Add(s.Place(styled.Number(value, decimals), box, Centre, 11, ink))
	case value < 0 && share > 0.1 && min(box.W, box.H) >= 7:
		d.Add(scene.Box{Rect: around(scene.Point{X: box.X + box.W/2, Y: box.Y + box.H/2}, min(box.W*0.5, 7), 1), Color: ink})
	}
}

// spacedNames gives each name that has room its place along a side whose cells are so large.
func spacedNames(names []styled.Text, cell float64, put func(name styled.Text, at float64)) {
	free := math.Inf(-1)
	for i, name := range names {
		if at := (float64(i) + 0.5) * cell; name != "" && at >= free {
			put(name, at)
			free = at + heatText - 1
		}
	}
}

func heatLegend(d *Drawing, s Style, at scene.Point, strongest float64, negative bool) {
	const steps, step = 12, 5
	least := 0.0
	if negative {
		least = -strongest
	}
	label := func(v float64) {
		text := styled.Number(v, max(2-int(math.Floor(math.Log10(strongest))), 0))
		d.Add(s.Place(text, scene.Rect{X: at.X, Y: at.Y, H: 9}, Left, 11, s.Muted))
		at.X += typeset.Width(text, 11) + 4
	}
	label(least)
	for i := range steps + 1 {
		v := least + (strongest-least)*float64(i)/steps
		d.Add(scene.Box{Rect: scene.Rect{X: at.X, Y: at.Y, W: step, H: 9}, Color: mix(s.Paper, s.signed(v), math.Abs(v)/strongest)})
		at.X += step
	}
	at.X += 4
	label(strongest)
}
