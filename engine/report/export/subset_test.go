package export

import (
	"bytes"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/google/go-cmp/cmp"

	"harmonium/assets"
)

func TestSubsetKeepsOnlyTheUsedGlyphs(t *testing.T) {
	whole, err := font.ParseTTF(bytes.NewReader(assets.Charis))
	if err != nil {
		t.Fatal(err)
	}
	composite, _ := whole.NominalGlyph('ấ')
	unused, _ := whole.NominalGlyph('ʃ')
	tables, err := subset(assets.Charis, slices.Concat(outlineTables, shapingTables), map[font.GID]bool{composite: true})
	if err != nil {
		t.Fatal(err)
	}
	for kind, data := range map[string][]byte{"TrueType": tables.trueType(), "WOFF": tables.woff()} {
		part, err := font.ParseTTF(bytes.NewReader(data))
		if err != nil {
			t.Fatal(kind, err)
		}
		if diff := cmp.Diff(whole.GlyphData(composite), part.GlyphData(composite)); diff != "" {
			t.Error(kind, diff)
		}
		if outline, _ := part.GlyphData(unused).(font.GlyphOutline); len(outline.Segments) > 0 {
			t.Errorf("%s keeps a glyph that is not used", kind)
		}
		if len(part.GPOS.Lookups) != len(whole.GPOS.Lookups) || len(part.GSUB.Lookups) != len(whole.GSUB.Lookups) {
			t.Errorf("%s has lost its shaping", kind)
		}
	}
}
