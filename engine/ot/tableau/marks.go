package tableau

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxNumber keeps sums and products of users' numbers far from overflow.
const maxNumber = 1e15

// ParseNumber reads a finite decimal number. A typeset minus sign is a minus.
func ParseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(minusSigns.Replace(strings.TrimSpace(text)), 64)
	if err != nil || math.IsNaN(x) || strings.ContainsAny(text, "xX_") {
		return 0, fmt.Errorf("“%s” is not a number", text)
	}
	if math.Abs(x) > maxNumber {
		return 0, fmt.Errorf("“%s” is too large; the limit is %g", text, maxNumber)
	}
	return x + 0, nil // adding 0 turns −0 into 0
}

var minusSigns = strings.NewReplacer("−", "-", "–", "-")

// ParseMarks reads a violation cell: a number, or stars with or without the
// fatal mark. Blank and ✓ are 0. Other text is an error, never a silent 0.
func ParseMarks(cell string) (float64, error) {
	if len(cell) == 1 && '0' <= cell[0] && cell[0] <= '9' {
		return float64(cell[0] - '0'), nil
	}
	text := strings.TrimSpace(cell)
	if text == "" || text == "✓" || text == "✔" {
		return 0, nil
	}
	if stars := strings.Count(text, "*") + strings.Count(text, "∗"); stars > 0 && strings.Trim(text, "*∗! ") == "" {
		return float64(stars), nil
	}
	x, err := ParseNumber(strings.TrimSuffix(text, "!"))
	if err != nil {
		return 0, fmt.Errorf("“%s” is not a number of violations; use stars, a number or a blank", text)
	}
	return x, nil
}

// ParseFrequency reads a frequency cell. Blank is 0.
func ParseFrequency(cell string) (float64, error) {
	if strings.TrimSpace(cell) == "" {
		return 0, nil
	}
	x, err := ParseNumber(cell)
	if x < 0 {
		return 0, fmt.Errorf("“%s” is negative, and a frequency cannot be", cell)
	}
	return x, err
}

// GuessFaithfulness says whether a name is one that the literature gives to a
// faithfulness constraint. It extends the prefixes that OTSoft goes by.
func GuessFaithfulness(name string) bool {
	name = strings.ToLower(name)
	for _, correspondence := range []string{"io-", "oo-", "br-", "i-", "o-"} {
		name = strings.TrimPrefix(name, correspondence)
	}
	for _, prefix := range []string{
		"ide", "id(", "id[", "id-", "fai", "max", "dep", "map", "*map", "f:",
		"linear", "contig", "anchor", "integrity", "uniformity", "fill",
	} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
