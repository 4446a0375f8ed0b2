package constraint

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String writes the definition in the notation.
func (d Definition) String() string {
	text := joinEach(d.members(), " & ", func(rules []Rule) string { return joinEach(rules, "; ", Rule.String) })
	if len(d.And) > 0 && d.Per != "" {
		text += " per " + string(d.Per)
	}
	if len(d.For) > 0 {
		text += " for " + joinEach(d.For, ", ", func(name string) string { return "/" + name + "/" })
	}
	return text
}

func joinEach[T any](items []T, separator string, write func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(item)
	}
	return strings.Join(parts, separator)
}

// String writes the rule in the notation.
func (r Rule) String() string {
	text, uses := string(r.Kind), r.Kind.Uses()
	switch {
	case uses.Edges:
		text += "(" + strings.Join([]string{string(r.Edge.Of), string(r.Edge.Side), string(r.To.Of), string(r.To.Side)}, ", ") + ")"
		if r.Kind == Align && r.Unit == "" {
			text += " once"
		} else if r.Kind == Align {
			text += " by " + string(r.Unit)
		}
		return text
	case uses.Classes == 0:
		return text
	case uses.Features:
		features := joinEach(r.Features, ", ", Feature.String)
		if uses.By && r.By != 1 {
			features += ", " + strconv.Itoa(r.By)
		}
		if features != "" {
			text += "(" + features + ")"
		}
		if len(r.Target) > 0 {
			text += " of " + sequenceString(r.Target)
		}
	case r.Kind == Ban:
		text += sequenceString(r.Target)
	case len(r.Target) > 0:
		text += "(" + sequenceString(r.Target) + ")"
	}
	if len(r.Before)+len(r.After) > 0 {
		text += " / " + strings.TrimSpace(sequenceString(r.Before)+" _ "+sequenceString(r.After))
	}
	if r.In != 0 {
		text += " in " + strings.Join(r.In.Words(), " ")
	}
	if r.Tier != nil {
		text += " on " + r.Tier.String()
	}
	if r.Within != "" {
		text += " within " + string(r.Within)
	}
	return text
}

// sequenceString puts spaces between the elements where they might run together.
func sequenceString(elements []Element) string {
	var b strings.Builder
	for i, e := range elements {
		text := e.String()
		if i > 0 && runTogether(elements[i-1].String(), text) {
			b.WriteByte(' ')
		}
		b.WriteString(text)
	}
	return b.String()
}

func runTogether(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	if slices.Contains(Letters, left) && slices.Contains(Letters, right) {
		return false
	}
	return !strings.ContainsRune("[]{}()#.+", last) && (unicode.IsLetter(first) || first == '[') || last == ']' && unicode.IsLetter(first)
}

// String writes the element in the notation.
func (e Element) String() string {
	if !e.isEdge() {
		return e.Class.String()
	}
	for _, s := range edgeSigns {
		if s.edge == e.Edge {
			return s.sign
		}
	}
	if e.Edge.Side == Right {
		return "]" + string(e.Edge.Of)
	}
	return string(e.Edge.Of) + "["
}

var edgeSigns = [...]struct {
	sign string
	edge Edge
}{
	{"#", Edge{Of: Word}}, {".", Edge{Of: Syllable}}, {"+", Edge{Of: Morpheme}}, {"|", Edge{Of: Foot}},
	{"(", Edge{Foot, Left}}, {")", Edge{Foot, Right}}, {"σ[", Edge{Syllable, Left}}, {"]σ", Edge{Syllable, Right}},
}

// String writes the class in the notation.
func (c Class) String() string {
	var parts []string
	if c.Letter != "" {
		parts = append(parts, c.Letter)
	}
	if len(c.Segments) > 0 {
		parts = append(parts, "{"+strings.Join(c.Segments, ", ")+"}")
	}
	if bare := !c.Not && c.At == 0 && len(c.Features) == 0; bare && len(parts) == 0 {
		return "X"
	} else if bare && len(parts) == 1 {
		if len(c.Segments) == 1 && c.Segments[0] == strings.ToLower(c.Segments[0]) && !isKeyword(c.Segments[0]) {
			return c.Segments[0]
		}
		return parts[0]
	}
	for _, f := range c.Features {
		parts = append(parts, f.String())
	}
	text := strings.Join(c.At.Words(), " ")
	if c.Letter == "" && len(parts) > 0 && text != "" {
		text += ","
	}
	if c.Not {
		text = "not " + text
	}
	return "[" + strings.TrimSpace(strings.TrimSpace(text)+" "+strings.Join(parts, ", ")) + "]"
}

// String writes the feature in the notation.
func (f Feature) String() string {
	if f.compares() {
		return f.Name + f.Value
	}
	return f.Value + f.Name
}

func (f Feature) compares() bool { return strings.ContainsAny(f.Value, "<>=") }
