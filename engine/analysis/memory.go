package analysis

import "sync"

// Memory keeps what runs have learned, so that a new test word or lesion needs
// no new training. Its owner drops it whenever the run's documents change.
type Memory struct {
	mu   sync.Mutex
	kept []remembered
}

type remembered struct {
	seed       uint64
	key, value any
}

// mostRemembered allows for an analysis that compares several models.
const mostRemembered = 8

// Remember returns what learn returned in an earlier run with the same
// documents, seed and key, and otherwise calls it. The key must have every
// setting that learn depends on, and a type of its own. The value must never change afterwards.
func Remember[K comparable, V any](job *Job, key K, learn func() (V, error)) (V, error) {
	m := job.Memory
	if m == nil {
		return learn()
	}
	m.mu.Lock()
	kept := m.kept
	m.mu.Unlock()
	for _, r := range kept {
		if value, ok := r.value.(V); ok && r.seed == job.Seed && r.key == any(key) {
			return value, nil
		}
	}
	value, err := learn()
	if err == nil && job.Context.Err() == nil {
		m.mu.Lock()
		m.kept = append([]remembered{{job.Seed, key, value}}, m.kept[:min(len(m.kept), mostRemembered-1)]...)
		m.mu.Unlock()
	}
	return value, err
}
