package analysis_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"harmonium/engine/analysis"
)

// counter is a run that counts its steps, on the simulated clock of package synctest.
type counter struct {
	*analysis.Control
	steps, shown, snapshots atomic.Int64
	stop                    context.CancelFunc
	ended                   chan error
}

// count starts a run in which each step takes a millisecond.
func count(t *testing.T, pace float64) *counter {
	c := &counter{ended: make(chan error, 1)}
	c.Control = analysis.NewControl(pace, func(p analysis.Progress) { c.shown.Store(int64(p.Fraction)) })
	job := &analysis.Job{Control: c.Control}
	job.Context, c.stop = context.WithCancel(t.Context())
	snapshot := func() analysis.Progress {
		c.snapshots.Add(1)
		return analysis.Progress{Fraction: float64(c.steps.Load())}
	}
	go func() {
		var err error
		for err = job.Step(snapshot); err == nil; err = job.Step(snapshot) {
			c.steps.Add(1)
			time.Sleep(time.Millisecond)
		}
		c.ended <- err
	}()
	t.Cleanup(func() {
		c.stop()
		if err := <-c.ended; !errors.Is(err, context.Canceled) {
			t.Errorf("stopping gave %v", err)
		}
	})
	return c
}

// wantSteps lets time pass, and checks how many steps the run took in it.
func (c *counter) wantSteps(t *testing.T, act func(), d time.Duration, least, most int64) {
	t.Helper()
	synctest.Wait()
	before := c.steps.Load()
	act()
	time.Sleep(d)
	synctest.Wait()
	if n := c.steps.Load() - before; n < least || n > most {
		t.Errorf("took %d steps in %v, want %d to %d", n, d, least, most)
	}
}

func TestPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := count(t, 2)
		c.wantSteps(t, func() {}, 10*time.Second, 20, 20)
		c.wantSteps(t, func() { c.SetPace(50) }, time.Second, 49, 51)
		c.wantSteps(t, func() { c.SetPace(0) }, time.Second, 999, 1001)
	})
}

func TestPauseAndStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := count(t, 0)
		c.wantSteps(t, func() { c.SetPaused(true) }, 3*time.Hour, 0, 0)
		c.wantSteps(t, c.StepOnce, time.Minute, 1, 1)
		c.wantSteps(t, func() { c.StepOnce(); c.StepOnce() }, time.Minute, 2, 2)
		if c.shown.Load() != c.steps.Load() {
			t.Errorf("paused after %d steps, but shows %d", c.steps.Load(), c.shown.Load())
		}
		c.wantSteps(t, func() { c.SetPaused(false) }, time.Second, 999, 1001)
		c.wantSteps(t, func() { c.SetPaused(true) }, time.Second, 0, 0) // and it stops while paused
	})
}

func TestSnapshotsAreRationed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := count(t, 0)
		time.Sleep(50 * time.Millisecond)
		if n := c.snapshots.Load(); n != 0 {
			t.Errorf("%d snapshots in a blink", n)
		}
		time.Sleep(time.Second)
		if n := c.snapshots.Load(); n != 3 {
			t.Errorf("%d snapshots in a second, want 3", n)
		}
	})
}

func TestAPacedRunShowsEveryStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := count(t, 1)
		time.Sleep(time.Second / 2)
		for range 5 {
			if c.shown.Load() != c.steps.Load() {
				t.Fatalf("waits after %d steps, but shows %d", c.steps.Load(), c.shown.Load())
			}
			time.Sleep(time.Second)
		}
	})
}
