package export

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// The tables of a TrueType font that PDF needs, and those that a browser needs besides.
var (
	outlineTables = []string{"cvt ", "fpgm", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "prep"}
	shapingTables = []string{"GDEF", "GPOS", "GSUB", "OS/2", "cmap", "name", "post"}
)

// fontTables holds a TrueType font's tables by their tags.
type fontTables map[string][]byte

// subset returns some tables of a font, with all but the used glyphs left blank.
// Glyphs keep their numbers, so the tables that stack diacritics and make small
// capitals stay valid; the subsetters on offer for Go drop those.
func subset(data []byte, tags []string, used map[font.GID]bool) (fontTables, error) {
	loader, err := opentype.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	t := fontTables{}
	for _, tag := range loader.Tables() {
		if slices.Contains(tags, tag.String()) {
			if t[tag.String()], err = loader.RawTable(tag); err != nil {
				return nil, err
			}
		}
	}
	count := int(t.number("maxp", 4))
	offsets, err := tables.ParseLoca(t["loca"], count, t.number("head", 50) == 1)
	if err != nil {
		return nil, err
	}
	kept := make([]bool, count)
	for queue := append(slices.Collect(maps.Keys(used)), 0); len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		if kept[id] = true; offsets[id] == offsets[id+1] {
			continue
		}
		glyph, _, err := tables.ParseGlyph(t["glyf"][offsets[id]:offsets[id+1]])
		if err != nil {
			return nil, err
		}
		if composite, ok := glyph.Data.(tables.CompositeGlyph); ok {
			for _, part := range composite.Glyphs {
				queue = append(queue, font.GID(part.GlyphIndex))
			}
		}
	}
	glyf, loca := []byte{}, make([]byte, 4, 4*count+4)
	for id := range count {
		if kept[id] {
			glyf = inWords(append(glyf, t["glyf"][offsets[id]:offsets[id+1]]...))
		} else if id < int(t.number("hhea", 34))-1 {
			clear(t["hmtx"][4*id:][:4])
		}
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
	}
	t["glyf"], t["loca"] = glyf, loca
	clear(t["head"][8:12]) // the checksum of the whole file
	t["head"][51] = 1      // offsets are long
	if post, ok := t["post"]; ok {
		t["post"] = append([]byte{0, 3, 0, 0}, post[4:32]...) // version 3 has no glyph names
	}
	return t, nil
}

func (t fontTables) number(tag string, offset int) uint16 {
	return binary.BigEndian.Uint16(t[tag][offset:])
}

// inWords pads data to a multiple of four bytes.
func inWords(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func (t fontTables) tags() []string { return slices.Sorted(maps.Keys(t)) }

func (t fontTables) trueType() []byte {
	var list []opentype.Table
	for _, tag := range t.tags() {
		list = append(list, opentype.Table{Tag: opentype.MustNewTag(tag), Content: inWords(t[tag])})
	}
	return opentype.WriteTTF(list)
}

// woff compresses the font for the web (WOFF File Format 1.0, sections 3 to 5).
func (t fontTables) woff() []byte {
	const headerSize, entrySize = 44, 20
	add := func(to []byte, values ...int) []byte {
		for _, v := range values {
			to = binary.BigEndian.AppendUint32(to, uint32(v))
		}
		return to
	}
	plain, start := t.trueType(), headerSize+entrySize*len(t)
	var directory, data []byte
	for i, tag := range t.tags() {
		packed := deflated(t[tag])
		if len(packed) >= len(t[tag]) {
			packed = t[tag]
		}
		checksum := plain[12+16*i+4:][:4]
		directory = append(add(append(directory, tag...), start+len(data), len(packed), len(t[tag])), checksum...)
		data = inWords(append(data, packed...))
	}
	return slices.Concat(add([]byte("wOFF"), 0x10000, start+len(data), len(t)<<16, len(plain), 0, 0, 0, 0, 0, 0), directory, data)
}

func deflated(data []byte) []byte {
	var out bytes.Buffer
	z := zlib.NewWriter(&out)
	_, _ = z.Write(data) // a buffer takes everything
	_ = z.Close()
	return out.Bytes()
}
