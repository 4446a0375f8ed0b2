package typeset

import (
	"bytes"
	"io"
	"log"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"harmonium/assets"
	"harmonium/engine/styled"
)

// Face is a font.
type Face struct {
	// Data is the TrueType file, or nil for a system font.
	Data []byte
	// Family is empty for a system font. Style says whether the face is bold or italic.
	Family string
	Style  styled.Style
	parsed func() *font.Face
}

func embedded(data []byte, family string, style styled.Style) *Face {
	return &Face{data, family, style, sync.OnceValue(func() *font.Face {
		face, err := font.ParseTTF(bytes.NewReader(data))
		if err != nil {
			panic(err) // the embedded fonts are tested
		}
		return face
	})}
}

// The families of the embedded fonts.
const (
	SerifFamily  = "Charis SIL"
	SansFamily   = "Noto Sans"
	SymbolFamily = "DejaVu Sans"
)

var (
	serif           = embedded(assets.Charis, SerifFamily, 0)
	serifItalic     = embedded(assets.CharisItalic, SerifFamily, styled.Italic)
	serifBold       = embedded(assets.CharisBold, SerifFamily, styled.Bold)
	serifBoldItalic = embedded(assets.CharisBoldItalic, SerifFamily, styled.Bold|styled.Italic)
	sans            = embedded(assets.NotoSans, SansFamily, 0)
	sansBold        = embedded(assets.NotoSansBold, SansFamily, styled.Bold)
	symbols         = embedded(assets.DejaVuSans, SymbolFamily, 0)
)

// Preload parses the fonts that every screen needs, for a caller with an idle
// core. It also indexes the system's fonts, which Fyne would otherwise stop to do.
func Preload() {
	for _, face := range []*Face{sans, sansBold, serif, symbols} {
		face.parsed()
	}
	_, _ = fontscan.SystemFonts(log.New(io.Discard, "", 0), "") // a system may have none
}

func faceFor(style styled.Style) *Face {
	bold := style&styled.Bold != 0
	switch {
	case style&styled.Italic != 0 && bold:
		return serifBoldItalic
	case style&styled.Italic != 0:
		return serifItalic
	case style&(styled.Serif|styled.SmallCaps) != 0 && bold:
		return serifBold
	case style&(styled.Serif|styled.SmallCaps) != 0:
		return serif
	case bold:
		return sansBold
	}
	return sans
}

// systemFonts serves the scripts that no embedded font has, such as Chinese.
var systemFonts = sync.OnceValue(func() *fontscan.FontMap {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	if fonts.UseSystemFonts("") != nil {
		return nil
	}
	return fonts
})

var systemFaces = map[*font.Face]*Face{}

// faceWith returns the first face, from first on, that has every one of the
// runes, so that a letter and its diacritics come from one font.
func faceWith(first *Face, runes []rune) *Face {
	for _, face := range []*Face{first, serif, symbols, sans} {
		if covers(face.parsed(), runes) {
			return face
		}
	}
	if len(runes) > 1 {
		return faceWith(first, runes[:1])
	}
	if fonts := systemFonts(); fonts != nil && runes[0] > ' ' {
		if found := fonts.ResolveFace(runes[0]); found != nil && covers(found, runes) {
			if systemFaces[found] == nil {
				systemFaces[found] = &Face{parsed: func() *font.Face { return found }}
			}
			return systemFaces[found]
		}
	}
	return first
}

func covers(face *font.Face, runes []rune) bool {
	for _, r := range runes {
		if _, ok := face.NominalGlyph(r); !ok {
			return false
		}
	}
	return true
}

// Outline returns a glyph's contours in font units, y upwards, and the units to an em.
func (f *Face) Outline(id font.GID) ([]font.Segment, float64) {
	mu.Lock()
	defer mu.Unlock()
	outline, _ := f.parsed().GlyphData(id).(font.GlyphOutline)
	return outline.Segments, float64(f.parsed().Upem())
}

// Advance returns a glyph's own width in ems, without kerning.
func (f *Face) Advance(id font.GID) float64 {
	mu.Lock()
	defer mu.Unlock()
	return float64(f.parsed().HorizontalAdvance(id)) / float64(f.parsed().Upem())
}

// Glyph returns the glyph that a rune has before shaping, or 0 if the face lacks it.
func (f *Face) Glyph(r rune) font.GID {
	mu.Lock()
	defer mu.Unlock()
	id, _ := f.parsed().NominalGlyph(r)
	return id
}
