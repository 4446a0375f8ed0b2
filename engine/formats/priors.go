package formats

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Priors are MaxEnt settings, typed as a number for all and then exceptions: "0; Max=5".
type Priors struct {
	Mu string
	// Sigma is a standard deviation.
	Sigma string
}

// Spread is the meaning of a prior file's third column. Its value is its name in flags.
type Spread string

// The tools disagree.
const (
	// Deviation is σ, as in maxent.ot.
	Deviation Spread = "deviation"
	// Variance is the σ² of the MaxEnt Grammar Tool. Its penalty lacks the usual ½, so it is halved.
	Variance Spread = "variance"
)

// SpreadDoubt is the error for a prior file without a header. [Options.Spread] settles it.
type SpreadDoubt struct{ File string } //nolint:errname // it is a question more than a fault

func (e *SpreadDoubt) Error() string {
	return e.File + ": the third column is a variance to the MaxEnt Grammar Tool and a standard deviation to maxent.ot; " +
		"say which it is, or add a first row with the headings Constraint, Mu and either Variance or Sigma"
}

// defaultSigma is for the constraints that a prior file leaves out.
const defaultSigma = 100

func spreadNamed(heading string) Spread {
	switch key(strings.ReplaceAll(heading, "²", "2")) {
	case "sigma", "σ", "sd", "standarddeviation":
		return Deviation
	case "sigma2", "σ2", "sigmasquared", "variance", "var":
		return Variance
	}
	return ""
}

// priorRows returns the rows of a table of names, means and spreads, and what any header calls the last.
func priorRows(sheet *table.Sheet) (rows []int, spread Spread) {
	rows = listRows(sheet)
	for i, row := range rows {
		if slices.Contains([]string{"mu", "μ", "mean"}, key(sheet.Cell(row, 1))) && sheet.Width(row) == 3 && sheet.Columns() == 3 {
			return rows[i+1:], spreadNamed(sheet.Cell(row, 2))
		}
	}
	for len(rows) > 0 && sheet.Width(rows[0]) < 3 { // a title
		rows = rows[1:]
	}
	if sheet.Columns() != 3 || len(rows) == 0 || sheet.Cell(rows[0], 0) == "" || sheet.Cell(rows[0], 1) == "" || isText(sheet.Cell(rows[0], 1)) {
		return nil, ""
	}
	return rows, ""
}

func isPriors(sheet *table.Sheet) bool {
	rows, _ := priorRows(sheet)
	return len(rows) > 0
}

func attachPriors(r *Reading, sheet *table.Sheet, spread Spread) error {
	rows, headed := priorRows(sheet)
	if spread = cmp.Or(spread, headed); spread != Deviation && spread != Variance {
		return &SpreadDoubt{sheet.File}
	}
	named, err := matchPriors(r, sheet, rows)
	if err != nil {
		return err
	}
	n := len(r.Set.Constraints)
	mu, sigma := make([]float64, n), slices.Repeat([]float64{defaultSigma}, n)
	for i, row := range rows {
		k := named[i]
		if mu[k], err = numberAt(sheet, row, 1, tableau.ParseNumber); err != nil {
			return err
		}
		if sigma[k], err = numberAt(sheet, row, 2, tableau.ParseNumber); err != nil {
			return err
		}
		if sigma[k] <= 0 {
			return sheet.Errorf(row, 2, "the spread of a prior must be above 0")
		}
		if spread == Variance {
			sigma[k] = math.Sqrt(sigma[k] / 2)
		}
	}
	r.Priors = &Priors{}
	if r.Priors.Mu, err = perConstraint(r.Set, sheet, mu); err != nil {
		return err
	}
	if r.Priors.Sigma, err = perConstraint(r.Set, sheet, sigma); err != nil {
		return err
	}
	if spread == Variance {
		r.notef("The priors come from %s. Its variances were halved, since the MaxEnt Grammar Tool’s penalty lacks the usual ½.", sheet.File)
	} else {
		r.notef("The priors come from %s, with its third column as standard deviations.", sheet.File)
	}
	if len(rows) < n {
		r.notef("It leaves out %s, for which μ is 0 and σ is %d.", styled.Count(n-len(rows), "constraint"), defaultSigma)
	}
	return nil
}

// matchPriors goes by name. If no name is known but the count is right, it goes by position, as maxent.ot does.
func matchPriors(r *Reading, sheet *table.Sheet, rows []int) ([]int, error) {
	named, err := matchConstraints(r.Set, sheet, firstCells(rows))
	if err == nil || len(rows) != len(r.Set.Constraints) {
		return named, err
	}
	named = make([]int, len(rows))
	for i := range rows {
		if _, unknown := matchConstraints(r.Set, sheet, firstCells(rows[i:i+1])); unknown == nil {
			return nil, err
		}
		named[i] = i
	}
	r.notef("The names in %s are not those of the constraints, so its rows were taken in order.", sheet.File)
	return named, nil
}

// perConstraint writes the commonest value, then the exceptions.
func perConstraint(set *tableau.Set, sheet *table.Sheet, values []float64) (string, error) {
	counts, uses, common := map[float64]int{}, map[string]int{}, values[0]
	for k, value := range values {
		if counts[value]++; counts[value] > counts[common] {
			common = value
		}
		uses[set.Constraints[k].Name.String()]++
		uses[set.Constraints[k].Short.String()]++
	}
	text := formatNumber(common)
	for k, value := range values {
		if value == common {
			continue
		}
		names := []string{set.Constraints[k].Name.String(), set.Constraints[k].Short.String()}
		usable := slices.IndexFunc(names, func(name string) bool { return name != "" && uses[name] == 1 && !strings.Contains(name, ";") })
		if usable < 0 {
			return "", sheet.Errorf(-1, -1, "“%s” cannot have a prior of its own until it has a unique name without a semicolon; rename it", names[0])
		}
		text += "; " + names[usable] + "=" + formatNumber(value)
	}
	return text, nil
}

// formatNumber writes the fewest digits that read back as x.
func formatNumber(x float64) string {
	if x != 0 && math.Abs(x) < 1e-9 {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x+0, 'f', -1, 64)
}
