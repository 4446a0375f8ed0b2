package transfer

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/formats"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/ui"
)

// Source makes a report. It runs off the UI goroutine.
type Source func(context.Context) report.Report

// produce runs work in the background, and then done, or says why it failed.
func produce[T any](d *desk.Desk, work func(context.Context) (T, error), done func(T)) {
	d.Errand("Exporting", func(ctx context.Context) func() {
		result, err := work(ctx)
		if err != nil {
			return func() { ui.Tell(d.Canvas, "That could not be exported", ui.Sentence(err)) }
		}
		return func() { done(result) }
	})
}

func write(ctx context.Context, f export.Format, source Source, o export.Options) ([]byte, error) {
	r := source(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return export.Write(f, r, o)
}

// save writes the files that it is given. If one cannot be written, the user may try again, or call elsewhere.
func save(d *desk.Desk, files func(context.Context) ([]formats.File, error), elsewhere func()) {
	produce(d, files, func(made []formats.File) {
		d.Go(func() {
			var names []styled.Text
			for _, file := range made {
				if err := project.WriteFile(file.Name, file.Data); err != nil {
					d.Do(func() {
						ui.AskElsewhere(d.Canvas, "That could not be exported", ui.Sentence(err), func() { save(d, files, elsewhere) }, elsewhere)
					})
					return
				}
				names = append(names, styled.Literal(file.Name))
			}
			d.Do(func() { d.Say("Exported " + styled.List(names, "and", 3) + ".") })
		})
	})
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
	case report.Figure:
		kind, caption = "Diagram", b.Title()
	case report.Table:
		heads := make([]styled.Text, len(b.Columns))
		for i, column := range b.Columns {
			heads[i] = column.Head
		}
		kind, caption = "Table", cmp.Or(b.Caption, styled.Join(heads, ", "))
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
