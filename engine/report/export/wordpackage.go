package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/md5"
	"fmt"
	"slices"
	"strings"
	"time"

	"harmonium/engine/report/typeset"
)

const (
	openXML       = "http://schemas.openxmlformats.org/"
	drawingML     = openXML + "drawingml/2006/"
	relationTypes = openXML + "officeDocument/2006/relationships"
	wordTypes     = "application/vnd.openxmlformats-officedocument.wordprocessingml."
	wordSpaces    = ` xmlns:w="` + openXML + `wordprocessingml/2006/main" xmlns:r="` + relationTypes + `"`

	contentTypes = `<Types xmlns="` + openXML + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>` +
		`<Default Extension="odttf" ContentType="application/vnd.openxmlformats-officedocument.obfuscatedFont"/>` +
		`<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>` +
		`<Override PartName="/word/document.xml" ContentType="` + wordTypes + `document.main+xml"/>` +
		`<Override PartName="/word/styles.xml" ContentType="` + wordTypes + `styles+xml"/>` +
		`<Override PartName="/word/settings.xml" ContentType="` + wordTypes + `settings+xml"/>` +
		`<Override PartName="/word/fontTable.xml" ContentType="` + wordTypes + `fontTable+xml"/></Types>`

	wordSettings = `<w:settings` + wordSpaces + `><w:embedTrueTypeFonts/><w:compat>` +
		`<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`
)

// part is a file in the package.
type part struct {
	name string
	data []byte
}

func xmlPart(name, xml string) part {
	return part{name, []byte(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n" + xml)}
}

func relation(id, kind, target string) string {
	return `<Relationship Id="` + id + `" Type="` + kind + `" Target="` + target + `"/>`
}

func relations(name, list string) part {
	return xmlPart(name, `<Relationships xmlns="`+openXML+`package/2006/relationships">`+list+"</Relationships>")
}

func (w *wordWriter) pack(title string) ([]byte, error) {
	parts := []part{
		xmlPart("[Content_Types].xml", contentTypes),
		relations("_rels/.rels", relation("document", relationTypes+"/officeDocument", "word/document.xml")+
			relation("core", openXML+"package/2006/relationships/metadata/core-properties", "docProps/core.xml")),
		xmlPart("docProps/core.xml", `<cp:coreProperties xmlns:cp="`+openXML+`package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">`+
			"<dc:title>"+escaped(title)+"</dc:title></cp:coreProperties>"),
		xmlPart("word/document.xml", `<w:document`+wordSpaces+` xmlns:wp="`+drawingML+`wordprocessingDrawing" xmlns:a="`+drawingML+`main" xmlns:pic="`+drawingML+`picture">`+
			"<w:body>"+w.body.String()+`<w:sectPr><w:pgSz w:w="11906" w:h="16838"/>`+
			`<w:pgMar w:top="1134" w:right="1134" w:bottom="1134" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/></w:sectPr></w:body></w:document>`),
		xmlPart("word/styles.xml", w.styles()),
		xmlPart("word/settings.xml", wordSettings),
	}
	links := ""
	for _, name := range []string{"styles", "settings", "fontTable"} {
		links += relation(name, relationTypes+"/"+name, name+".xml")
	}
	for i, image := range w.images {
		name := fmt.Sprint("image", i+1)
		links += relation(name, relationTypes+"/image", "media/"+name+".png")
		parts = append(parts, part{"word/media/" + name + ".png", image})
	}
	parts = append(append(parts, relations("word/_rels/document.xml.rels", links)), w.fonts()...)

	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, p := range parts {
		// A fixed date gives the same file each time.
		file, err := archive.CreateHeader(&zip.FileHeader{Name: p.name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(p.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// fonts embeds whole faces, so that any letter can be typed in later.
func (w *wordWriter) fonts() []part {
	order := []string{"", "Bold", "Italic", "BoldItalic"}
	slices.SortFunc(w.faces, func(a, b *typeset.Face) int {
		return cmp.Or(cmp.Compare(a.Family, b.Family), slices.Index(order, faceStyle(a))-slices.Index(order, faceStyle(b)))
	})
	var parts []part
	table, links := "", ""
	for i, face := range w.faces {
		// The first 32 bytes are masked with a key, read from its end (ECMA-376, part 1, 17.8.1).
		name, key, data := fmt.Sprint("font", i+1), md5.Sum([]byte(face.Family+faceStyle(face))), slices.Clone(face.Data)
		for n := range 32 {
			data[n] ^= key[15-n%16]
		}
		if i == 0 || w.faces[i-1].Family != face.Family {
			table += `</w:font><w:font w:name="` + face.Family + `">`
		}
		table += fmt.Sprintf(`<w:embed%s r:id="%s" w:fontKey="{%X-%X-%X-%X-%X}"/>`, cmp.Or(faceStyle(face), "Regular"), name, key[:4], key[4:6], key[6:8], key[8:10], key[10:])
		links += relation(name, relationTypes+"/font", "fonts/"+name+".odttf")
		parts = append(parts, part{"word/fonts/" + name + ".odttf", data})
	}
	table = "<w:fonts" + wordSpaces + ">" + strings.TrimPrefix(table, "</w:font>") + "</w:font></w:fonts>"
	return append(parts, xmlPart("word/fontTable.xml", table), relations("word/_rels/fontTable.xml.rels", links))
}

func (w *wordWriter) styles() string {
	// Charis leaves much room between lines, so they are set at 0.9 of it. Spaces are in twips, and sizes in half points.
	style := func(id, name string, before, after, size int, first, last, text string) string {
		return fmt.Sprintf(`<w:style w:type="paragraph" w:styleId="%s"><w:name w:val="%s"/><w:basedOn w:val="Normal"/><w:qFormat/>`+
			`<w:pPr>%s<w:spacing w:before="%d" w:after="%d"/>%s</w:pPr><w:rPr>%s<w:sz w:val="%d"/></w:rPr></w:style>`, id, name, first, before, after, last, text, size)
	}
	const keep = "<w:keepNext/>"
	return `<w:styles` + wordSpaces + `><w:docDefaults><w:rPrDefault><w:rPr>` +
		`<w:rFonts w:ascii="` + typeset.SerifFamily + `" w:hAnsi="` + typeset.SerifFamily + `" w:cs="` + typeset.SerifFamily + `"/><w:sz w:val="21"/><w:lang w:val="en-GB"/>` +
		`</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="120" w:line="216" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>` +
		`<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>` +
		style("Title", "Title", 0, 160, 38, keep, "", "") +
		style("Heading1", "heading 1", 320, 80, 28, keep, `<w:outlineLvl w:val="0"/>`, "") +
		style("Heading2", "heading 2", 240, 60, 23, keep, `<w:outlineLvl w:val="1"/>`, "") +
		style("Lead", "Lead", 0, 160, 26, "", "", "") +
		style("Caption", "caption", 120, 80, 21, keep, "", "") +
		style("Note", "Note", 40, 140, 18, "", "", `<w:color w:val="`+hex(w.style.Muted)+`"/>`) +
		style("Figure", "Figure", 60, 200, 21, "", "", "") +
		style("Cell", "Table Cell", 0, 0, 19, "", "", "<w:noProof/>") +
		"</w:styles>"
}
