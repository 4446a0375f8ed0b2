package morphology

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/formats/pairfile"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Limits on the data, far above any inflection of a real language.
const (
	mostPairs    = 200_000
	mostWugs     = 20_000
	mostSegments = 2_000
	longestForm  = 200 // characters
)

// form is a cell that holds a word, or a word that was typed in a setting.
type form struct {
	text string
	in   *source
	row  int
	head string
}

// source is a table of a document.
type source struct {
	d *document.Document
	t document.Table
}

func (f form) problemf(format string, args ...any) error {
	if f.in == nil {
		return fmt.Errorf(format, args...)
	}
	return f.in.d.Problemf(f.in.t, f.row, f.in.t.Column(f.head), format, args...)
}

// clean drops the edge symbols of SIGMORPHON's prepared files, and any slashes or brackets around a form.
func clean(text string) string {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(norm.NFC.String(text), "⋊"), "⋉"))
	if n := len(text); n > 2 && (text[0] == '/' && text[n-1] == '/' || text[0] == '[' && text[n-1] == ']') {
		return strings.TrimSpace(text[1 : n-1])
	}
	return text
}

// entry is a row of pairs or of wugs.
type entry struct {
	base, derived form
	// number is a frequency or a rating, if numbered.
	number          float64
	numbered        bool
	kind, note, tag string
}

// entries returns the sound rows of a sheet, and the first problems in the others.
func entries(d *document.Document, sheet analysis.Sheet) (list []entry, problems []error) {
	in := &source{d, d.Table(sheet.Name)}
	t, first, second := in.t, sheet.Columns[0].Name, sheet.Columns[1]
	base, derived, kind, note, tag := t.Column(first), t.Column(second.Name), t.Column(kindColumn), t.Column(noteColumn), t.Column(tagColumn)
	number := max(t.Column(frequencyColumn), t.Column(ratingColumn))
	list = make([]entry, 0, t.Len())
	for i, row := range t.Filled() {
		e := entry{
			base: form{clean(document.At(row, base)), in, i, first}, derived: form{clean(document.At(row, derived)), in, i, second.Name},
			numbered: document.At(row, number) != "", kind: pairfile.Kind(document.At(row, kind)), note: document.At(row, note), tag: document.At(row, tag),
		}
		var err error
		switch e.number, err = d.Number(t, i, number, 0); {
		case e.base.text == "":
			err = e.base.problemf("this cell is blank; type a form, or delete the row")
		case e.derived.text == "" && (!second.Optional || e.numbered):
			err = e.derived.problemf("this cell is blank; type the form that “%s” takes, or delete the row", e.base.text)
		case err != nil:
		case e.number < 0 && number == t.Column(frequencyColumn) || max(e.number, -e.number) > 1e15:
			err = d.Problemf(t, i, number, "this number is out of range; use one from 0 to 10¹⁵")
		case e.kind == "" && document.At(row, kind) != "":
			err = d.Problemf(t, i, kind, "write “regular” or “irregular” here, or leave it blank")
		default:
			err = cmp.Or(e.base.checkLength(), e.derived.checkLength())
		}
		if err == nil {
			list = append(list, e)
		} else if len(problems) < document.MostProblems {
			problems = append(problems, err)
		}
	}
	return list, problems
}

func (f form) checkLength() error {
	if len(f.text) > longestForm && utf8.RuneCountInString(f.text) > longestForm {
		return f.problemf("a word has at most %d characters; shorten this one", longestForm)
	}
	return nil
}

// tagsOf counts the pairs with each tag, and lists the tags, the commonest first.
func tagsOf(list []entry) (tags []string, counts map[string]int) {
	counts = map[string]int{}
	for _, e := range list {
		counts[e.tag]++
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }), counts
}

func asProblems(errs []error) (problems []*document.Problem) {
	for _, err := range errs {
		if p, ok := errors.AsType[*document.Problem](err); ok {
			problems = append(problems, p)
		} else {
			problems = append(problems, &document.Problem{Table: pairsSheet.Name, Row: -1, Column: -1, Cause: err.Error()})
		}
	}
	return problems
}

func checkPairs(ctx context.Context, library analysis.Library, d *document.Document) analysis.Summary {
	list, problems := entries(d, pairsSheet)
	summary := analysis.Summary{Sentence: styled.Count(len(list), "pair") + "."}
	if len(list) > 0 {
		c, more := newCorpus(ctx, library, d, list, reading{})
		if problems = append(problems, more...); c != nil {
			summary.Sentence = styled.Count(len(list), "pair") + ", read " + c.readAs + "."
			summary.Blocks = append(c.notes, c.commonestChanges(5))
			_, _, more = c.phonology()
			problems = append(problems, more...)
		}
	}
	summary.Problems = asProblems(problems)
	return summary
}

func (c *corpus) commonestChanges(most int) report.Table {
	t := report.Table{Caption: "The commonest changes", Columns: []report.Column{{Head: "Change"}, {Head: "Pairs", Numeric: true}}}
	for _, p := range c.lexicon.Commonest()[:min(most, len(c.lexicon.Patterns))] {
		t.Rows = append(t.Rows, []styled.Text{c.changeName(p), styled.Integer(len(c.lexicon.Patterns[p].Pairs))})
	}
	return t
}

// checkWugs also spells the wugs with the features of the pairs that they go with.
func checkWugs(ctx context.Context, library analysis.Library, d *document.Document) analysis.Summary {
	list, problems := entries(d, wugsSheet)
	wugs, ratings := map[string]bool{}, 0
	for _, e := range list {
		if wugs[e.base.text] = true; e.numbered {
			ratings++
		}
	}
	summary := analysis.Summary{Sentence: styled.Count(len(wugs), "wug") + ", with " + styled.Count(ratings, "rating") + "."}
	for _, other := range library.Project.Documents {
		if other.Kind != document.Pairs || other.Options[string(document.Wugs)] != d.Name {
			continue
		}
		if c, err := openCorpus(ctx, library, other, reading{}); err == nil {
			s := c.speller()
			_, more := s.wugs(list)
			problems = slices.Concat(problems, more, s.unread[:min(len(s.unread), document.MostProblems)])
			break
		}
	}
	summary.Problems = asProblems(problems)
	return summary
}
