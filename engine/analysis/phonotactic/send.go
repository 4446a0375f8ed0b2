package phonotactic

import "harmonium/engine/analysis"

func (g *grammar) offers([]item) []analysis.Offer { return nil }
