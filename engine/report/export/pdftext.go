package export

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// pdfFont is a face and the characters of it that a document uses.
type pdfFont struct {
	face       *typeset.Face
	characters []character
	codes      map[character]int
}

// character is a glyph with what it stands for. A small capital thus reads back as the letter that was typed.
type character struct {
	id   font.GID
	text string
	// width is in thousandths of an em.
	width int
}

// code returns the numbers of a character's font and of the character in it.
func (w *pdfWriter) code(face *typeset.Face, c character) (number, code int) {
	if number = slices.IndexFunc(w.fonts, func(f *pdfFont) bool { return f.face == face }); number < 0 {
		number, w.fonts = len(w.fonts), append(w.fonts, &pdfFont{face: face, codes: map[character]int{}})
	}
	f := w.fonts[number]
	if f.codes[c] == 0 {
		f.characters = append(f.characters, c)
		f.codes[c] = len(f.characters)
	}
	return number, f.codes[c]
}

func (w *pdfWriter) label(l scene.Label) {
	if l.Text == "" {
		return
	}
	w.colour(l.Color, "rg")
	axes := []float64{l.Size, 0, 0, -l.Size, l.At.X, l.At.Y}
	if l.Upright {
		axes = []float64{0, -l.Size, -l.Size, 0, l.At.X, l.At.Y}
	}
	// From here a unit is an em, and y grows upwards.
	w.printf("q %s cm BT ", decimals(axes, " "))
	line := typeset.Shape(l.Text)
	w.glyphs(line.Glyphs)
	w.printf("ET\n")
	for _, g := range line.Glyphs {
		if g.Face.Data == nil {
			w.outline(g)
		}
	}
	for _, rule := range line.Rules {
		w.printf("%.3f %.3f %.3f %.3f re f\n", rule.X, -rule.Y, rule.Length, -typeset.RuleWidth)
	}
	w.printf("Q\n")
}

func (w *pdfWriter) glyphs(glyphs []typeset.Glyph) {
	current, pen, showing := -1, typeset.Glyph{}, false
	stop := func() {
		if showing {
			w.printf("]TJ ")
		}
		showing = false
	}
	for i, g := range glyphs {
		// A letter and its separate diacritics are read back as one piece of text.
		followed := i+1 < len(glyphs) && glyphs[i+1].Text == ""
		if followed && g.Text != "" {
			stop()
			w.printf("/Span<</ActualText<FEFF%s>>>BDC ", utf16Hex(g.Text))
		}
		c, face := character{g.ID, g.Text, int(math.Round(g.Face.Advance(g.ID) * 1000))}, g.Face
		if face.Data == nil {
			// A system font may forbid embedding. Its letters are drawn, over blanks that stand for them.
			blank := typeset.Shape(" ").Glyphs[0]
			c.id, face = blank.ID, blank.Face
		}
		number, code := w.code(face, c)
		if !showing || number != current || g.Y != pen.Y || g.Scale != pen.Scale {
			stop()
			w.printf("/F%d %g Tf 1 0 0 1 %s %s Tm[", number, g.Scale, rounded(g.X, 3), rounded(-g.Y, 3))
			current, pen, showing = number, g, true
		}
		if kern := math.Round((pen.X - g.X) / g.Scale * 1000); kern != 0 {
			w.printf("%.0f", kern)
			pen.X -= kern / 1000 * g.Scale
		}
		w.printf("<%04X>", code)
		pen.X += float64(c.width) / 1000 * g.Scale
		if !followed && g.Text == "" {
			stop()
			w.printf("EMC ")
		}
	}
	stop()
}

func (w *pdfWriter) outline(g typeset.Glyph) {
	segments, upem := g.Face.Outline(g.ID)
	var pen opentype.SegmentPoint
	for _, s := range segments {
		points := s.ArgsSlice()
		if s.Op == opentype.SegmentOpQuadTo {
			raised := func(end opentype.SegmentPoint) opentype.SegmentPoint {
				return opentype.SegmentPoint{X: (end.X + 2*s.Args[0].X) / 3, Y: (end.Y + 2*s.Args[0].Y) / 3}
			}
			points = []opentype.SegmentPoint{raised(pen), raised(s.Args[1]), s.Args[1]}
		}
		for _, pen = range points {
			w.printf("%.3f %.3f ", g.X+float64(pen.X)/upem*g.Scale, float64(pen.Y)/upem*g.Scale-g.Y)
		}
		w.printf("%c ", [...]byte{opentype.SegmentOpMoveTo: 'm', opentype.SegmentOpLineTo: 'l', opentype.SegmentOpQuadTo: 'c', opentype.SegmentOpCubeTo: 'c'}[s.Op])
	}
	if len(segments) > 0 {
		w.printf("f\n")
	}
}

// embed writes the font as a composite one (ISO 32000-1, 9.7), and returns a reference to it.
func (f *pdfFont) embed(w *pdfWriter) (string, error) {
	used, glyphMap := map[font.GID]bool{}, []byte{0, 0}
	var widths []byte
	for _, c := range f.characters {
		used[c.id], glyphMap, widths = true, binary.BigEndian.AppendUint16(glyphMap, uint16(c.id)), fmt.Appendf(widths, "%d ", c.width)
	}
	t, err := subset(f.face.Data, outlineTables, used)
	if err != nil {
		return "", err
	}
	measure := func(tag string, offset int) int {
		return int(int16(t.number(tag, offset))) * 1000 / int(t.number("head", 18))
	}
	name, slant, data := f.name(glyphMap), 0, t.trueType()
	if f.face.Style&styled.Italic != 0 {
		slant = -11
	}
	descriptor := w.object("<</Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[%d %d %d %d]/ItalicAngle %d/Ascent 800/Descent -240/CapHeight 700/StemV 80/FontFile2 %s>>",
		name, measure("head", 36), measure("head", 38), measure("head", 40), measure("head", 42), slant, w.stream(fmt.Sprint("/Length1 ", len(data)), data))
	glyphs := w.object("<</Type/Font/Subtype/CIDFontType2/BaseFont/%s/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/FontDescriptor %s/W[1[%s]]/CIDToGIDMap %s>>",
		name, descriptor, widths, w.stream("", glyphMap))
	return w.object("<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%s]/ToUnicode %s>>", name, glyphs, w.stream("", f.toUnicode())), nil
}

// name opens with the six capitals that tell one subset from another.
func (f *pdfFont) name(glyphMap []byte) string {
	name := ""
	for sum := crc32.ChecksumIEEE(glyphMap); len(name) < 6; sum /= 26 {
		name += string(rune('A' + sum%26))
	}
	return name + "+" + strings.ReplaceAll(f.face.Family, " ", "") + "-" + cmp.Or(faceStyle(f.face), "Regular")
}

// faceStyle is "Bold", "Italic", "BoldItalic" or nothing.
func faceStyle(face *typeset.Face) string {
	return [...]string{styled.Bold: "Bold", styled.Italic: "Italic", styled.Bold | styled.Italic: "BoldItalic"}[face.Style]
}

func (f *pdfFont) toUnicode() []byte {
	out := []byte(`/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
`)
	for part := range slices.Chunk(f.characters, 100) {
		out = fmt.Appendf(out, "%d beginbfchar\n", len(part))
		for _, c := range part {
			// A diacritic whose letter speaks for it is a word joiner, which searches ignore.
			out = fmt.Appendf(out, "<%04X> <%s>\n", f.codes[c], utf16Hex(cmp.Or(c.text, "\u2060")))
		}
		out = append(out, "endbfchar\n"...)
	}
	return append(out, "endcmap CMapName currentdict /CMap defineresource pop end end\n"...)
}
