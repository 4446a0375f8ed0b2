package export

import (
	"fmt"
	"html"
	"image/color"
	"math"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
)

func writeSVG(r report.Report, o Options) ([]byte, error) {
	return []byte(svg(picture(document(r), o), r.Title, "g")), nil
}

// escaped makes text safe in HTML and XML, attributes included.
func escaped(s string) string { return html.EscapeString(printable(s)) }

// glyphUnits is the number of units to an em in a glyph's outline.
const glyphUnits = 1000

type glyphID struct {
	face *typeset.Face
	id   font.GID
}

// svgWriter draws letters as outlines, each defined once, since Word, Inkscape
// and most converters ignore a font embedded in SVG.
type svgWriter struct {
	body, defs strings.Builder
	prefix     string
	glyphs     map[glyphID]string
}

// svg returns a drawing as one element. The prefix keeps its identifiers apart from other drawings'.
func svg(s scene.Scene, description, prefix string) string {
	w := svgWriter{prefix: prefix, glyphs: map[glyphID]string{}}
	for _, item := range mergedBoxes(scene.Placed(s.Items, 1, scene.Point{})) {
		switch item := item.(type) {
		case scene.Box:
			fmt.Fprintf(&w.body, `<path d="M%s %sh%sv%sh-%[3]sz"%[5]s/>`+"\n", decimal(item.X), decimal(item.Y), decimal(item.W), decimal(item.H), paint("fill", item.Color))
		case scene.Path:
			w.path(item)
		case scene.Label:
			w.label(item)
		}
	}
	if description != "" {
		description = "<title>" + escaped(description) + "</title>\n"
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" stroke-linejoin="round">
%[3]s<defs>
%[4]s</defs>
<rect width="%[1]s" height="%[2]s" fill="#FFF"/>
%[5]s</svg>
`, decimal(s.W), decimal(s.H), description, &w.defs, &w.body)
}

// mergedBoxes joins each upright rule to the one that it continues, since viewers show a seam between them.
func mergedBoxes(items []scene.Item) []scene.Item {
	type end struct {
		x, y, w int
		color   color.NRGBA
	}
	at := func(b scene.Box, y float64) end {
		return end{int(math.Round(b.X * 16)), int(math.Round(y * 16)), int(math.Round(b.W * 16)), b.Color}
	}
	open := map[end]int{}
	for i, item := range items {
		if box, ok := item.(scene.Box); ok && box.H > 8*box.W {
			if above, ok := open[at(box, box.Y)]; ok {
				delete(open, at(box, box.Y))
				top := items[above].(scene.Box).Y
				box.Y, box.H = top, box.Y+box.H-top
				items[above], items[i] = nil, box
			}
			open[at(box, box.Y+box.H)] = i
		}
	}
	return items
}

func paint(property string, c color.NRGBA) string {
	switch c.A {
	case 0:
		return " " + property + `="none"`
	case 0xff:
		return " " + property + `="#` + hex(c) + `"`
	}
	return " " + property + `="#` + hex(c) + `" ` + property + `-opacity="` + opacity(c) + `"`
}

func decimals(values []float64, separator string) string {
	digits := make([]string, len(values))
	for i, v := range values {
		digits[i] = decimal(v)
	}
	return strings.Join(digits, separator)
}

func (w *svgWriter) path(p scene.Path) {
	w.body.WriteString(`<path d="m`)
	var last scene.Point
	for i, point := range p.Points {
		point = scene.Point{X: math.Round(point.X*10) / 10, Y: math.Round(point.Y*10) / 10}
		if i > 0 {
			w.body.WriteByte(' ')
		}
		w.body.WriteString(decimal(point.X-last.X) + " " + decimal(point.Y-last.Y))
		last = point
	}
	if p.Outlined() {
		w.body.WriteByte('z')
	}
	w.body.WriteString(`"` + paint("fill", p.Fill))
	if p.Stroke.A != 0 {
		w.body.WriteString(paint("stroke", p.Stroke) + ` stroke-width="` + decimal(p.Width) + `"`)
	}
	if p.Dashes != nil {
		w.body.WriteString(` stroke-dasharray="` + decimals(p.Dashes, " ") + `"`)
	}
	w.body.WriteString("/>\n")
}

func (w *svgWriter) label(l scene.Label) {
	if l.Text == "" {
		return
	}
	turn := ""
	if l.Upright {
		turn = "rotate(-90)"
	}
	fmt.Fprintf(&w.body, `<g aria-label="%s" transform="translate(%s %s)%sscale(%s)"%s>`,
		escaped(l.Text.String()), decimal(l.At.X), decimal(l.At.Y), turn, rounded(l.Size/glyphUnits, 6), paint("fill", l.Color))
	line := typeset.Shape(l.Text)
	for _, g := range line.Glyphs {
		x, y := math.Round(g.X*glyphUnits), math.Round(g.Y*glyphUnits)
		switch id := w.define(g); {
		case id == "":
		case g.Scale != 1 || y != 0:
			fmt.Fprintf(&w.body, `<use xlink:href="#%s" transform="translate(%.0f %.0f)scale(%g)"/>`, id, x, y, g.Scale)
		default:
			fmt.Fprintf(&w.body, `<use xlink:href="#%s" x="%.0f"/>`, id, x)
		}
	}
	for _, rule := range line.Rules {
		fmt.Fprintf(&w.body, `<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f"/>`, rule.X*glyphUnits, rule.Y*glyphUnits, rule.Length*glyphUnits, typeset.RuleWidth*glyphUnits)
	}
	w.body.WriteString("</g>\n")
}

// define returns the identifier of a glyph's outline, or nothing for a space.
func (w *svgWriter) define(g typeset.Glyph) string {
	id, ok := w.glyphs[glyphID{g.Face, g.ID}]
	if ok {
		return id
	}
	if segments, upem := g.Face.Outline(g.ID); len(segments) > 0 {
		id = fmt.Sprint(w.prefix, len(w.glyphs))
		var d []byte
		var penX, penY int
		for _, s := range segments {
			d = append(d, [...]byte{opentype.SegmentOpMoveTo: 'm', opentype.SegmentOpLineTo: 'l', opentype.SegmentOpQuadTo: 'q', opentype.SegmentOpCubeTo: 'c'}[s.Op])
			var x, y int
			for _, p := range s.ArgsSlice() {
				x, y = int(math.Round(float64(p.X)*glyphUnits/upem)), int(math.Round(float64(-p.Y)*glyphUnits/upem))
				d = fmt.Appendf(d, "% d% d", x-penX, y-penY)
			}
			penX, penY = x, y
		}
		fmt.Fprintf(&w.defs, `<path id="%s" d="%s"/>`+"\n", id, d)
	}
	w.glyphs[glyphID{g.Face, g.ID}] = id
	return id
}
