package results

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// run is one run of the analysis.
type run struct {
	control *analysis.Control
	ctx     context.Context
	cancel  context.CancelFunc
	// touches wait to be answered by the result.
	touches []analysis.Touch
	// paced runs are watched step by step, until someone skips to the end.
	paced, paused, done bool
	// quick says that it ended soon enough to be run again after each edit.
	quick    bool
	progress analysis.Progress
	// ending says why it ended early, if it did.
	ending styled.Text
}

const (
	quickRun = 2 * time.Second
	// Below readingPace, in steps a second, each step is there to be read, so a run opens paused.
	readingPace = 2
)

// transport plays, pauses, steps and paces a run.
type transport struct {
	play  *ui.Button
	speed *widget.Slider
	parts []fyne.CanvasObject
}

func (v *View) newTransport() []fyne.CanvasObject {
	t := &v.transport
	t.play = ui.NewPrimary("", v.playOrPause)
	t.speed = widget.NewSlider(-4, 4)
	t.speed.Step = 0.25
	t.speed.OnChanged = func(float64) {
		if v.run.paced {
			v.run.control.SetPace(v.pace())
		}
	}
	t.parts = []fyne.CanvasObject{
		ui.Wide(92, t.play), ui.NewButton("Step", v.step), ui.NewButton("Reset", v.reset), ui.NewButton("To the end", v.skip),
		ui.Row(0, ui.Label("Speed").In(ui.Muted), ui.Wide(110, ui.Slider(t.speed))),
	}
	return t.parts
}

func (v *View) pace() float64 { return v.analysis.Pace * math.Exp2(v.transport.speed.Value) }

// watched reports whether the analysis, as it is set, is one to watch.
func (v *View) watched() bool {
	return v.analysis != nil && v.analysis.Pace > 0 && !catalogue.Sweeps(v.analysis, v.saved)
}

func (v *View) start(paused bool) {
	v.Close()
	p, saved := v.desk.History.Current(), v.current()
	set, read := v.desk.Set(saved.Document), catalogue.Reads(p, saved)
	if v.memory == nil || set != v.set || saved.Language != v.saved.Language || saved.Document != v.saved.Document || !slices.Equal(read, v.read) {
		v.memory = &analysis.Memory{}
	}
	memory := v.memory
	v.saved, v.set, v.read, v.result = saved, set, read, nil
	ctx, cancel := context.WithCancel(context.Background())
	r := &run{ctx: ctx, cancel: cancel, paced: v.watched(), paused: paused && v.watched(), progress: analysis.Progress{Fraction: -1, Status: "Working"}}
	pace := 0.0
	if r.paced {
		pace = v.pace()
	}
	// Only the newest snapshot waits for the window, however far the run gets ahead.
	var newest atomic.Pointer[analysis.Progress]
	r.control = analysis.NewControl(pace, func(progress analysis.Progress) {
		if newest.Swap(&progress) == nil {
			v.desk.Deliver(ctx, func() {
				if r.progress = *newest.Swap(nil); r.progress.Report.Blocks != nil || r.progress.Listing != nil {
					v.show(r.progress.Report.Blocks, r.progress.Listing)
				}
				if r.progress.Offers != nil {
					v.offer()
				}
				v.showRun()
			})
		}
	})
	r.control.SetPaused(r.paused)
	wasQuick := v.run != nil && v.run.quick
	if v.run, r.quick = r, wasQuick && !r.paced; !wasQuick {
		v.offer()
	}
	v.tell("")
	v.showRun()
	v.desk.Go(func() {
		began := time.Now()
		result, err := catalogue.RunAgain(ctx, p, saved, r.control, memory)
		v.desk.Deliver(ctx, func() {
			r.done, r.quick, v.result = true, (err != nil || !v.watched()) && time.Since(began) < quickRun, result
			if err != nil {
				v.show([]report.Block{report.Lead(ui.Sentence(err))}, nil)
			} else {
				v.show(result.Report.Blocks, result.Listing)
			}
			v.offer()
			v.showRun()
		})
	})
}

// reset goes back to before the first step, and so forgets what was learned.
func (v *View) reset() {
	v.memory = nil
	v.start(true)
}

func (v *View) showRun() {
	r := v.run
	for _, part := range v.transport.parts {
		ui.Show(part, v.watched())
	}
	// Tabs beside the play controls leave no room for these.
	crowded := v.watched() && v.tabs.Visible()
	ui.Show(v.present, !crowded)
	ui.Show(v.transport.parts[len(v.transport.parts)-1], v.watched() && (!crowded || !r.done))
	switch {
	case r.done:
		v.transport.play.Label.SetText("▶ Again")
	case r.paused:
		v.transport.play.Label.SetText("▶ Play")
	default:
		v.transport.play.Label.SetText("❚❚ Pause")
	}
	if r.done {
		v.desk.Busy(v.id, "", 0, nil)
	} else {
		v.desk.Busy(v.id, v.saved.Title+" · "+r.progress.Status, r.progress.Fraction, v.stop)
	}
}

// Paused reports whether the run is waiting for its user.
func (v *View) Paused() bool { return v.run.paused }

func (v *View) setPaused(paused bool) {
	v.run.paused = paused
	v.run.control.SetPaused(paused)
	v.showRun()
}

func (v *View) playOrPause() {
	if v.run.done {
		v.memory = nil
		v.start(false)
	} else if v.watched() {
		v.setPaused(!v.run.paused)
	}
}

func (v *View) step() {
	if !v.watched() {
		return
	}
	if v.run.done {
		v.reset()
	} else {
		v.run.paused = true
		v.run.control.StepOnce()
		v.showRun()
	}
}

func (v *View) skip() {
	if v.run.done && (v.result == nil || v.run.ending != "") {
		v.start(false)
	}
	v.run.paced = false
	v.run.control.SetPace(0)
	v.setPaused(false)
}

func (v *View) stop() {
	if r := v.run; !r.done {
		r.cancel()
		r.done, r.quick, r.ending = true, false, "Stopped before the end."
		if r.progress.Report.Blocks == nil && r.progress.Listing == nil {
			v.show(nil, nil)
		} else {
			r.ending += " This is as far as it got."
			v.result = &analysis.Result{Report: r.progress.Report, Grammars: r.progress.Grammars, Offers: r.progress.Offers}
			v.result.Report.Add(report.Note(r.ending))
		}
		v.tell(r.ending)
		v.offer()
		v.showRun()
	}
}
