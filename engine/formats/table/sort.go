package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// Sorted orders rows by their cells, upwards (1) or downwards (-1): numbers by
// size, then text as a dictionary does, then blanks. Ties keep their order.
func Sorted(rows []int, direction int, cell func(row int) string) []int {
	type keyed struct {
		class, row int
		number     float64
		key        string
	}
	typography := strings.NewReplacer("−", "-", ",", "", "%", "")
	order, buffer, keys := collate.New(language.Und), &collate.Buffer{}, make([]keyed, len(rows))
	for i, row := range rows {
		text := cell(row)
		if x, err := strconv.ParseFloat(typography.Replace(text), 64); err == nil && !math.IsNaN(x-x) {
			keys[i] = keyed{row: row, number: x}
		} else if text == "" {
			keys[i] = keyed{row: row, class: 2}
		} else {
			keys[i] = keyed{row: row, class: 1, key: string(order.KeyFromString(buffer, text))}
			buffer.Reset()
		}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		return cmp.Or(a.class-b.class, direction*cmp.Or(cmp.Compare(a.number, b.number), strings.Compare(a.key, b.key)), a.row-b.row)
	})
	sorted := make([]int, len(rows))
	for i, k := range keys {
		sorted[i] = k.row
	}
	return sorted
}
