package export

import (
	"image/color"
	"slices"
	"strings"

	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
)

// tikz writes a drawing, with its text in the document's own font.
func (w *latexWriter) tikz(s scene.Scene, _ string) {
	w.need("tikz", "graphicx")
	w.headed = false
	unit := pointsPerPixel * paperScale(s)
	at := func(p scene.Point) string { return "(" + rounded(p.X, 1) + "," + rounded(p.Y, 1) + ")" }
	var defined []string
	paint := func(part string, c color.NRGBA) string {
		if !slices.Contains(defined, hex(c)) {
			defined = append(defined, hex(c))
			w.printf("\\definecolor{c%s}{HTML}{%[1]s}\n", hex(c))
		}
		if c.A == 0xff {
			return part + "=c" + hex(c)
		}
		return part + "=c" + hex(c) + "," + part + " opacity=" + opacity(c)
	}
	w.printf(`\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%`+"\n"+
		`\begin{tikzpicture}[x=%spt,y=-%[1]spt,line join=round,inner sep=0pt]`+"\n"+`\useasboundingbox (0,0) rectangle %s;`+"\n",
		rounded(unit, 4), at(scene.Point{X: s.W, Y: s.H}))
	for _, item := range scene.Placed(s.Items, 1, scene.Point{}) {
		switch item := item.(type) {
		case scene.Box:
			w.printf("\\path[%s] %s rectangle +%s;\n", paint("fill", item.Color), at(scene.Point{X: item.X, Y: item.Y}), at(scene.Point{X: item.W, Y: item.H}))
		case scene.Path:
			var paints []string
			if item.Fill.A != 0 {
				paints = append(paints, paint("fill", item.Fill))
			}
			if item.Stroke.A != 0 {
				paints = append(paints, paint("draw", item.Stroke), "line width="+decimal(item.Width*unit)+"pt")
			}
			options := strings.Join(paints, ",")
			for i, length := range item.Dashes {
				options += []string{",dash pattern=on ", " off ", " on ", " off "}[i] + decimal(length*unit) + "pt"
			}
			w.printf("\\path[%s] %s", options, at(item.Points[0]))
			for i, point := range item.Points[1:] {
				if i%8 == 7 {
					w.printf("\n  ")
				}
				w.printf("--%s", at(point))
			}
			if item.Outlined() {
				w.printf("--cycle")
			}
			w.printf(";\n")
		case scene.Label:
			along, turn := item.Anchor*typeset.Width(item.Text, item.Size), ""
			point := scene.Point{X: item.At.X + along, Y: item.At.Y}
			if item.Upright {
				point, turn = scene.Point{X: item.At.X, Y: item.At.Y - along}, ",rotate=90"
			}
			w.printf(`\node[anchor=%s,%s%s] at %s {\fontsize{%s}{%[5]s}\selectfont %[6]s};`+"\n",
				[]string{"base west", "base", "base east"}[int(item.Anchor*2)], paint("text", item.Color), turn, at(point), decimal(item.Size*unit), w.inline(item.Text))
		}
	}
	w.printf("\\end{tikzpicture}}\\par\\bigskip\n\n")
}
