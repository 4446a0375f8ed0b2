package mingen

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// limits has Student's one-sided quantile at one level, by the size of the sample.
type limits []float64

func newLimits(level float64, most int) limits {
	t, z := make(limits, most+2), distuv.UnitNormal.Quantile(level)
	t[1] = 100
	// Fisher's expansion (Abramowitz & Stegun 26.7.5) is far quicker than the exact quantile, and past 30 as good.
	z2 := z * z
	g1, g2, g3 := z*(z2+1)/4, z*((5*z2+16)*z2+3)/96, z*(((3*z2+19)*z2+17)*z2-15)/384
	for n := 2; n < len(t); n++ {
		if df := float64(n - 1); df <= 30 {
			t[n] = distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(level)
		} else {
			t[n] = z + (g1+(g2+g3/df)/df)/df
		}
	}
	return t
}

// estimate returns the smoothed reliability, and how far its confidence limits lie from it (Mikheev 1997).
func (t limits) estimate(hits, scope int) (p, margin float64) {
	p = (float64(hits) + 0.5) / float64(scope+1)
	return p, t[scope] * math.Sqrt(p*(1-p)/float64(scope))
}
