package figure

import (
	"cmp"
	"slices"
)

func number(row []*slot) {
	for i, s := range row {
		s.place = i
	}
}

// order sweeps down and up, sorting each row by where its neighbours stand,
// and keeps the order with the fewest crossings.
func (l *layering) order() {
	for _, row := range l.rows {
		number(row)
	}
	var best [][]*slot
	fewest := -1
	for sweep := 0; sweep < 12 && fewest != 0; sweep++ {
		if n := l.crossings(); fewest < 0 || n < fewest {
			fewest, best = n, nil
			for _, row := range l.rows {
				best = append(best, slices.Clone(row))
			}
		}
		for r := 1; r < len(l.rows); r++ {
			if sweep%2 == 0 {
				sortRow(l.rows[r], len(l.rows[r-1]), func(s *slot) []*slot { return s.up })
			} else {
				sortRow(l.rows[len(l.rows)-1-r], len(l.rows[len(l.rows)-r]), func(s *slot) []*slot { return s.down })
			}
		}
		for _, row := range l.rows {
			transpose(row)
		}
	}
	l.rows = best
	for _, row := range l.rows {
		number(row)
	}
}

func sortRow(row []*slot, others int, neighbours func(*slot) []*slot) {
	for _, s := range row {
		s.key = (float64(s.place) + 0.5) / float64(len(row))
		if near := neighbours(s); len(near) > 0 {
			s.key = 0
			for _, n := range near {
				s.key += (float64(n.place) + 0.5) / float64(others*len(near))
			}
		}
	}
	slices.SortStableFunc(row, func(a, b *slot) int { return cmp.Compare(a.key, b.key) })
	number(row)
}

// transpose swaps neighbours wherever that saves crossings.
func transpose(row []*slot) {
	gain := func(left, right []*slot) (n int) {
		for _, a := range left {
			for _, b := range right {
				n += cmp.Compare(a.place, b.place)
			}
		}
		return n
	}
	for i := 1; i < len(row); i++ {
		if a, b := row[i-1], row[i]; gain(a.up, b.up)+gain(a.down, b.down) > 0 {
			row[i-1], row[i], a.place, b.place = b, a, i, i-1
		}
	}
}

func (l *layering) crossings() (n int) {
	for r := 1; r < len(l.rows); r++ {
		beyond := make([]int, len(l.rows[r])) // edges so far that end to the right of each place
		for _, s := range l.rows[r-1] {
			for _, below := range s.down {
				n += beyond[below.place]
			}
			for _, below := range s.down {
				for i := range below.place {
					beyond[i]++
				}
			}
		}
	}
	return n
}

// polish moves slots along their rows wherever that straightens the edges without crossing more of them.
func (l *layering) polish(room float64) {
	const sweeps = 4 // enough to compare two orders
	crossings, slant := l.crossings(), l.spread(room, sweeps)
	for pass, improved := 0, true; pass < 2 && improved; pass++ {
		improved = false
		for _, row := range l.rows {
			for move := range len(row) * len(row) {
				from, to := move/len(row), move%len(row)
				if to == from || to == from-1 { // the latter is its neighbour's move
					continue
				}
				shift(row, from, to)
				if n := l.crossings(); n <= crossings {
					if s := l.spread(room, sweeps); n < crossings || s < slant-1 {
						crossings, slant, improved = n, s, true
						continue
					}
				}
				shift(row, to, from)
			}
		}
	}
}

func shift(row []*slot, from, to int) {
	s := row[from]
	number(slices.Insert(slices.Delete(row, from, from+1), to, s))
}
