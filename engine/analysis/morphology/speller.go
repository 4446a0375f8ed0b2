package morphology

import (
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/phonology"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/inflection"
)

// speller splits new words as the pairs were split, and collects the segments that those lack.
type speller struct {
	c     *corpus
	extra []phonology.Segment
	// unread has the faults in forms of wugs. Since no model can derive such a form, it scores 0.
	unread []error
}

func (c *corpus) speller() *speller { return &speller{c: c} }

// word takes the longest known segment each time, so “ʃaɪn” can be typed for “ʃ aɪ n”.
func (s *speller) word(f form) (w inflection.Word, err error) {
	known, text := s.c.lexicon.Segments, s.c.joined(f.text)
	apart := s.c.spaced && strings.Contains(text, " ")
	for field := range strings.FieldsSeq(text) {
		for field != "" {
			segment, ok := s.next(field, apart)
			if !ok {
				return nil, f.problemf("%v", &phonology.UnknownSymbol{Symbol: segment.Symbol, Form: f.text})
			}
			at := known.Index(segment.Key)
			if at < 0 {
				if at = slices.IndexFunc(s.extra, func(e phonology.Segment) bool { return e.Key == segment.Key }); at < 0 {
					at, s.extra = len(s.extra), append(s.extra, segment)
				}
				if at += len(known.Segments); at >= 2*mostSegments {
					return nil, f.problemf("the wugs have too many segments that no pair has; write them like the pairs")
				}
			}
			w, field = append(w, rune(at)), field[len(segment.Symbol):]
		}
	}
	return w, nil
}

// next returns the segment that a stretch without spaces begins with, or is if the segments stand apart.
func (s *speller) next(field string, apart bool) (phonology.Segment, bool) {
	source := s.c.source
	if source == nil {
		sample := field
		if apart {
			sample += " " + field
		}
		source = phonology.Letters([]string{sample})
	}
	if apart {
		if segment, ok := source.Lookup(field); ok {
			return segment, true
		}
	}
	familiar, isFamiliar := s.c.longestKnown(field)
	segment, ok := source.Next(field)
	switch {
	case isFamiliar && (!ok || len(familiar.Symbol) >= len(segment.Symbol)):
		return familiar, true
	case ok:
		return segment, true
	}
	marks, err := source.Split(segment.Symbol)
	if err != nil || len(marks) == 0 {
		return segment, false
	}
	return marks[0], true
}

// longestKnown returns the longest segment of the pairs that some text begins with.
func (c *corpus) longestKnown(text string) (longest phonology.Segment, ok bool) {
	longest, ok = c.lexicon.Segments.Next(text)
	for _, s := range c.lexicon.Segments.Segments { // with tie bars left out, if the pairs do so
		if strings.HasPrefix(text, s.Symbol) && (!ok || len(s.Symbol) > len(longest.Symbol)) {
			longest, ok = s, true
		}
	}
	return longest, ok
}

// item is a wug with, perhaps, one of its forms.
type item struct {
	entry
	inflection.Pair
}

func (s *speller) wugs(list []entry) (items []item, problems []error) {
	for _, e := range list {
		base, errBase := s.word(e.base)
		derived, errDerived := s.word(e.derived)
		if errDerived != nil {
			derived, s.unread = inflection.Word{}, append(s.unread, errDerived)
		}
		if errBase == nil {
			items = append(items, item{e, inflection.Pair{Base: base, Derived: derived}})
		} else if len(problems) < document.MostProblems {
			problems = append(problems, errBase)
		}
	}
	return items, problems
}

// corpus returns the corpus with the new words' segments, and those as a key for what is learned from it.
func (s *speller) corpus() (*corpus, string) {
	c, lexicon := *s.c, *s.c.lexicon
	for _, err := range s.unread[:min(len(s.unread), 3)] {
		c.notes = append(slices.Clip(c.notes), report.Paragraphf("A form that cannot be read scores 0. %s.", styled.Literal(err.Error())))
	}
	if s.extra == nil {
		return &c, ""
	}
	lexicon.Segments = lexicon.Segments.Select(slices.Concat(lexicon.Segments.Segments, s.extra))
	c.lexicon = &lexicon
	var symbols []styled.Text
	for _, segment := range s.extra {
		symbols = append(symbols, styled.Form(segment.Symbol))
	}
	example := c.entries[len(c.entries)/2].base.text
	c.notes = append(slices.Clip(c.notes), report.Paragraphf("No known word has %s. If that is a slip, write the wugs like the pairs, as in %s.",
		styled.List(symbols, "or", analysis.MostInSentence), styled.Form(example)))
	return &c, string(styled.Join(symbols, " "))
}
