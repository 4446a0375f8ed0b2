package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// wordWriter writes WordprocessingML (ECMA-376, part 1). Word insists on the schema's order of properties.
type wordWriter struct {
	pictures
	body   strings.Builder
	level  int
	images [][]byte
	faces  []*typeset.Face
	err    error
}

func writeWord(r report.Report, o Options) ([]byte, error) {
	w := &wordWriter{level: headingLevel(r), faces: []*typeset.Face{serifFace("a", 0)}}
	w.pictures = pictures{o.style(), w.drawing}
	if walk(forPaper(document(r), w.style), w); w.err != nil {
		return nil, w.err
	}
	return w.pack(r.Title)
}

func (w *wordWriter) printf(format string, args ...any) { fmt.Fprintf(&w.body, format, args...) }

// twips converts pixels to twentieths of a point.
func twips(pixels float64) int { return int(math.Round(pixels * pointsPerPixel * 20)) }

// look is how text differs from its paragraph's style. Its size is in pixels.
type look struct {
	size  float64
	color string
	bold  bool
}

func (l look) properties(style styled.Style, family string) string {
	var b strings.Builder
	if family != typeset.SerifFamily && family != "" {
		fmt.Fprintf(&b, `<w:rFonts w:ascii="%s" w:hAnsi="%[1]s" w:eastAsia="%[1]s" w:cs="%[1]s"/>`, family)
	}
	add := func(wanted bool, element string) {
		if wanted {
			b.WriteString(element)
		}
	}
	add(style&styled.Bold != 0, "<w:b/>")
	add(style&styled.Italic != 0, "<w:i/>")
	add(style&(styled.SmallCaps|styled.NameCaps) != 0, "<w:smallCaps/>")
	add(style&styled.Strike != 0, "<w:strike/>")
	add(l.color != "", `<w:color w:val="`+l.color+`"/>`)
	add(l.size != 0, fmt.Sprintf(`<w:sz w:val="%d"/>`, max(int(l.size*pointsPerPixel*2+0.01), 2)))
	add(style&styled.Underline != 0, `<w:u w:val="single"/>`)
	add(style&styled.Subscript != 0, `<w:vertAlign w:val="subscript"/>`)
	add(style&(styled.Subscript|styled.Superscript) == styled.Superscript, `<w:vertAlign w:val="superscript"/>`)
	return "<w:rPr>" + b.String() + "</w:rPr>"
}

// runs names the font of each symbol that Charis lacks, and notes which faces to embed.
func (w *wordWriter) runs(text styled.Text, l look) string {
	var b strings.Builder
	if text = w.style.Text(text); l.bold {
		text = text.With(styled.Bold)
	}
	for run := range text.Runs() {
		var current *typeset.Face
		for g := uniseg.NewGraphemes(run.Text); g.Next(); {
			letter := printable(g.Str())
			if face := serifFace(letter, run.Style&(styled.Bold|styled.Italic)); face != current {
				if current != nil {
					b.WriteString("</w:t></w:r>")
				}
				b.WriteString("<w:r>" + l.properties(run.Style, face.Family) + `<w:t xml:space="preserve">`)
				if current = face; face.Data != nil && !slices.Contains(w.faces, face) {
					w.faces = append(w.faces, face)
				}
			}
			if g.Str() == "\n" {
				b.WriteString(`</w:t><w:br/><w:t xml:space="preserve">`)
			} else {
				b.WriteString(escaped(letter))
			}
		}
		b.WriteString("</w:t></w:r>")
	}
	return b.String()
}

func wordParagraph(style, properties, runs string) string {
	return `<w:p><w:pPr><w:pStyle w:val="` + style + `"/>` + properties + "</w:pPr>" + runs + "</w:p>"
}

func (w *wordWriter) prose(as role, text styled.Text) {
	style := [...]string{
		title: "Title", chapter: "Heading1", heading: fmt.Sprint("Heading", w.level),
		lead: "Lead", paragraph: "Normal", note: "Note", caption: "Caption",
	}[as]
	w.body.WriteString(wordParagraph(style, "", w.runs(text, look{bold: as <= heading || as == caption})))
}

func (w *wordWriter) drawing(s scene.Scene, description string) {
	const emusPerTwip = 635
	scale := paperScale(s)
	image, err := encodePNG(s, defaultDPI*scale)
	if err != nil {
		w.err = err
	}
	w.images = append(w.images, image)
	w.body.WriteString(wordParagraph("Figure", `<w:spacing w:line="240" w:lineRule="auto"/>`, fmt.Sprintf(`<w:r><w:drawing><wp:inline><wp:extent cx="%[1]d" cy="%[2]d"/><wp:docPr id="%[3]d" name="Figure %[3]d" descr="%[4]s"/>`+
		`<a:graphic><a:graphicData uri="`+drawingML+`picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="%[3]d" name="Figure %[3]d"/><pic:cNvPicPr/></pic:nvPicPr>`+
		`<pic:blipFill><a:blip r:embed="image%[3]d"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>`+
		`<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="%[1]d" cy="%[2]d"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>`+
		`</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`,
		twips(s.W*scale)*emusPerTwip, twips(s.H*scale)*emusPerTwip, len(w.images), escaped(description))))
}
