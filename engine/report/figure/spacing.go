package figure

import "slices"

// wish is where a thing would stand, how much that matters, and its least distance from the thing before.
type wish struct{ at, weight, gap float64 }

// spaced places things in order between lo and hi, as near to their wishes as
// their gaps allow: isotonic regression, by pooling adjacent violators.
func spaced(wishes []wish, lo, hi float64) []float64 {
	type pool struct {
		first       int
		sum, weight float64
	}
	var pools []pool
	places := make([]float64, len(wishes))
	for i, w := range wishes {
		if i > 0 {
			places[i] = places[i-1] + w.gap
		}
		p := pool{i, (w.at - places[i]) * w.weight, w.weight}
		for len(pools) > 0 {
			q := pools[len(pools)-1]
			if q.sum/q.weight <= p.sum/p.weight {
				break
			}
			pools, p = pools[:len(pools)-1], pool{q.first, p.sum + q.sum, p.weight + q.weight}
		}
		pools = append(pools, p)
	}
	end, length := len(places), places[len(places)-1]
	for _, p := range slices.Backward(pools) {
		for i := p.first; i < end; i++ {
			places[i] += max(min(p.sum/p.weight, hi-length), lo)
		}
		end = p.first
	}
	return places
}
