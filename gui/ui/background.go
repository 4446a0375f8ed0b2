package ui

import (
	"context"
	"sync"
	"sync/atomic"

	"harmonium/engine/analysis"
)

// Background runs work off the UI goroutine, and brings results back to it.
type Background struct {
	// Do runs a function on the UI goroutine. It is fyne.Do, except in tests.
	Do func(func())
	// OnPanic is told, on the UI goroutine, of work that panicked.
	OnPanic func(error)

	running atomic.Int64
}

// Go starts work.
func (b *Background) Go(work func()) {
	b.running.Add(1)
	go func() {
		defer b.running.Add(-1)
		b.guard(work)
	}()
}

func (b *Background) guard(work func()) {
	var err error
	defer func() {
		if err != nil {
			b.Do(func() { b.OnPanic(err) })
		}
	}()
	defer analysis.Recover(&err)
	work()
}

// Idle reports whether no work is running.
func (b *Background) Idle() bool { return b.running.Load() == 0 }

// Deliver runs show on the UI goroutine, unless ctx has ended by then.
func (b *Background) Deliver(ctx context.Context, show func()) {
	b.Do(func() {
		if ctx.Err() == nil {
			show()
		}
	})
}

// Latest runs one job at a time, and of those that wait keeps only the newest.
type Latest struct {
	mu      sync.Mutex
	next    func()
	cancel  context.CancelFunc
	running bool
}

// Run cancels the previous job, and starts this one as soon as that has returned.
func (l *Latest) Run(b *Background, job func(ctx context.Context)) {
	l.Stop()
	l.mu.Lock()
	defer l.mu.Unlock()
	ctx, cancel := context.WithCancel(context.Background())
	l.next, l.cancel = func() { job(ctx) }, cancel
	if !l.running {
		l.running = true
		b.Go(func() {
			for job := l.take(); job != nil; job = l.take() {
				b.guard(job)
			}
		})
	}
}

func (l *Latest) take() func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	job := l.next
	l.next, l.running = nil, job != nil
	return job
}

// Stop cancels the job that runs, and drops the one that waits.
func (l *Latest) Stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next = nil; l.cancel != nil {
		l.cancel()
	}
}
