// Package indices lists positions in a slice, so that it can be taken in some order without being moved.
package indices

import (
	"cmp"
	"slices"
)

// UpTo lists 0 to n−1.
func UpTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Sorted lists 0 to n−1 in the order of a comparison. Equals keep their order.
func Sorted(n int, compare func(a, b int) int) []int {
	order := UpTo(n)
	slices.SortStableFunc(order, compare)
	return order
}

// Descending lists the positions of numbers from the greatest down. Equals keep their order.
func Descending(numbers []float64) []int {
	return Sorted(len(numbers), func(a, b int) int { return cmp.Compare(numbers[b], numbers[a]) })
}
