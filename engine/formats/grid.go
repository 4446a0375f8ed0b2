package formats

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// grid reads the tableaux of a sheet whose layout is settled.
type grid struct {
	*guess
	at      columns
	reading *Reading
	builder *assemble.Builder

	input       *tableau.Input
	inputRow    int
	filled      bool // the input has a candidate
	weighted    bool // and a weight of its own
	gloss, note remarks
	// An overt form's own row, in a nested table; its parses follow.
	overtRow int
	heard    map[styled.Text]*tableau.Candidate // the first parse of each overt form of the input

	positive, negative, missing, entities bool
}

func (s *source) grid(options Options) (*Reading, error) {
	found, err := s.guess(options.Layout)
	if err != nil {
		return nil, err
	}
	if found.evidence == nothing && options.Roles == nil {
		return nil, s.errorf("no tableaux were found; they need a row of constraint names, and below it columns for input, candidate, frequency and violations")
	}
	if found.doubts != nil {
		return nil, &Doubt{s.name, found.doubts}
	}
	g := &grid{guess: found, overtRow: -1, heard: map[styled.Text]*tableau.Candidate{}}
	if g.at, err = found.columns(found.sheet); err != nil {
		return nil, err
	}
	g.reading = &Reading{Format: found.format(g.at), Notes: found.notes}
	if err := g.read(); err != nil {
		return nil, err
	}
	g.finish(options.Rewards)
	readGrammarSheets(g.reading, s.sheets)
	return g.reading, nil
}

func (g *grid) read() error {
	candidates, everyRowNamed := 0, true
	for row := g.dataTop(); row < g.Range.Bottom; row++ {
		if g.sheet.Cell(row, g.at.candidate) != "" {
			candidates++
			everyRowNamed = everyRowNamed && g.sheet.Cell(row, g.at.input) != ""
		}
	}
	if err := assemble.CheckSize(candidates, len(g.at.constraints)); err != nil {
		return g.sheet.Errorf(-1, -1, "%v", err)
	}
	if candidates == 0 {
		return g.sheet.Errorf(-1, g.at.candidate, "there are no candidates below the header")
	}
	g.builder = assemble.New(g.constraints())
	if g.at.input < 0 {
		g.startPrinted(g.header)
	}
	for row := g.dataTop(); row < g.Range.Bottom; row++ {
		if err := g.row(row, everyRowNamed); err != nil {
			return err
		}
	}
	g.reading.Set = g.builder.Set()
	return g.closeInput()
}

func (g *grid) constraints() []tableau.Constraint {
	constraints := make([]tableau.Constraint, len(g.at.constraints))
	for k, column := range g.at.constraints {
		name := g.heading(column)
		if number, rest, ok := strings.Cut(name, ":"); ok && g.isWorkplace() && isMarks(number) {
			name = rest // OTWorkplace numbers them on the sheets that it derives
		}
		if name == "" {
			name = "Column " + table.ColumnName(column)
		}
		c := tableau.NewConstraint(assemble.Text(name))
		if len(g.header) > 1 {
			if short := assemble.Text(g.sheet.Cell(g.header[1], column)); short != c.Name {
				c.Short = short
			}
		}
		constraints[k] = c
	}
	return constraints
}

func (g *grid) row(row int, everyRowNamed bool) error {
	if skipped(g.sheet, g.Range, row) {
		return nil
	}
	if g.repeatsHeader(row) {
		if g.at.input >= 0 {
			return nil
		}
		err := g.closeInput()
		g.startPrinted([]int{row})
		return err
	}
	if cell := g.sheet.Cell(row, g.at.input); cell != "" {
		if form := g.text(cell); g.input == nil || form != g.input.Form || !everyRowNamed {
			if err := g.closeInput(); err != nil {
				return err
			}
			g.start(form, row)
		}
	}
	if g.input == nil {
		return g.sheet.Errorf(row, g.at.input, "the first candidate has no input; type one here")
	}
	if err := g.describeInput(row); err != nil {
		return err
	}
	if g.sheet.Cell(row, g.at.candidate) != "" {
		return g.candidate(row)
	}
	return g.heads(row)
}

// repeatsHeader finds the header again, as where tableaux were stacked one below another.
func (g *grid) repeatsHeader(row int) bool {
	return len(g.at.constraints) > 0 && slices.ContainsFunc(g.header, func(header int) bool {
		for _, column := range g.at.constraints {
			if g.sheet.Cell(row, column) != g.sheet.Cell(header, column) {
				return false
			}
		}
		return slices.ContainsFunc(g.at.constraints, func(column int) bool { return isText(g.sheet.Cell(row, column)) })
	})
}

func (g *grid) start(form styled.Text, row int) {
	g.input, g.inputRow, g.filled, g.weighted, g.overtRow = g.builder.Input(form), row, false, false, -1
	g.gloss, g.note = remarks{}, remarks{}
	if len(g.heard) > 0 {
		g.heard = map[styled.Text]*tableau.Candidate{}
	}
}

// startPrinted starts a tableau whose input stands in the corner of its header.
func (g *grid) startPrinted(header []int) {
	form, row := "", g.Range.Top
	for column := g.at.candidate; len(header) > 0 && column >= g.Range.Left && form == ""; column-- {
		form, row = g.sheet.Cell(header[0], column), header[0]
	}
	g.start(g.text(form), row)
}

func (g *grid) closeInput() error {
	if g.input != nil && !g.filled {
		return g.sheet.Errorf(g.inputRow, g.at.candidate, "“%s” has no candidates; add one, or remove the row if it is not part of the tableaux", g.input.Form)
	}
	return g.closeOvert()
}

func (g *grid) closeOvert() error {
	if form := g.sheet.Cell(g.overtRow, g.at.overt); form != "" && g.heard[g.text(form)] == nil {
		return g.sheet.Errorf(g.overtRow, g.at.candidate, "the overt form “%s” has no parse; add one, or remove the row", form)
	}
	return nil
}

func (g *grid) describeInput(row int) error {
	if g.at.gloss >= 0 || g.at.note >= 0 {
		g.input.Gloss, g.input.Note = g.gloss.add(g.sheet.Cell(row, g.at.gloss)), g.note.add(g.sheet.Cell(row, g.at.note))
	}
	if g.sheet.Cell(row, g.at.weight) == "" {
		return nil
	}
	weight, err := g.number(row, g.at.weight, parseFrequency)
	if err == nil && g.weighted && weight != g.input.Weight {
		return g.sheet.Errorf(row, g.at.weight, "“%s” already has the weight %v; give all its rows the same one", g.input.Form, g.input.Weight)
	}
	g.input.Weight, g.weighted = weight, true
	return err
}

// remarks gathers the different glosses or notes on an input's rows.
type remarks struct {
	lines strings.Builder
	seen  map[string]bool
}

func (r *remarks) add(line string) string {
	if line != "" && !r.seen[line] {
		if r.seen == nil {
			r.seen = map[string]bool{}
		} else {
			r.lines.WriteByte('\n')
		}
		r.seen[line] = true
		r.lines.WriteString(string(styled.Literal(line)))
	}
	return r.lines.String()
}

// heads takes a row without a candidate, which may only announce an input or an overt form.
func (g *grid) heads(row int) error {
	needCandidate := append([]int{g.at.winner, g.at.frequency}, g.at.constraints...)
	if g.sheet.Cell(row, g.at.overt) != "" {
		if err := g.closeOvert(); err != nil {
			return err
		}
		g.overtRow, needCandidate = row, g.at.constraints
	}
	if slices.ContainsFunc(needCandidate, func(column int) bool { return g.sheet.Cell(row, column) != "" }) {
		return g.sheet.Errorf(row, g.at.candidate, "this row has numbers but no candidate; type one here (∅ for an empty output), or remove the row if it is a total")
	}
	return nil
}

func (g *grid) candidate(row int) (err error) {
	form, pointed := cutHand(g.sheet.Cell(row, g.at.candidate))
	c := g.builder.Candidate(g.text(form))
	g.filled = true
	for k, column := range g.at.constraints {
		if cell := g.sheet.Cell(row, column); cell == "" || cell == "0" {
			continue
		}
		if c.Marks[k], err = g.number(row, column, tableau.ParseMarks); err != nil {
			return err
		}
		g.positive, g.negative = g.positive || c.Marks[k] > 0, g.negative || c.Marks[k] < 0
	}
	c.Attested[0].Winner = pointed
	if err := g.attest(&c.Attested[0], row); err != nil {
		return err
	}
	if c.Overt = g.text(g.sheet.Cell(row, g.at.overt)); c.Overt == "" && g.overtRow >= 0 {
		c.Overt = g.text(g.sheet.Cell(g.overtRow, g.at.overt))
		if err := g.attest(&c.Attested[0], g.overtRow); err != nil {
			return err
		}
	}
	return g.hear(c, row)
}

// hear keeps an overt form's frequency, which files repeat for each parse, on its first parse alone.
func (g *grid) hear(c *tableau.Candidate, row int) error {
	if c.Overt == "" {
		return nil
	}
	first := g.heard[c.Overt]
	if first == nil {
		g.heard[c.Overt] = c
		return nil
	}
	own, shared := &c.Attested[0].Frequency, &first.Attested[0].Frequency
	if *own != 0 && *shared != 0 && *own != *shared {
		return g.sheet.Errorf(row, g.at.frequency, "the overt form “%s” already has the frequency %v; give all its parses the same one", c.Overt, *shared)
	}
	*shared, *own = max(*shared, *own), 0
	return nil
}

func (g *grid) attest(a *tableau.Attestation, row int) (err error) {
	if cell := g.sheet.Cell(row, g.at.frequency); cell != "" && cell != "0" {
		if rest, pointed := cutHand(cell); pointed && rest == "" {
			a.Winner = true
		} else if a.Frequency, err = g.number(row, g.at.frequency, parseFrequency); err != nil {
			return err
		}
	}
	cell := g.sheet.Cell(row, g.at.winner)
	if cell == "" {
		return nil
	}
	_, pointed := cutHand(cell)
	switch word := strings.ToLower(cell); {
	case pointed || slices.Contains([]string{"1", "1.0", "yes", "y", "true", "w", "winner", "x", "+", "✓", "✔", "→", "->", "⇒"}, word):
		a.Winner = true
	case !slices.Contains([]string{"0", "0.0", "no", "n", "false", "l", "loser", "-"}, word):
		return g.sheet.Errorf(row, g.at.winner, "“%s” does not say whether this candidate wins; use ☞ or 1 for a winner, and leave the others blank", cell)
	}
	return nil
}

func (g *grid) number(row, column int, parse func(string) (float64, error)) (float64, error) {
	cell := g.sheet.Cell(row, column)
	if x, ok := assemble.WholeNumber(cell); ok {
		return x, nil
	}
	if cell == missing && g.reading.Format == maxentFormat {
		g.missing = true
		return 0, nil
	}
	return numberAt(g.sheet, row, column, parse)
}

func parseFrequency(cell string) (float64, error) {
	x, err := tableau.ParseFrequency(cell)
	if err != nil {
		return 0, fmt.Errorf("%w; write a count or a proportion in plain digits", err)
	}
	return x, nil
}

func numberAt(sheet *table.Sheet, row, column int, parse func(string) (float64, error)) (x float64, err error) {
	cell, err := sheet.Decimal(sheet.Cell(row, column))
	if err == nil {
		x, err = parse(cell)
	}
	switch {
	case err == nil:
		return x, nil
	case strings.HasPrefix(cell, "="):
		return 0, sheet.Errorf(row, column, "the formula “%s” has no stored result; open the file in a spreadsheet program and save it again", cell)
	}
	return 0, sheet.Errorf(row, column, "%v", err)
}

func (g *grid) text(cell string) styled.Text {
	if g.reading.Format == hgrFormat && strings.Contains(cell, ";") { // HGR prints its tableaux as HTML
		plain := html.UnescapeString(cell)
		cell, g.entities = plain, g.entities || plain != cell
	}
	return assemble.Text(cell)
}
