package assemble

import (
	"fmt"

	"harmonium/engine/ot/tableau"
)

// CheckFixed refuses fixed rankings that put a constraint above itself.
func CheckFixed(set *tableau.Set) error {
	below := make([][]int, len(set.Constraints))
	for _, f := range set.Fixed {
		below[f.Higher] = append(below[f.Higher], f.Lower)
	}
	entered, cleared := make([]bool, len(below)), make([]bool, len(below))
	var visit func(k int) error
	visit = func(k int) error {
		if cleared[k] {
			return nil
		}
		if entered[k] {
			return fmt.Errorf("the fixed rankings go round in a circle and put “%s” above itself; remove one of them", set.Constraints[k].Name)
		}
		entered[k] = true
		for _, lower := range below[k] {
			if err := visit(lower); err != nil {
				return err
			}
		}
		cleared[k] = true
		return nil
	}
	for k := range below {
		if err := visit(k); err != nil {
			return err
		}
	}
	return nil
}
