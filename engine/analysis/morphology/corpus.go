package morphology

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/document"
	"harmonium/engine/phonology"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/engine/words/inflection"
	"harmonium/engine/words/mingen"
)

// reading says how the pairs are read. What is blank is as their document says.
type reading struct {
	Features analysis.Ref `name:"features" label:"Features" kind:"features" blank:"As for the pairs" rare:"" help:"A feature table to use in place of the one that goes with the pairs."`
	Tag      string       `name:"tag" label:"Inflection" rare:"" help:"Learn from the pairs with this tag only, such as V;PST; if blank, the commonest."`
}

// corpus is the pairs of one inflection, split into segments. It never changes.
type corpus struct {
	d            *document.Document
	entries      []entry
	lexicon      *inflection.Lexicon
	regularShare float64
	// source has the features of any segment that a wug may bring. It is nil if letters are the segments.
	source *phonology.Table
	// spaced is set if spaces part the segments.
	spaced bool
	// readAs completes “The pairs were read”.
	readAs styled.Text
	notes  []report.Block
	// described keeps the features of each class, which take a search to find.
	described *sync.Map
}

// gap stands for the space in a spelled form such as “give up”.
const gap = "␣"

func openCorpus(ctx context.Context, library analysis.Library, d *document.Document, r reading) (*corpus, error) {
	d, err := library.Unbundle(d)
	if err != nil {
		return nil, err
	}
	list, problems := entries(d, pairsSheet)
	if problems != nil {
		return nil, problems[0]
	}
	if len(list) == 0 {
		return nil, fmt.Errorf("“%s” has no pairs yet; type or paste some into it, such as walk and walked", d.Name)
	}
	c, problems := newCorpus(ctx, library, d, list, r)
	if problems != nil {
		return nil, problems[0]
	}
	return c, nil
}

func newCorpus(ctx context.Context, library analysis.Library, d *document.Document, list []entry, r reading) (*corpus, []error) {
	c := &corpus{d: d, described: &sync.Map{}}
	if err := c.chooseTag(list, r.Tag); err != nil {
		return nil, []error{err}
	}
	forms, spaced := make([]string, 0, 2*len(c.entries)), 0
	for _, e := range c.entries {
		forms = append(forms, e.base.text, e.derived.text)
		if looksSpaced(e.base.text) || looksSpaced(e.derived.text) {
			spaced++
		}
	}
	c.spaced = 2*spaced >= len(c.entries)
	if err := c.chooseSource(library, cmp.Or(r.Features, analysis.Ref(d.Options[string(document.Features)])), forms); err != nil || ctx.Err() != nil {
		return nil, []error{cmp.Or(err, ctx.Err())}
	}
	table := c.source
	if table == nil {
		for i, form := range forms {
			forms[i] = c.joined(form)
		}
		table = phonology.Letters(forms)
	}
	inventory, words, err := table.Inventory(forms, true)
	if err != nil {
		if problems := c.unknownSymbols(table); problems != nil {
			return nil, problems
		}
		return nil, []error{err}
	}
	if len(inventory.Segments) > mostSegments {
		return nil, []error{fmt.Errorf("“%s” has more than %d different segments; transcribe it with fewer", d.Name, mostSegments)}
	}
	pairs := make([]inflection.Pair, len(c.entries))
	for i := range pairs {
		pairs[i] = inflection.Pair{Base: wordOf(words[2*i]), Derived: wordOf(words[2*i+1])}
	}
	c.lexicon = inflection.NewLexicon(inventory, pairs)
	c.followKinds()
	c.regularShare = c.lexicon.RegularShare()
	return c, nil
}

// looksSpaced tells “ʃ aɪ n” from “give up”, by the length of the parts.
func looksSpaced(form string) bool {
	spaces := strings.Count(form, " ")
	return spaces > 0 && len([]rune(form))-spaces < 3*(spaces+1)
}

// joined keeps the spaces of a spelled phrase, as segments.
func (c *corpus) joined(form string) string {
	if c.spaced || c.source != nil {
		return form
	}
	return strings.Join(strings.Fields(form), gap)
}

func wordOf(positions []int) inflection.Word {
	w := make(inflection.Word, len(positions))
	for i, p := range positions {
		w[i] = rune(p)
	}
	return w
}

func (c *corpus) chooseTag(list []entry, tag string) error {
	tags, counts := tagsOf(list)
	tag = cmp.Or(strings.TrimSpace(tag), tags[0])
	var names []styled.Text
	for _, other := range tags {
		if other != tag {
			names = append(names, styled.Literal(cmp.Or(other, "untagged")))
		}
	}
	if c.entries = list; len(tags) > 1 {
		c.entries = slices.DeleteFunc(slices.Clone(list), func(e entry) bool { return e.tag != tag })
		c.notes = append(c.notes, report.Note(styled.Sprintf("Only the %s tagged “%s” are used. In an analysis, the setting Inflection can choose %s.",
			styled.Count(counts[tag], "pair"), styled.Literal(tag), styled.List(names, "or", analysis.MostInSentence))))
	}
	switch {
	case counts[tag] == 0:
		return fmt.Errorf("no pair of “%s” has the tag “%s”; leave Inflection blank, or choose %s", c.d.Name, tag, styled.List(names, "or", analysis.MostInSentence))
	case len(c.entries) > mostPairs:
		return fmt.Errorf("“%s” has more than %s pairs of one inflection; use fewer", c.d.Name, styled.Integer(mostPairs))
	}
	return nil
}

// onlyIPA reports whether a letter is rare outside phonetic transcription.
func onlyIPA(r rune) bool { return r >= 'ɐ' && r <= '˿' && r != 'ʼ' && r != 'ʻ' || r == '\u0361' }

// chooseSource finds the features. Every letter from a to z is also IPA, so that is not enough to make forms phonetic.
func (c *corpus) chooseSource(library analysis.Library, name analysis.Ref, forms []string) (err error) {
	spelling := c.d.Options[spellingOption]
	switch {
	case name != "":
		c.source, err = features.Table(library, name, nil)
		c.readAs = "with the features in “" + styled.Literal(string(name)) + "”"
		return err
	case spelling != "":
	case c.spaced && spells(phonology.ARPAbet(), forms) == nil:
		spelling = "arpabet"
	case c.spaced || slices.ContainsFunc(forms, func(form string) bool { return strings.ContainsFunc(form, onlyIPA) }):
		unknown, failed := errors.AsType[*phonology.UnknownSymbol](spells(phonology.IPA(), forms))
		if !failed {
			spelling = "ipa"
			break
		}
		row := c.entries[slices.Index(forms, unknown.Form)/2].base.row
		c.notes = append(c.notes, report.Note(styled.Sprintf("The forms look like a transcription, but “%s” in row %d is not IPA, so they were read without features. Correct it, or choose a feature table that has it.",
			styled.Literal(unknown.Symbol), row+1)))
	}
	switch spelling {
	case "ipa":
		c.source, c.readAs = phonology.IPA(), "as IPA"
	case "arpabet":
		c.source, c.readAs = phonology.ARPAbet(), "as ARPAbet"
	default:
		c.readAs = "as plain letters"
	}
	return nil
}

func spells(t *phonology.Table, forms []string) error {
	_, _, err := t.Inventory(forms, true)
	return err
}

func (c *corpus) unknownSymbols(t *phonology.Table) (problems []error) {
	for _, e := range c.entries {
		for _, f := range []form{e.base, e.derived} {
			if _, err := t.Split(f.text); err != nil && len(problems) < document.MostProblems {
				problems = append(problems, f.problemf("%v", err))
			}
		}
	}
	return problems
}

// followKinds makes a change regular, or not, if most of its marked pairs say so.
func (c *corpus) followKinds() {
	for i := range c.lexicon.Patterns {
		p, votes := &c.lexicon.Patterns[i], 0
		for _, at := range p.Pairs {
			switch c.entries[at].kind {
			case regular:
				votes++
			case irregular:
				votes--
			}
		}
		// A few marked exceptions, such as burnt, must not outvote the unmarked rest.
		if votes > 0 || -2*votes > len(p.Pairs) {
			p.Regular = votes > 0
		}
	}
}

// phonology returns the illicit sequences and the repairs that the document lists. Those with segments that no pair has can never apply.
func (c *corpus) phonology() (illicit []inflection.Word, rewrites []mingen.Rewrite, problems []error) {
	list, problems := entries(c.d, phonologySheet)
	s := c.speller()
	words, more := s.wugs(list)
	foreign := func(segment rune) bool { return int(segment) >= len(c.lexicon.Segments.Segments) }
	for _, w := range words {
		if slices.ContainsFunc(w.Base, foreign) || slices.ContainsFunc(w.Derived, foreign) {
			continue
		}
		if illicit = append(illicit, w.Base); w.Derived != nil {
			rewrites = append(rewrites, mingen.Rewrite{From: w.Base, To: w.Derived})
		}
	}
	return illicit, rewrites, slices.Concat(problems, more, s.unread)
}
