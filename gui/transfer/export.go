package transfer

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/ui"
)

// Source makes a report. It runs off the UI goroutine.
type Source func(context.Context) report.Report

// exporting is the identity under which an export shows in the status bar.
const exporting = -2

// produce runs work in the background, and then done, or says why it failed.
func produce[T any](d *desk.Desk, work func(context.Context) (T, error), done func(T)) {
	ctx, cancel := context.WithCancel(context.Background())
	d.Busy(exporting, "Exporting", -1, func() { cancel(); d.Busy(exporting, "", 0, nil) })
	d.Go(func() {
		result, err := work(ctx)
		d.Deliver(ctx, func() {
			if d.Busy(exporting, "", 0, nil); err != nil {
				ui.Tell(d.Canvas, "That could not be exported", ui.Sentence(err))
			} else {
				done(result)
			}
		})
	})
}

func write(ctx context.Context, f export.Format, source Source, o export.Options) ([]byte, error) {
	r := source(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return export.Write(f, r, o)
}

func save(d *desk.Desk, files func(context.Context) ([]formats.File, error)) {
	produce(d, func(ctx context.Context) (names []styled.Text, err error) {
		made, err := files(ctx)
		for _, file := range made {
			if err == nil && ctx.Err() == nil {
				err, names = project.WriteFile(file.Name, file.Data), append(names, styled.Literal(file.Name))
			}
		}
		return names, err
	}, func(names []styled.Text) { d.Say("Exported " + styled.List(names, "and", 3) + ".") })
}

func screenOptions() export.Options {
	return export.Options{PlainNames: ui.Preferences().Is(ui.PlainNames)}
}

func copyAs(d *desk.Desk, f export.Format, source Source) {
	o := screenOptions()
	o.Fragment = true
	produce(d, func(ctx context.Context) ([]byte, error) { return write(ctx, f, source, o) }, func(text []byte) {
		fyne.CurrentApp().Clipboard().SetContent(string(text))
		d.Say(styled.Literal("Copied as " + f.Title + "."))
	})
}

// openInWord hands a Word file to the system, since Fyne's clipboard holds only text.
func openInWord(d *desk.Desk, source Source) {
	word, _ := export.ByName("docx")
	o := screenOptions()
	produce(d, func(ctx context.Context) (string, error) {
		data, err := write(ctx, word, source, o)
		if err != nil {
			return "", err
		}
		folder, err := os.MkdirTemp("", "harmonium-")
		if err != nil {
			return "", err
		}
		path := filepath.Join(folder, "Harmonium.docx")
		return path, project.WriteFile(path, data)
	}, func(path string) {
		// A Windows path needs a slash before its drive letter.
		address := &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
		if err := fyne.CurrentApp().OpenURL(address); err != nil {
			ui.Tell(d.Canvas, "No word processor could be started", styled.Literal("Open this file yourself: "+path))
		} else {
			d.Say(styled.Literal("Sent " + path + " to your word processor. Copy it from there into your paper."))
		}
	})
}

// CopyReportItems returns a menu that puts a report on the clipboard, or opens it in Word.
func CopyReportItems(d *desk.Desk, source Source) []*fyne.MenuItem {
	return copyItems(d, func() Source { return source })
}

func copyItems(d *desk.Desk, source func() Source) []*fyne.MenuItem {
	items := []*fyne.MenuItem{fyne.NewMenuItem("Open in Word", func() { openInWord(d, source()) }), fyne.NewMenuItemSeparator()}
	for _, f := range export.Formats {
		if f.Text {
			items = append(items, fyne.NewMenuItem(f.Title, func() { copyAs(d, f, source()) }))
		}
	}
	return items
}

// BlockName names a plot, diagram or table for a menu. It is empty for other blocks.
func BlockName(block report.Block) string {
	var kind string
	var caption styled.Text
	switch b := block.(type) {
	case report.Plot:
		kind, caption = "Plot", b.Caption
	case report.Graph:
		kind, caption = "Diagram", b.Caption
	case report.Table:
		kind, caption = "Table", b.Caption
	}
	const longest = 44
	if words := []rune(caption.String()); len(words) > longest {
		return kind + ": " + strings.TrimSpace(string(words[:longest]))
	} else if len(words) > 0 {
		return kind + ": " + string(words)
	}
	return kind
}

// ExportBlock asks how to export one plot, diagram, table or tableau.
func ExportBlock(d *desk.Desk, block report.Block) {
	name, _, _ := strings.Cut(BlockName(block), ":")
	format := map[string]string{"Plot": "pdf", "Diagram": "pdf", "Table": "csv"}[name]
	Export(d, name, format, func(context.Context) report.Report { return report.Report{Blocks: []report.Block{block}} })
}

// ExportReport asks how to export a report.
func ExportReport(d *desk.Desk, r report.Report) {
	Export(d, r.Title, "", func(context.Context) report.Report { return r })
}

// Export asks how to export what source makes, and suggests the format of that name.
func Export(d *desk.Desk, name, format string, source Source) {
	newExporter(d, name, format, nil, func() Source { return source }).show()
}

// exporter is the export dialog: choices on the left, and what will be written on the right.
type exporter struct {
	desk    *desk.Desk
	name    string
	source  func() Source
	dialog  *ui.Dialog
	format  *ui.Choice
	size    *fyne.Container
	width   *ui.Entry
	height  *ui.Entry
	dpi     *ui.Entry
	dpiBox  *fyne.Container
	copy    *ui.Button
	ok      *ui.Button
	preview *ui.ReportView
	making  ui.Latest
}

// newExporter builds the dialog, with any further choices in more.
func newExporter(d *desk.Desk, name, format string, more fyne.CanvasObject, source func() Source) *exporter {
	e := &exporter{desk: d, name: name, source: source, preview: ui.NewReportView(d.Background), width: ui.NewEntry(""), height: ui.NewEntry(""), dpi: ui.NewEntry("300")}
	titles := make([]string, len(export.Formats))
	for i, f := range export.Formats {
		titles[i] = f.Title
	}
	e.format = ui.NewChoice(titles, max(slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Name == format }), 0), func(int) { e.showChoices() })
	e.width.PlaceHolder, e.height.PlaceHolder = "auto", "auto"
	e.dpiBox = ui.Wide(92, ui.Labelled("Dots per inch", e.dpi))
	e.size = ui.Row(8, ui.Wide(92, ui.Labelled("Width (cm)", e.width)), ui.Wide(92, ui.Labelled("Height (cm)", e.height)), e.dpiBox)
	choices := ui.Wide(310, ui.Frame(ui.Column(8, ui.Labelled("Format", e.format.Button), e.size), nil, nil, nil, more))
	e.dialog = ui.NewDialog(d.Canvas, "Export", 1120, 680, ui.Frame(nil, nil, choices, nil, ui.Pad(0, 8, ui.Framed(e.preview))))
	e.dialog.OnEscape = e.making.Stop
	e.dialog.Add(ui.NewButton("Cancel", e.dialog.Escape))
	e.dialog.Add(ui.NewButton("Open in Word", func() { e.close(); openInWord(d, source()) }))
	e.copy = e.dialog.Add(ui.NewButton("Copy", func() { e.close(); copyAs(d, e.chosen(), source()) }))
	e.ok = e.dialog.Add(ui.NewPrimary("Save…", e.save))
	return e
}

func (e *exporter) close() {
	e.making.Stop()
	e.dialog.Close()
}

func (e *exporter) chosen() export.Format { return export.Formats[e.format.Chosen] }

func (e *exporter) show() {
	e.showChoices()
	e.dialog.Show(e.ok)
	e.updatePreview()
}

func (e *exporter) showChoices() {
	ui.Show(e.size, e.chosen().Picture)
	ui.Show(e.dpiBox, e.chosen().Name == "png")
	ui.Show(e.copy, e.chosen().Text)
	e.dialog.Complain(nil)
}

func (e *exporter) updatePreview() {
	const mostPreviewed = 200
	source := e.source()
	e.preview.Set([]report.Block{report.Note("Working…")}, previewZoom)
	e.making.Run(e.desk.Background, func(ctx context.Context) {
		blocks := source(ctx).Blocks
		if len(blocks) > mostPreviewed {
			blocks = append(blocks[:mostPreviewed:mostPreviewed], report.Note("The preview ends here; the export goes on."))
		}
		e.desk.Deliver(ctx, func() { e.preview.Set(blocks, previewZoom) })
	})
}

const previewZoom = 0.9

func (e *exporter) options() (export.Options, error) {
	const pixelsPerCentimetre = 96 / 2.54
	o := screenOptions()
	for _, n := range []struct {
		entry *ui.Entry
		name  string
		into  *float64
		unit  float64
	}{{e.width, "width", &o.Width, pixelsPerCentimetre}, {e.height, "height", &o.Height, pixelsPerCentimetre}, {e.dpi, "resolution", &o.DPI, 1}} {
		if text := strings.TrimSpace(n.entry.Text); text != "" && e.chosen().Picture {
			x, err := tableau.ParseNumber(strings.Replace(text, ",", ".", 1))
			if err != nil {
				return o, fmt.Errorf("the %s must be a number, or blank", n.name)
			}
			*n.into = x * n.unit
		}
	}
	return o, nil
}

func (e *exporter) save() {
	o, err := e.options()
	if e.dialog.Complain(err); err != nil {
		return
	}
	f, source, name := e.chosen(), e.source(), e.name
	if name == "" {
		name = "Untitled"
	}
	ui.ChooseToSave(e.desk.Canvas, "Export as "+styled.Text(f.Title), name+f.Extension, func(path string) {
		e.close()
		save(e.desk, func(ctx context.Context) ([]formats.File, error) {
			data, err := write(ctx, f, source, o)
			return []formats.File{{Name: path, Data: data}}, err
		})
	})
}
