package analysis

import (
	"context"
	"sync"
	"time"

	"harmonium/engine/report"
)

// Progress is a snapshot of a run.
type Progress struct {
	// Fraction is how much is done, or negative where nobody can tell.
	Fraction float64
	// Status is a few words: "datum 400 of 2,000".
	Status string
	// Report shows the state so far. It may be empty.
	Report report.Report
	// Grammars has the grammar so far, for a run that is stopped here.
	Grammars []Found
	// Listing has the rows found so far, if the run makes one.
	Listing *Listing
	// Offers are for a run that is paused or stopped here.
	Offers []Offer
}

// Touch is a click on a part of a report, with the key from its [report.Action] and any number that was asked for.
type Touch struct {
	Key   string
	Value float64
}

// The least time between snapshots of a run that is not paused. One that goes
// flat out gives fewer, since drawing them takes time from it.
const (
	frameGap   = 100 * time.Millisecond
	flatOutGap = 300 * time.Millisecond
)

// Control plays, pauses, steps and paces a run. Its methods may be called from any goroutine.
type Control struct {
	watch func(Progress)
	wake  chan struct{}
	// handle belongs to the run's goroutine.
	handle func(Touch)

	mu        sync.Mutex
	paused    bool
	steps     int
	touches   []Touch
	pace      float64
	lastStep  time.Time
	lastFrame time.Time
}

// NewControl returns a control for a run that goes at pace steps a second, or
// flat out at 0. It calls watch on the run's goroutine, so watch must be quick.
func NewControl(pace float64, watch func(Progress)) *Control {
	c := &Control{watch: watch, pace: pace, wake: make(chan struct{}, 1), lastStep: time.Now()}
	if pace == 0 {
		c.lastFrame = time.Now() // a run that ends in a blink needs no snapshot
	}
	return c
}

// SetPaused pauses the run at its next step, or lets it go on.
func (c *Control) SetPaused(paused bool) { c.change(func() { c.paused, c.steps = paused, 0 }) }

// StepOnce lets the run take one step, and pauses it.
func (c *Control) StepOnce() { c.change(func() { c.paused = true; c.steps++ }) }

// SetPace sets the steps a second; 0 is flat out.
func (c *Control) SetPace(pace float64) { c.change(func() { c.pace = pace }) }

// Touch hands a touch to the model at its next step.
func (c *Control) Touch(t Touch) { c.change(func() { c.touches = append(c.touches, t) }) }

// touched lets the model take the touches that wait, and reports whether there were any.
func (c *Control) touched() bool {
	c.mu.Lock()
	touches := c.touches
	if c.touches = nil; touches != nil {
		c.lastFrame = time.Time{}
	}
	c.mu.Unlock()
	for _, t := range touches {
		if c.handle != nil {
			c.handle(t)
		}
	}
	return touches != nil
}

func (c *Control) change(f func()) {
	c.mu.Lock()
	f()
	c.mu.Unlock()
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *Control) step(ctx context.Context, snapshot func() Progress) {
	for shown := false; ctx.Err() == nil; {
		shown = !c.touched() && shown
		wait, show := c.next(shown)
		if show {
			c.watch(snapshot())
			shown = true
		}
		if wait <= 0 {
			return
		}
		select {
		case <-ctx.Done():
		case <-c.wake:
		case <-time.After(wait):
		}
	}
}

// next says how long the run must wait before it asks again, and whether a snapshot is due.
func (c *Control) next(shown bool) (wait time.Duration, show bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	switch {
	case c.paused && c.steps > 0:
		c.steps--
	case c.paused:
		wait = time.Hour
	case c.pace > 0:
		wait = c.lastStep.Add(time.Duration(float64(time.Second) / c.pace)).Sub(now)
	}
	if wait <= 0 {
		c.lastStep = now
	}
	gap := frameGap
	if c.pace == 0 {
		gap = flatOutGap
	}
	if show = !shown && (c.paused || wait >= gap || now.Sub(c.lastFrame) >= gap); show {
		c.lastFrame = now
	}
	return wait, show
}
