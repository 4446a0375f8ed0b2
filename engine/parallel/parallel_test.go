package parallel

import (
	"context"
	"slices"
	"testing"
)

func TestEachTaskIsDoneOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		done, byWorker := make([]int, n), make([]int, Workers())
		For(t.Context(), n, func(worker, task int) { done[task]++; byWorker[worker]++ })
		if !slices.Equal(done, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d tasks were done so many times: %v", n, done)
		}
	}
}

func TestStoppedLoopDoesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	For(ctx, 10, func(_, task int) { t.Errorf("task %d was done", task) })
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if r := recover(); r != "fault" {
			t.Errorf("recovered %v", r)
		}
	}()
	For(t.Context(), 100, func(int, int) { panic("fault") })
}
