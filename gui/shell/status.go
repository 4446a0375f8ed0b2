package shell

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// statusBar explains what is at the cursor, and shows progress and the saved state.
type statusBar struct {
	box      *fyne.Container
	said     styled.Text
	sentence *ui.Text
	saved    *ui.Text
	// runs is what is under way; the last is on show.
	runs     []activity
	progress *fyne.Container
	doing    *ui.Text
	gauge    fyne.CanvasObject
}

type activity struct {
	owner    tableau.ID
	status   string
	fraction float64
	stop     func()
}

func (b *statusBar) buildStatusBar() {
	b.sentence, b.saved, b.doing = ui.Label("").Sized(13).In(ui.Muted), ui.Label("").Sized(13).In(ui.Muted), ui.Label("").Sized(13).In(ui.Muted)
	b.gauge = ui.NewPicture(func() []scene.Item {
		if len(b.runs) == 0 {
			return nil
		}
		track := scene.Rect{Y: float64(b.gauge.Size().Height)/2 - 3, W: float64(b.gauge.Size().Width), H: 6}
		done := track
		done.W *= min(b.runs[len(b.runs)-1].fraction, 1)
		return []scene.Item{scene.Box{Rect: track, Color: ui.Color(ui.Faint)}, scene.Box{Rect: done, Color: ui.Color(ui.Accent)}}
	})
	b.progress = ui.Row(10, b.doing, ui.Wide(120, b.gauge), ui.NewAction("Stop", func() { b.runs[len(b.runs)-1].stop() }))
	b.progress.Hide()
	// The sentence may be longer than the window is wide, and must not widen it.
	line := container.NewStack(ui.Strut(25), ui.Frame(nil, nil, nil, ui.Row(18, b.progress, ui.Wide(110, b.saved)), ui.Wide(0, b.sentence)))
	b.saved.Align = 1
	b.box = ui.Frame(ui.Rule(), nil, nil, nil, ui.On(ui.Bar, ui.Pad(2, 12, line)))
}

// Say implements desk.Shell.
func (b *statusBar) Say(text styled.Text) {
	b.said = text
	b.sentence.SetText(text)
}

// Hint implements desk.Shell.
func (b *statusBar) Hint(text styled.Text) {
	b.sentence.SetText(cmp.Or(text, b.said))
}

// Busy implements desk.Shell.
func (b *statusBar) Busy(owner tableau.ID, status string, fraction float64, stop func()) {
	at := slices.IndexFunc(b.runs, func(a activity) bool { return a.owner == owner })
	switch now := (activity{owner, status, fraction, stop}); {
	case stop == nil && at < 0:
		return
	case stop == nil:
		b.runs = slices.Delete(b.runs, at, at+1)
	case at < 0:
		b.runs = append(b.runs, now)
	default:
		b.runs[at] = now
	}
	if ui.Show(b.progress, len(b.runs) > 0); len(b.runs) > 0 {
		last := b.runs[len(b.runs)-1]
		b.doing.SetText(styled.Literal(last.status))
		ui.Show(b.progress.Objects[1], last.fraction >= 0)
		b.gauge.Refresh()
	}
	ui.Reflow(b.box)
}

func (s *Shell) updateSaved() {
	history := s.desk.History
	title, state := s.title(), styled.Text("Saved")
	switch {
	case s.saving:
		state = "Saving…"
	case history.Dirty():
		title, state = "• "+title, "Unsaved changes"
	case s.file.Path == "":
		state = "Not saved yet"
	}
	s.saved.SetText(state)
	if title += " – Harmonium"; title != s.window.Title() {
		s.window.SetTitle(title)
	}
}

// announce shows notes above the view, until they are dismissed or the view changes.
func (s *Shell) announce(notes []string, actions ...*ui.Button) {
	const most = 4
	if len(notes) > most {
		actions = append(actions, ui.NewAction("All "+styled.Count(len(notes), "note")+"…", func() {
			ui.Tell(s.desk.Canvas, "How this was read", styled.Literal("• "+strings.Join(notes, "\n• ")))
		}))
	}
	s.showBar(s.banner, styled.Literal(strings.Join(notes[:min(len(notes), most)], " ")), actions)
}

// warn is showBar for trouble.
func (s *Shell) warn(place *fyne.Container, text styled.Text, actions ...*ui.Button) {
	if text != "" {
		text = ui.Bold("Warning: ") + text
	}
	s.showBar(place, text, actions)
}

// showBar fills a place above the view, or empties it if there is no text.
func (s *Shell) showBar(place *fyne.Container, text styled.Text, actions []*ui.Button) {
	if text == "" && place.Objects == nil {
		return
	}
	if place.Objects = nil; text != "" {
		row := ui.Row(4)
		for _, action := range append(actions, ui.NewAction("✕", func() { s.showBar(place, "", nil) })) {
			row.Add(action)
		}
		body := ui.Column(2, ui.Prose(text).Sized(13))
		place.Objects = []fyne.CanvasObject{ui.On(ui.Chosen, ui.Pad(5, 12, ui.Frame(nil, nil, nil, container.NewCenter(row), ui.Pad(2, 12, body))))}
	}
	place.Refresh()
	ui.Reflow(s.workspace)
}
