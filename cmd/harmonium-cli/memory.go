package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow fivefold between collections, since nearly all that a short
// run allocates stays in use. A large one only doubles. It sets the pace again after each collection.
func paceCollector() {
	const spare = 128 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*spare/max(live[0].Value.Uint64(), 1), 100), 400)))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
