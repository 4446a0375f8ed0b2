package phonology

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rivo/uniseg"
)

// The built-in table mostly follows the feature system of Hayes (2009), chapter 4.
// A segment is a manner at a place, or a vowel quality, over these defaults.
const (
	ipaFeatures = "syllabic/syll,consonantal/cons,sonorant/son,voice,continuant/cont,nasal,labial,coronal,dorsal," +
		"high,low,back,round,front,tense,approximant/approx,delayed release/delrel,lateral,strident,trill,tap," +
		"anterior,distributed,labiodental,pharyngeal,spread glottis/sg,constricted glottis/cg,click,long,stress," +
		"reduced,diphthong,front glide,sonority"
	ipaDefaults = "-syll +cons -son -voice -cont -nasal -labial -coronal -dorsal -round -approx -lateral -strident -trill -tap " +
		"-labiodental -pharyngeal -sg -cg -click -long -stress"
	ipaVowel = "+syll -cons +son +voice +cont +approx +dorsal -high -low -front -back -tense -reduced -diphthong"
)

// ipaPlaces are the columns of ipaManners.
var ipaPlaces = []string{
	"+labial",                         // bilabial
	"+labial +labiodental",            // labiodental
	"+coronal +anterior +distributed", // dental
	"+coronal +anterior -distributed", // alveolar
	"+coronal -anterior +distributed", // postalveolar
	"+coronal -anterior -distributed", // retroflex
	"+coronal +anterior +distributed +dorsal +high -low +front -back", // alveolo-palatal
	"+coronal -anterior +distributed +dorsal +high -low +front -back", // palatal
	"+dorsal +high -low -front +back",                                 // velar
	"+dorsal -high -low -front +back",                                 // uvular
	"+pharyngeal -high +low -front +back",                             // pharyngeal
}

var ipaManners = []struct {
	values   string
	sonority Value
	symbols  string
}{
	{"-delrel", 1, "p _ _ t _ ʈ _ c k q ʡ"},
	{"-delrel +voice", 1, "b _ _ d _ ɖ _ ɟ ɡ ɢ _"},
	{"+delrel", 1, "_ p͡f _ t͡s t͡ʃ ʈ͡ʂ t͡ɕ _ _ _ _"},
	{"+delrel +voice", 1, "_ _ _ d͡z d͡ʒ ɖ͡ʐ d͡ʑ _ _ _ _"},
	{"+delrel +cont", 2, "ɸ f θ s ʃ ʂ ɕ ç x χ ħ"},
	{"+delrel +cont +voice", 2, "β v ð z ʒ ʐ ʑ ʝ ɣ ʁ ʕ"},
	{"+delrel +cont +lateral", 2, "_ _ _ ɬ _ _ _ _ _ _ _"},
	{"+delrel +cont +lateral +voice", 2, "_ _ _ ɮ _ _ _ _ _ _ _"},
	{"+son +voice +nasal", 3, "m ɱ _ n _ ɳ _ ɲ ŋ ɴ _"},
	{"+son +voice +cont +approx +lateral", 4, "_ _ _ l _ ɭ _ ʎ ʟ _ _"},
	{"+son +voice +cont +approx +trill", 4, "ʙ _ _ r _ _ _ _ _ ʀ _"},
	{"+son +voice +cont +approx +tap", 4, "_ ⱱ _ ɾ _ ɽ _ _ _ _ _"},
	{"+son +voice +cont +approx -cons", 4, "_ ʋ _ _ ɹ ɻ _ _ _ _ _"},
	{"-delrel +voice +cg", 1, "ɓ _ _ ɗ _ _ _ ʄ ɠ ʛ _"},
	{"-delrel +click", 1, "ʘ _ ǀ ǃ _ _ _ ǂ _ _ _"},
}

// ipaVowels pairs each unrounded vowel with its rounded one.
var ipaVowels = []struct{ symbols, values string }{
	{"i y", "+high +front +tense"}, {"ɪ ʏ", "+high +front"}, {"ɨ ʉ", "+high +tense"}, {"ɯ u", "+high +back +tense"}, {"_ ʊ", "+high +back"},
	{"e ø", "+front +tense"}, {"ɛ œ", "+front"}, {"ɘ ɵ", "+tense"}, {"ə _", "+reduced"}, {"ɜ ɞ", ""}, {"ɤ o", "+back +tense"}, {"ʌ ɔ", "+back"},
	{"æ ɶ", "+low +front"}, {"a _", "+low"}, {"ɐ _", "+low +tense"}, {"ɑ ɒ", "+low +back"},
}

// derived is a segment told by how it differs from another.
type derived struct {
	symbol, base, values string
	sonority             Value
}

var ipaOthers = []derived{
	{"j", "i", "-syll 0reduced 0diphthong", 5}, {"w", "u", "-syll 0reduced 0diphthong", 5},
	{"ɥ", "y", "-syll 0reduced 0diphthong", 5}, {"ɰ", "ɯ", "-syll 0reduced 0diphthong", 5},
	{"ʍ", "w", "-son -voice -approx +delrel +sg", 2},
	{"ʔ", "p", "-cons -labial +cg", 1}, {"h", "ɸ", "-cons -labial +sg", 2}, {"ɦ", "h", "+voice", 2},
	{"ɫ", "l", "+dorsal +back +high -low -front", 4}, {"ɺ", "l", "+tap", 4}, {"ǁ", "ǃ", "+lateral", 1},
	{"ɧ", "ʃ", "+dorsal +high -low -front +back", 2},
	{"ɚ", "ə", "+coronal -anterior", 7}, {"ɝ", "ɜ", "+coronal -anterior", 7},
}

// ipaUnlisted are Americanist letters, and the cover symbols C, V and N, which leave most features open.
var ipaUnlisted = []derived{
	{"š", "ʃ", "", 2}, {"ž", "ʒ", "", 2}, {"č", "t͡ʃ", "", 1}, {"ǰ", "d͡ʒ", "", 1}, {"ñ", "ɲ", "", 3},
	{"ü", "y", "", 6}, {"ö", "ø", "", 7}, {"ä", "æ", "", 8}, {"ı", "ɯ", "", 6}, {"ʜ", "ħ", "+trill", 2}, {"ʢ", "ʕ", "+trill", 2},
	{"C", "", "-syll +cons -long", Unspecified},
	{"V", "", "+syll -cons +son +voice +cont +approx -nasal -long -stress", 7},
	{"N", "m", "0labial 0coronal 0dorsal 0labiodental", 3},
}

// IPA returns the built-in table. Any of its letters takes any diacritic.
var IPA = sync.OnceValue(func() *Table {
	var features []Feature
	for entry := range strings.SplitSeq(ipaFeatures, ",") {
		name, short, _ := strings.Cut(entry, "/")
		features = append(features, Feature{Name: name, Short: short, Scale: name == "sonority"})
	}
	t, _ := NewTable(features, nil)
	t.joins, t.unlisted = true, map[string][]Value{}
	derive := func(d derived) Segment {
		values, ok := t.compose(Key(d.base))
		if !ok {
			values = slices.Repeat([]Value{Unspecified}, len(features))
		}
		values, _ = t.set(values, d.values)
		values[t.names["sonority"]] = d.sonority
		return Segment{Symbol: d.symbol, Key: Key(d.symbol), Values: values}
	}
	list := func(symbol, values string, sonority Value) {
		if symbol != "_" {
			t.add(derive(derived{symbol, "", ipaDefaults + " " + values, sonority}))
		}
	}
	for _, manner := range ipaManners {
		for place, symbol := range strings.Fields(manner.symbols) {
			values := ipaPlaces[place] + " " + manner.values
			if strings.ContainsAny(symbol, "szʃʒʂʐɕʑ") {
				values += " +strident"
			}
			list(symbol, values, manner.sonority)
		}
	}
	for _, vowel := range ipaVowels {
		sonority := Value(7 + strings.Count(vowel.values, "+low") - strings.Count(vowel.values, "+high"))
		unrounded, rounded, _ := strings.Cut(vowel.symbols, " ")
		list(unrounded, ipaVowel+" "+vowel.values, sonority)
		list(rounded, ipaVowel+" +round +labial "+vowel.values, sonority)
	}
	for _, d := range ipaOthers {
		t.add(derive(d))
	}
	for _, d := range ipaUnlisted {
		s := derive(d)
		t.unlisted[s.Key] = s.Values
	}
	return t
})

const arpabet = "P p B b T t D d K k G g CH tʃ JH dʒ F f V v TH θ DH ð S s Z z SH ʃ ZH ʒ HH h M m N n NG ŋ L l R ɹ W w Y j " +
	"IY i IH ɪ EY eɪ EH ɛ AE æ AA ɑ AO ɔ OW oʊ UH ʊ UW u AH ʌ ER ɝ AY aɪ AW aʊ OY ɔɪ"

// ARPAbet returns the built-in table in the spelling of the CMU dictionary. Vowels may carry 0, 1 or 2 for stress.
var ARPAbet = sync.OnceValue(func() *Table {
	ipa := IPA()
	t := ipa.Select(nil)
	t.unlisted = map[string][]Value{}
	values := func(symbol string) []Value { s, _ := ipa.Lookup(symbol); return s.Values }
	for pair := range slices.Chunk(strings.Fields(arpabet), 2) {
		name, plain := pair[0], values(pair[1])
		t.add(Segment{Symbol: name, Key: name, Values: plain})
		if plain[t.names["syllabic"]] == Plus {
			stressed, _ := t.set(plain, "+stress")
			t.unlisted[name+"0"], t.unlisted[name+"1"], t.unlisted[name+"2"] = plain, stressed, stressed
		}
	}
	t.unlisted["AH0"], t.unlisted["AX"], t.unlisted["ER0"], t.unlisted["AXR"] = values("ə"), values("ə"), values("ɚ"), values("ɚ")
	for key := range maps.Keys(t.unlisted) {
		t.notePrefixes(key)
	}
	return t
})

// Letters returns a table in which every letter of the forms is a segment, or
// whatever stands between their spaces. Its one feature tells vowel letters from the rest.
func Letters(forms []string) *Table {
	t, _ := NewTable([]Feature{{Name: "syllabic", Short: "syll"}}, nil)
	ipa, spaced := IPA(), mostlySpaced(forms)
	list := func(symbol string) {
		key := Key(symbol)
		if _, listed := t.index[key]; listed {
			return
		}
		value := Minus
		for _, r := range strings.ToLower(key) {
			if i, ok := ipa.index[string(r)]; ok {
				value = ipa.Segments[i].Values[ipa.names["syllabic"]]
				break
			}
		}
		t.add(Segment{Symbol: symbol, Key: key, Values: []Value{value}})
	}
	for _, form := range forms {
		for field := range strings.FieldsSeq(form) {
			for field != "" {
				letter := field
				if !spaced {
					letter, _, _, _ = uniseg.FirstGraphemeClusterInString(field, -1)
				}
				list(letter)
				field = field[len(letter):]
			}
		}
	}
	return t
}

// Guess returns the built-in table that spells all the forms, ARPAbet or IPA, and failing both their [Letters].
func Guess(forms []string) *Table {
	if mostlySpaced(forms) {
		if _, _, err := ARPAbet().Inventory(forms, false); err == nil {
			return ARPAbet()
		}
	}
	if _, _, err := IPA().Inventory(forms, false); err == nil {
		return IPA()
	}
	return Letters(forms)
}

// SpellsIPA reports whether the table reads tie bars and cover symbols as [IPA] does.
func (t *Table) SpellsIPA() bool { return t.joins }

// SpellingIPA returns the table with the built-in one's readings of tie bars
// and cover symbols. That needs the major class features.
func (t *Table) SpellingIPA() *Table {
	for _, name := range []string{"syllabic", "consonantal", "sonorant", "continuant", "nasal", "front"} {
		if _, ok := t.names[name]; !ok {
			return t
		}
	}
	ipa, next := IPA(), *t
	next.joins, next.unlisted = true, map[string][]Value{}
	for key, values := range ipa.unlisted {
		own := slices.Repeat([]Value{Unspecified}, len(t.Features))
		for f, feature := range ipa.Features {
			if at, ok := t.names[fold(feature.Name)]; ok {
				own[at] = values[f]
			}
		}
		next.unlisted[key] = own
	}
	return &next
}
