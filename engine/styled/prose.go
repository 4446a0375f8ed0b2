package styled

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Input sets an input between slashes, unless it brings its own brackets.
func Input(form Text) Text { return enclose("/", form, "/") }

// Output sets a candidate between square brackets, unless it brings its own.
func Output(form Text) Text { return enclose("[", form, "]") }

func enclose(left, form, right Text) Text {
	if first, _ := utf8.DecodeRuneInString(form.String()); !strings.ContainsRune("/[|⟨<{", first) {
		form = left + form + right
	}
	return form.With(Serif)
}

// Name sets a constraint name, with its words in small capitals. Segments keep
// their shape, since a small capital is another sound in the IPA: that spares
// whatever stands in square brackets, holds a non-ASCII letter, or is one or
// two lower-case letters, like the h of Dep(h).
func Name(name Text) Text {
	var runs []Run
	depth := 0
	for run := range name.Runs() {
		for rest := run.Text; rest != ""; {
			end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
			if end < 0 {
				end = len(rest)
			} else if end == 0 {
				_, end = utf8.DecodeRuneInString(rest)
			}
			word, style := rest[:end], run.Style|Serif
			switch {
			case word == "[":
				depth++
			case word == "]":
				depth = max(depth-1, 0)
			case depth == 0 && isWord(word):
				style |= NameCaps
			}
			runs = append(runs, Run{word, style})
			rest = rest[end:]
		}
	}
	return FromRuns(runs...)
}

func isWord(s string) bool {
	return utf8.RuneCountInString(s) == len(s) && (len(s) > 2 || unicode.IsUpper(rune(s[0])))
}

// Join puts sep between the items.
func Join(items []Text, sep Text) Text {
	var b strings.Builder
	for i, item := range items {
		if i > 0 {
			b.WriteString(string(sep))
		}
		b.WriteString(string(item))
	}
	return Text(b.String())
}

// List joins items as prose does: "a, b and c", where conjunction is "and".
// Past most items it counts the rest.
func List(items []Text, conjunction Text, most int) Text {
	if len(items) > most+1 {
		items = append(items[:most:most], Count(len(items)-most, "other"))
	}
	if len(items) < 2 {
		return Join(items, "")
	}
	last := len(items) - 1
	return Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Count gives "1 input" or "2,500 inputs".
func Count(n int, noun Text) Text {
	if n != 1 {
		if noun == "tableau" {
			noun += "x"
		} else {
			noun += "s"
		}
	}
	return Integer(n) + " " + noun
}

// Agree returns the words that go with a count: one for 1, and otherwise several.
func Agree(n int, one, several Text) Text {
	if n == 1 {
		return one
	}
	return several
}

// Integer writes n with commas between thousands.
func Integer(n int) Text {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return Text(digits)
}

// Fixed writes x with so many decimals and a true minus sign. What is not a
// number becomes a dash, so that no NaN reaches a reader.
func Fixed(x float64, decimals int) Text {
	if math.IsNaN(x) {
		return "–"
	}
	digits := strconv.FormatFloat(math.Abs(x), 'f', decimals, 64)
	if math.IsInf(x, 0) {
		digits = "∞"
	}
	if x < 0 && strings.Trim(digits, "0.") != "" {
		digits = "−" + digits
	}
	return Text(digits)
}

// Number is like [Fixed], without the zeros at the end.
func Number(x float64, decimals int) Text {
	digits := string(Fixed(x, decimals))
	if strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return Text(digits)
}

// Percent writes a share of 1, with at most one decimal.
func Percent(share float64) Text { return Number(100*share, 1) + "%" }

// Amount writes a frequency, which may be a count or a proportion.
func Amount(x float64) Text {
	if math.Abs(x-math.Round(x)) > 1e-12*math.Abs(x) || x > 1e15 {
		return Number(x, 3)
	}
	return Integer(int(math.Round(x)))
}

// Form sets a user's word or sound in the face for linguistic material.
func Form(form string) Text { return Literal(form).With(Serif) }

// Literals is [Literal] for each of several strings.
func Literals(texts []string) []Text {
	all := make([]Text, len(texts))
	for i, text := range texts {
		all[i] = Literal(text)
	}
	return all
}
