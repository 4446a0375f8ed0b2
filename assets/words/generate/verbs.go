package main

import (
	"fmt"
	"slices"
	"strings"
)

// irregulars has each simple verb whose usual American past is irregular.
// WordNet lists such forms, but does not tell a past from a participle. A digit
// picks a pronunciation other than the dictionary's first.
const irregulars = `arise:arose awake:awoke be:was bear:bore beat:beat begin:began bend:bent bet:bet bid:bid bind:bound
bite:bit bleed:bled blow:blew break:broke breed:bred bring:brought build:built burst:burst buy:bought cast:cast catch:caught
choose:chose cling:clung come:came cost:cost creep:crept cut:cut deal:dealt dig:dug dive:dove2 do:did draw:drew drink:drank
drive:drove dwell:dwelt eat:ate fall:fell feed:fed feel:felt fight:fought find:found fit:fit flee:fled fling:flung fly:flew
forbid:forbade forsake:forsook freeze:froze get:got give:gave go:went grind:ground grow:grew hang:hung have:had hear:heard
hide:hid hit:hit hold:held hurt:hurt keep:kept kneel:knelt know:knew lay:laid lead2:led leap:leapt leave:left lend:lent let:let
lie:lay light:lit lose:lost make:made mean:meant meet:met pay:paid put:put quit:quit read2:read rid:rid ride:rode
ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook shed:shed shine:shone shoe:shod
shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat slay:slew sleep:slept slide:slid sling:slung slit:slit
speak:spoke speed:sped spend:spent spin:spun spit:spat split:split spread:spread spring:sprang stand:stood steal:stole
stick:stuck sting:stung stink:stank stride:strode strike:struck string:strung strive:strove swear:swore sweep:swept swim:swam
swing:swung take:took teach:taught tear:tore tell:told think:thought throw:threw thrust:thrust tread:trod wake:woke wear:wore
weave:wove wed:wed weep:wept wet:wet win:won wind:wound wring:wrung write:wrote`

// prefixes may precede a verb that does not change, which WordNet's exceptions omit.
const prefixes = "be broad brow fore in mis off out over proof re sub tele type un under up"

// misread has verbs that the rules below, or the dictionary, get wrong.
var misread = []string{"outfit", "refit", "unfit", "sow"}

// verb has the spelling and pronunciation of a stem and of its past tense.
type verb struct {
	base, past         string
	baseSaid, pastSaid pronunciation
}

func (lex lexicon) verbs(wordnet string) []row {
	inflections := map[string][]string{}
	for line := range strings.Lines(read(wordnet, "verb.exc")) {
		words := strings.Fields(line)
		for _, base := range words[1:] {
			inflections[base] = append(inflections[base], words[0])
		}
	}
	var simple []verb
	for pair := range strings.FieldsSeq(irregulars) {
		base, past, _ := strings.Cut(pair, ":")
		var v verb
		v.base, v.baseSaid = lex.numbered(base)
		v.past, v.pastSaid = lex.numbered(past)
		simple = append(simple, v)
	}

	var rows []row
	for line := range strings.Lines(read(wordnet, "index.verb")) {
		base, _, _ := strings.Cut(line, " ")
		if lex.frequency[base] == 0 || slices.Contains(misread, base) {
			continue
		}
		v, ok := lex.irregular(base, inflections[base], simple)
		if !ok {
			v, ok = lex.regular(base, inflections[base])
		}
		if n := lex.frequency[v.past]; ok && n > 0 {
			class := "irregular"
			if v.pastSaid.ipa() == suffixed(v.baseSaid).ipa() {
				class = "regular"
			}
			rows = append(rows, row{n, fmt.Sprintf("%s\t%s\t%s\t%s\t%d\t%s", v.baseSaid.ipa(), v.pastSaid.ipa(), v.base, v.past, n, class)})
		}
	}
	return rows
}

func (lex lexicon) numbered(entry string) (string, pronunciation) {
	if word, second := strings.CutSuffix(entry, "2"); second {
		return word, lex.said[word][1]
	}
	return entry, lex.said[entry][0]
}

// irregular finds the simple irregular verb that base is, or is made from.
func (lex lexicon) irregular(base string, inflections []string, simple []verb) (verb, bool) {
	if i := slices.IndexFunc(simple, func(v verb) bool { return v.base == base }); i >= 0 {
		return simple[i], true
	}
	for _, v := range simple {
		prefix, ends := strings.CutSuffix(base, v.base)
		if !ends || !slices.Contains(inflections, prefix+v.past) && (v.base != v.past || !set(prefixes)[prefix]) {
			continue
		}
		for _, said := range lex.said[base] {
			if n := len(said) - len(v.baseSaid); n > 0 && said[n:].ipa() == v.baseSaid.ipa() {
				return verb{base, prefix + v.past, said, slices.Concat(said[:n], v.pastSaid)}, true
			}
		}
	}
	return verb{}, false
}

// regular spells the past, and picks the pronunciation of the stem that the
// past shares: the verb in use and record, not the noun. The past is then said
// by rule, since the dictionary's entries for one stem often differ in a vowel.
func (lex lexicon) regular(base string, inflections []string) (verb, bool) {
	spellings := append(slices.Clone(inflections), strings.TrimSuffix(base, "e")+"ed")
	if stem, ok := strings.CutSuffix(base, "y"); ok {
		spellings = append(spellings, stem+"ied")
	}
	slices.SortStableFunc(spellings, func(a, b string) int { return lex.frequency[b] - lex.frequency[a] })
	for _, past := range spellings {
		if !strings.HasSuffix(past, "ed") || lex.frequency[past] == 0 {
			continue
		}
		for _, same := range []func(a, b string) bool{alike, alikeButForStress} {
			for _, heard := range lex.said[past] {
				for _, said := range lex.said[base] {
					if slices.EqualFunc(suffixed(said), heard, same) {
						return verb{base, past, said, suffixed(said)}, true
					}
				}
			}
		}
	}
	return verb{}, false
}

// alike lets weak vowels differ, which the dictionary writes freely.
func alike(a, b string) bool {
	return a == b || isWeak(a) && isWeak(b)
}

func alikeButForStress(a, b string) bool {
	return strings.TrimRight(a, "012") == strings.TrimRight(b, "012") || alike(a, b)
}

func isWeak(phone string) bool { return phone == "AH0" || phone == "IH0" || phone == "IY0" }

func suffixed(stem pronunciation) pronunciation {
	suffix := pronunciation{"D"}
	switch stem[len(stem)-1] {
	case "T", "D":
		suffix = pronunciation{"IH0", "D"}
	case "P", "K", "CH", "F", "TH", "S", "SH":
		suffix = pronunciation{"T"}
	}
	return slices.Concat(stem, suffix)
}
