package formats

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// hidden is the column of parses. Where there is one, it holds the candidates and the outputs are overt forms.
const hidden Role = "hidden"

// key reduces a heading to its letters and digits, in lower case.
func key(heading string) string {
	if len(heading) > 40 || strings.HasPrefix(heading, "*") {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// roleNamed returns the role that tools and people mean by a heading, if any.
// A heading that is not sure could also name a constraint.
func roleNamed(heading string) (role Role, sure bool) {
	name := key(heading)
	switch name {
	case "input", "inputs", "in", "ur", "underlying", "underlyingform", "underlyingrepresentation":
		return Input, true
	case "output", "outputs", "out", "candidate", "candidates", "cand", "sr", "surface", "surfaceform", "surfacerepresentation":
		return Candidate, true
	case "hidden", "hr", "hiddenstructure":
		return hidden, false
	case "overt", "overtform":
		return Overt, false
	case "frequency", "frequencies", "count", "counts", "probability", "observed", "obsprob", "tokens":
		return Frequency, true
	case "prob", "obs", "n", "p", "proportion":
		return Frequency, false
	case "winner", "winners", "optimal", "optimum":
		return Winner, true
	case "opt", "wins":
		return Winner, false
	case "tabprob", "inputweight":
		return InputWeight, true
	case "gloss", "meaning", "translation":
		return Gloss, false
	case "note", "notes", "comment", "comments", "remark", "remarks":
		return Note, false
	case "cand#", "#":
		return Ignore, true
	}
	if strings.Contains(name, "freq") {
		return Frequency, false
	}
	return "", false
}

// looksComputed reports whether a heading is that of a result in a weighted tableau.
func looksComputed(heading string) bool {
	// Sheets also have such columns for a second level: p_surface, obs_surface.
	if first, _, ok := strings.Cut(heading, "_"); ok && (first == "obs" || first == "pred" || first == "p") {
		return true
	}
	return slices.Contains([]string{
		"h", "ℋ", "harmony", "score", "total", "sum", "exph", "eh", "eharmony", "z", "p", "prob", "probability", "predicted", "likelihood",
	}, key(heading))
}

// looksLikeConstraint reports whether a heading could hardly be that of frequencies.
func looksLikeConstraint(heading string) bool {
	name := key(heading)
	return strings.HasPrefix(heading, "*") || tableau.GuessFaithfulness(heading) || slices.ContainsFunc([]string{
		"ons", "nocoda", "coda", "align", "parse", "ftbin", "agree", "ocp", "nonfin", "troch", "iamb", "wsp", "swp", "match", "allf",
	}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// hands are the pointing hands; the last is what a Wingdings hand becomes when copied.
const hands = "☞☛👉🖙\uf046"

// cutHand takes a pointing hand out of a cell.
func cutHand(cell string) (rest string, found bool) {
	for at, r := range cell {
		if r >= '☛' && strings.ContainsRune(hands, r) {
			after := strings.TrimLeft(cell[at+utf8.RuneLen(r):], "\ufe0e\ufe0f ")
			return strings.TrimSpace(cell[:at] + after), true
		}
	}
	return cell, false
}

// isMarks reports whether a cell could hold violations.
func isMarks(cell string) bool {
	if first, _ := utf8.DecodeRuneInString(cell); unicode.IsLetter(first) {
		return cell == missing
	}
	_, err := tableau.ParseMarks(strings.Replace(cell, ",", ".", 1))
	return err == nil
}

// missing is how R writes a blank.
const missing = "NA"

// quotedList gives “a”, “b” and “c”.
func quotedList(names []string, conjunction styled.Text) string {
	items := make([]styled.Text, len(names))
	for i, name := range names {
		items[i] = styled.Text("“" + name + "”")
	}
	return styled.List(items, conjunction, 5).String()
}
