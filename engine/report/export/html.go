package export

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"golang.org/x/text/unicode/norm"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// htmlWriter styles tableaux and forms inline, since editors drop a style sheet from what is pasted.
type htmlWriter struct {
	pictures
	body     strings.Builder
	level    int
	drawings int
	// texts are those that the embedded fonts must cover.
	texts map[styled.Text]bool
}

const (
	serifStack = `font-family:'Charis SIL','DejaVu Sans','Noto Sans',serif`
	styleSheet = `body{max-width:%dpx;margin:40px auto;padding:0 20px;background:#FFF;color:#%s;font:15px/1.5 'Noto Sans','Charis SIL','DejaVu Sans',sans-serif}
h1{font-size:28px}h2{font-size:22px;margin:1.6em 0 .4em}h3{font-size:18px;margin:1.4em 0 .3em}h1,h2,h3,.caption{break-after:avoid}
.lead{font-size:20px}.note{font-size:13px;color:#%s}.caption{margin:22px 0 6px}p,td,th{white-space:pre-wrap}
svg{display:block;max-width:100%%;height:auto;margin-bottom:22px}tr,svg{break-inside:avoid}table{print-color-adjust:exact}
.data{border-block:1px solid}.data td,.data th{padding:3px 9px}.data th{vertical-align:bottom;border-bottom:1px solid}
.data td{vertical-align:top}.data tr+tr td{border-top:1px solid #%s}
`
)

func writeHTML(r report.Report, o Options) ([]byte, error) {
	w := &htmlWriter{level: headingLevel(r), texts: map[styled.Text]bool{}}
	w.pictures = pictures{o.style(), w.drawing}
	if walk(forPaper(document(r), w.style), w); o.Fragment {
		return []byte(w.body.String()), nil
	}
	fonts, err := w.fontFaces()
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>%s</title>
<style>
`+styleSheet+`%s</style>
</head>
<body>
%s</body>
</html>
`, escaped(cmp.Or(r.Title, "Harmonium")), naturalWidth, hex(w.style.Ink), hex(w.style.Muted), hex(w.style.Shade), fonts, &w.body), nil
}

func (w *htmlWriter) printf(format string, args ...any) { fmt.Fprintf(&w.body, format, args...) }

// inline writes text inside an element that already has the styles of base.
func (w *htmlWriter) inline(text styled.Text, base styled.Style) string {
	text = w.style.Text(text)
	w.texts[text.With(base)] = true
	var b strings.Builder
	for run := range text.Runs() {
		var parts []string
		for line := range strings.SplitSeq(run.Text, "\n") {
			parts = append(parts, strings.ReplaceAll(escaped(line), "  ", " &nbsp;"))
		}
		piece := strings.Join(parts, "<br>")
		for i, tag := range []string{"i", "b", "u", "s", "sub", "sup"} {
			if (run.Style&^base)&(styled.Italic<<i) != 0 {
				piece = "<" + tag + ">" + piece + "</" + tag + ">"
			}
		}
		var css []string
		if base&styled.Serif == 0 && run.Style&(styled.Serif|styled.Italic|styled.SmallCaps) != 0 {
			css = append(css, serifStack)
		}
		if run.Style&(styled.SmallCaps|styled.NameCaps) != 0 {
			css = append(css, "font-variant:small-caps")
		}
		if css != nil {
			piece = `<span style="` + strings.Join(css, ";") + `">` + piece + "</span>"
		}
		b.WriteString(piece)
	}
	return b.String()
}

func (w *htmlWriter) prose(as role, text styled.Text) {
	switch as {
	case title, chapter, heading:
		w.printf("<h%d>%s</h%[1]d>\n", [...]int{title: 1, chapter: 2, heading: w.level + 1}[as], w.inline(text, styled.Bold))
	case caption:
		w.printf("<p class=\"caption\"><b>%s</b></p>\n", w.inline(text, styled.Bold))
	default:
		w.printf("<p%s>%s</p>\n", [...]string{lead: ` class="lead"`, note: ` class="note"`}[as], w.inline(text, 0))
	}
}

func (w *htmlWriter) drawing(s scene.Scene, description string) {
	w.drawings++
	w.body.WriteString(svg(s, description, fmt.Sprintf("f%d-", w.drawings)))
}

func (w *htmlWriter) table(t report.Table) {
	row := func(tag string, cells []styled.Text, base styled.Style) {
		w.printf("<tr>")
		for i, cell := range cells {
			align := ""
			if t.Columns[i].Numeric {
				align = ` style="text-align:right"`
			} else if tag == "th" {
				align = ` style="text-align:left"`
			}
			w.printf("<%s%s>%s</%[1]s>", tag, align, w.inline(cell, base))
		}
		w.printf("</tr>\n")
	}
	size := figure.ProseSize * min(1, naturalWidth/figure.WrappedTableGrid(t, w.style, paperRoom).Width())
	w.printf(`<div style="overflow-x:auto;margin-bottom:22px"><table class="data" style="border-collapse:collapse;font-size:%spx">`+"\n", decimal(size))
	heads, rows := grid(t)
	if heads != nil {
		w.printf("<thead>")
		row("th", heads, styled.Bold)
		w.printf("</thead>\n")
	}
	for _, cells := range rows {
		row("td", cells, 0)
	}
	w.printf("</table></div>\n")
}

func (w *htmlWriter) tableau(t report.Tableau) {
	g := figure.TableauGrid(t, w.style, paperRoom)
	em := func(pixels float64) string { return decimal(pixels/figure.FormSize) + "em" }
	serif := func(text styled.Text) string { return w.inline(text, styled.Serif) }
	left := func(i int) string {
		return "border-left:" + [...]string{report.Solid: "1px solid", report.Dashed: "1px dashed", report.Double: "3px double"}[leftRule(t, i)]
	}
	w.printf(`<div style="overflow-x:auto;margin:22px 0;%s;font-size:%spx">`+"\n", serifStack, decimal(figure.FormSize*shrink(g.Width())))
	if t.Caption != "" {
		w.printf(`<p style="margin:0 0 4px;font-size:.9em">%s</p>`+"\n", serif(t.Caption))
	}
	w.printf(`<table style="border-collapse:collapse;border:1px solid;text-align:center;white-space:nowrap;line-height:1.2">` + "\n")
	w.printf(`<thead><tr style="height:2em;border-bottom:3px double"><th colspan="2" style="font-weight:normal;text-align:left;padding:0 .5em;white-space:pre">%s`, serif(t.Input))
	if t.Gloss != "" {
		w.printf(`<span style="font-size:.83em;color:#%s">%s</span>`, hex(g.Muted), serif(gloss(t)))
	}
	w.printf("</th>\n")
	size, upright := g.HeadStyle()
	for i, column := range t.Columns {
		turn, place := "", ""
		if upright {
			turn, place = ";writing-mode:vertical-rl;transform:rotate(180deg);margin:auto;text-align:left", ";vertical-align:bottom"
		}
		w.printf(`<th scope="col" style="font-weight:normal;white-space:pre;padding:.3em 0;min-width:%s;%s%s"><div style="font-size:%s%s">%s</div>`,
			em(g.Edges[i+1]-g.Edges[i]-2), left(i), place, em(size), turn, serif(styled.Join(g.Head(i), "\n")))
		if g.Weighted {
			w.printf(`<div style="font-size:.83em;margin-top:.3em;color:#%s">%s</div>`, hex(g.Accent), serif(cmp.Or(column.Weight, "\u00a0")))
		}
		w.printf("</th>\n")
	}
	w.printf("</tr></thead>\n")
	for _, row := range t.Rows {
		hand := ""
		if row.Hand.Alert() {
			hand = ";color:#" + hex(g.Alert)
		}
		w.printf(`<tr style="height:2em;border-top:1px solid"><td style="min-width:2em%s">%s</td><td style="text-align:left;padding-right:.5em;white-space:pre">%s</td>`,
			hand, serif(styled.Text(row.Hand.Symbol())), serif(styled.Text(row.Label)+" "+row.Form))
		for i, cell := range row.Cells {
			shade := ""
			if cell.Shaded {
				shade = ";background:#" + hex(g.Shade)
			}
			w.printf(`<td style="%s%s">%s</td>`, left(i), shade, serif(cell.Text))
		}
		w.printf("</tr>\n")
	}
	w.printf("</table>\n")
	if t.Note != "" {
		w.printf(`<p style="margin:4px 0 0;font-size:.8em;color:#%s">%s</p>`+"\n", hex(g.Muted), serif(styled.Literal(t.Note)))
	}
	w.printf("</div>\n")
}

// fontFaces embeds the parts of the fonts that the text uses. Each names its
// characters, so that any added later fall back on another font.
func (w *htmlWriter) fontFaces() (string, error) {
	glyphs, runes := map[*typeset.Face]map[font.GID]bool{}, map[*typeset.Face]map[rune]bool{}
	for text := range w.texts {
		for _, g := range typeset.Shape(text).Glyphs {
			if g.Face.Data == nil {
				continue
			}
			if glyphs[g.Face] == nil {
				glyphs[g.Face], runes[g.Face] = map[font.GID]bool{}, map[rune]bool{' ': true, '\u00a0': true}
			}
			glyphs[g.Face][g.ID] = true
			for _, r := range g.Text + norm.NFD.String(g.Text) {
				runes[g.Face][r] = true
			}
		}
	}
	var rules []string
	for face, used := range glyphs {
		var points []string
		for _, r := range slices.Sorted(maps.Keys(runes[face])) {
			used[face.Glyph(r)], points = true, append(points, fmt.Sprintf("U+%X", r))
		}
		t, err := subset(face.Data, slices.Concat(outlineTables, shapingTables), used)
		if err != nil {
			return "", err
		}
		look := ""
		if face.Style&styled.Bold != 0 {
			look += "font-weight:bold;"
		}
		if face.Style&styled.Italic != 0 {
			look += "font-style:italic;"
		}
		rules = append(rules, fmt.Sprintf("@font-face{font-family:'%s';%sunicode-range:%s;src:url(data:font/woff;base64,%s)}\n",
			face.Family, look, strings.Join(points, ","), base64.StdEncoding.EncodeToString(t.woff())))
	}
	slices.Sort(rules)
	return strings.Join(rules, ""), nil
}
