package tableau

// Generator says how a candidate may differ from its input.
type Generator struct {
	Delete bool
	// Insert lists segments, and Change features, with spaces between them.
	Insert, Change string
	// Swap exchanges neighbours. Stress builds feet too.
	Swap, Syllabify, Stress bool
}
