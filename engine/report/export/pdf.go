package export

import (
	"bytes"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
)

// mostCroppedRows is the length beyond which a tableau or table goes on sheets of paper.
const mostCroppedRows = 60

// writePDF gives each bare figure a page of its own size, and sets anything else on paper.
func writePDF(r report.Report, o Options) ([]byte, error) {
	w := newPDF()
	if !bare(r) {
		w.paper(document(r), o)
		return w.finish(r.Title)
	}
	for i, block := range r.Blocks {
		if rowCount(block) > mostCroppedRows && o.Height == 0 {
			w.paper(r.Blocks[i:i+1], o)
			continue
		}
		const points = 72.0 / 96
		s := picture(r.Blocks[i:i+1], o)
		w.page(s.Items, s.W*points, s.H*points, points, 0)
	}
	return w.finish(r.Title)
}

func rowCount(block report.Block) int {
	switch b := block.(type) {
	case report.Table:
		return len(b.Rows)
	case report.Tableau:
		return len(b.Rows)
	}
	return 0
}

// pdfWriter writes PDF 1.5 (ISO 32000-1).
type pdfWriter struct {
	objects [][]byte
	pages   []string
	fonts   []*pdfFont
	alphas  map[uint8]bool
	// The page being written, and the state that its content has set.
	content bytes.Buffer
	alpha   uint8
	colours map[string]color.NRGBA
}

// The objects that pages refer to before they are written.
const (
	pdfCatalog = iota + 1
	pdfPages
	pdfResources
)

func newPDF() *pdfWriter {
	return &pdfWriter{objects: make([][]byte, pdfResources), alphas: map[uint8]bool{}}
}

// object adds an object and returns a reference to it.
func (w *pdfWriter) object(format string, args ...any) string {
	w.objects = append(w.objects, fmt.Appendf(nil, format, args...))
	return fmt.Sprintf("%d 0 R", len(w.objects))
}

func (w *pdfWriter) stream(entries string, data []byte) string {
	packed := deflated(data)
	return w.object("<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", entries, len(packed), packed)
}

func (w *pdfWriter) paper(blocks []report.Block, o Options) {
	style := o.style()
	sheets := figure.NewPage(forPaper(blocks, style), style, paperRoom).Sheets(paperDepth)
	for i, sheet := range sheets {
		if len(sheets) > 1 {
			foot := scene.Rect{Y: paperDepth + 44, W: paperRoom}
			sheet.Add(style.Place(styled.Integer(i+1), foot, figure.Centre, figure.NoteSize, style.Muted))
		}
		w.page(sheet.Items, paperWidth, paperHeight, pointsPerPixel, paperMargin)
	}
}

// page adds a page whose sides and margin are in points.
func (w *pdfWriter) page(items []scene.Item, width, height, scale, margin float64) {
	w.content.Reset()
	w.alpha, w.colours = 0xff, map[string]color.NRGBA{}
	w.printf("%s 0 0 -%[1]s %s %s cm 1 j\n", rounded(scale, 5), decimal(margin), decimal(height-margin))
	for _, item := range mergedBoxes(scene.Placed(items, 1, scene.Point{})) {
		switch item := item.(type) {
		case scene.Box:
			w.colour(item.Color, "rg")
			w.printf("%s re f\n", decimals([]float64{item.X, item.Y, item.W, item.H}, " "))
		case scene.Path:
			w.path(item)
		case scene.Label:
			w.label(item)
		}
	}
	w.pages = append(w.pages, w.object("<</Type/Page/Parent %d 0 R/Resources %d 0 R/MediaBox[0 0 %s %s]/Contents %s>>",
		pdfPages, pdfResources, decimal(width), decimal(height), w.stream("", w.content.Bytes())))
}

func (w *pdfWriter) printf(format string, args ...any) { fmt.Fprintf(&w.content, format, args...) }

func (w *pdfWriter) colour(c color.NRGBA, operator string) {
	if c.A != w.alpha {
		w.alpha, w.alphas[c.A] = c.A, true
		w.printf("/A%d gs ", c.A)
	}
	if w.colours[operator] != c {
		w.colours[operator] = c
		w.printf("%.3f %.3f %.3f %s ", float64(c.R)/0xff, float64(c.G)/0xff, float64(c.B)/0xff, operator)
	}
}

func (w *pdfWriter) path(p scene.Path) {
	trace := func(paint string) {
		for i, point := range p.Points {
			w.printf("%s %s %c ", decimal(point.X), decimal(point.Y), "ml"[min(i, 1)])
		}
		w.printf("%s\n", paint)
	}
	if p.Fill.A != 0 {
		w.colour(p.Fill, "rg")
		trace("f")
	}
	if p.Stroke.A != 0 {
		w.colour(p.Stroke, "RG")
		w.printf("%s w [%s] 0 d ", decimal(p.Width), decimals(p.Dashes, " "))
		if p.Outlined() {
			trace("s") // which closes it first
		} else {
			trace("S")
		}
	}
}

// utf16Hex writes text as the digits of a hexadecimal string.
func utf16Hex(s string) string {
	var digits []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		digits = fmt.Appendf(digits, "%04X", unit)
	}
	return string(digits)
}

func (w *pdfWriter) finish(title string) ([]byte, error) {
	resources := []byte("<</Font<<")
	for i, f := range w.fonts {
		reference, err := f.embed(w)
		if err != nil {
			return nil, err
		}
		resources = fmt.Appendf(resources, "/F%d %s", i, reference)
	}
	resources = append(resources, ">>/ExtGState<<"...)
	for _, alpha := range slices.Sorted(maps.Keys(w.alphas)) {
		resources = fmt.Appendf(resources, "/A%d<</ca %s/CA %[2]s>>", alpha, opacity(color.NRGBA{A: alpha}))
	}
	w.objects[pdfResources-1] = append(resources, ">>>>"...)
	w.objects[pdfCatalog-1] = fmt.Appendf(nil, "<</Type/Catalog/Pages %d 0 R>>", pdfPages)
	w.objects[pdfPages-1] = fmt.Appendf(nil, "<</Type/Pages/Count %d/Kids[%s]>>", len(w.pages), strings.Join(w.pages, " "))
	info := w.object("<</Title<FEFF%s>/Producer(Harmonium)>>", utf16Hex(printable(title)))

	out := []byte("%PDF-1.5\n%\xe2\xe3\xcf\xd3\n")
	index := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(w.objects)+1)
	for i, object := range w.objects {
		index = fmt.Appendf(index, "%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "%strailer\n<</Size %d/Root %d 0 R/Info %s>>\nstartxref\n%d\n%%%%EOF\n", index, len(w.objects)+1, pdfCatalog, info, len(out)), nil
}
