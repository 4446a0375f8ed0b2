// Package parallel shares a loop out among the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of workers that [For] has at most.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For does n tasks on all cores, or fewer tasks once ctx is done. A worker does
// one task at a time, so it may keep scratch space under its number. A task's
// panic comes back on the caller's goroutine, where a run can recover from it.
func For(ctx context.Context, n int, do func(worker, task int)) {
	var next atomic.Int64
	var fault any
	var once sync.Once
	work := func(worker int) {
		defer func() {
			if r := recover(); r != nil {
				next.Store(int64(n))
				once.Do(func() { fault = r })
			}
		}()
		for task := int(next.Add(1)) - 1; task < n && ctx.Err() == nil; task = int(next.Add(1)) - 1 {
			do(worker, task)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(Workers(), n); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	if fault != nil {
		panic(fault)
	}
}
