package notation

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"harmonium/engine/styled"
)

// Symbol is a symbol of the palette.
type Symbol struct {
	Text string
	// Shortcut is what to type after a backslash. None is the start of another.
	Shortcut string
	Name     string
}

// Face returns the symbol as a key shows it: a diacritic on a dotted circle.
func (s Symbol) Face() styled.Text {
	text := s.Text
	if first, _ := utf8.DecodeRuneInString(text); unicode.IsMark(first) {
		text = "◌" + text
	}
	return styled.Text(text).With(styled.Serif)
}

// Group is a section of the palette.
type Group struct {
	Name    string
	Symbols []Symbol
}

const longestShortcut = 2

// Single-key shortcuts and those after _ follow X-SAMPA (Wells 1995). Where
// X-SAMPA adds a key to a lower-case letter, so do these.
const symbolTable = `Vowels
ɪ I near-close front unrounded vowel|ʏ Y near-close front rounded vowel|ɨ 1 close central unrounded vowel|ʉ } close central rounded vowel|ɯ M close back unrounded vowel|ʊ U near-close back rounded vowel|ø 2 close-mid front rounded vowel|ɘ e\ close-mid central unrounded vowel|ɵ 8 close-mid central rounded vowel|ɤ 7 close-mid back unrounded vowel|ə @ schwa|ɚ er rhotic schwa|ɛ E open-mid front unrounded vowel|œ 9 open-mid front rounded vowel|ɜ 3 open-mid central unrounded vowel|ɞ o\ open-mid central rounded vowel|ʌ V open-mid back unrounded vowel|ɔ O open-mid back rounded vowel|æ { near-open front unrounded vowel|ɐ 6 near-open central vowel|ɶ & open front rounded vowel|ɑ A open back unrounded vowel|ɒ Q open back rounded vowel
Stops, nasals and clicks
ʈ t. voiceless retroflex stop|ɖ d. voiced retroflex stop|ɟ j- voiced palatal stop|ɡ gg voiced velar stop|ɢ g\ voiced uvular stop|ʔ ? glottal stop|ʡ q\ epiglottal stop|ɱ F labiodental nasal|ɳ n. retroflex nasal|ɲ J palatal nasal|ŋ N velar nasal|ɴ n\ uvular nasal|ɓ b< bilabial implosive|ɗ d< alveolar implosive|ʄ j< palatal implosive|ɠ g< velar implosive|ʘ p! bilabial click|ǀ t! dental click|ǃ k! alveolar click|ǂ c! palatal click|ǁ l! lateral click
Fricatives and affricates
ɸ p\ voiceless bilabial fricative|β B voiced bilabial fricative|θ T voiceless dental fricative|ð D voiced dental fricative|ʃ S voiceless postalveolar fricative|ʒ Z voiced postalveolar fricative|ʂ s. voiceless retroflex fricative|ʐ z. voiced retroflex fricative|ɕ s\ voiceless alveolo-palatal fricative|ʑ z\ voiced alveolo-palatal fricative|ç C voiceless palatal fricative|ʝ j\ voiced palatal fricative|ɣ G voiced velar fricative|χ X voiceless uvular fricative|ʁ R voiced uvular fricative|ħ h- voiceless pharyngeal fricative|ʕ q? voiced pharyngeal fricative|ɦ h\ voiced glottal fricative|ɬ K voiceless lateral fricative|ɮ lZ voiced lateral fricative|t͡s ts voiceless alveolar affricate|d͡z dz voiced alveolar affricate|t͡ʃ tS voiceless postalveolar affricate|d͡ʒ dZ voiced postalveolar affricate
Liquids and glides
ɾ 4 alveolar tap|ɽ r. retroflex flap|ɹ r\ alveolar approximant|ɻ rr retroflex approximant|ʀ rR uvular trill|ʙ b\ bilabial trill|ɫ 5 dark l|ɭ l. retroflex lateral|ʎ L palatal lateral|ʟ lL velar lateral|ɺ l\ lateral flap|ʋ P labiodental approximant|ɥ H labial-palatal approximant|ɰ m\ velar approximant|ʍ W voiceless labial-velar
Diacritics
ʰ _h aspirated|ʷ _w labialised|ʲ _j palatalised|ˠ _G velarised|ˤ _? pharyngealised|ⁿ _n nasal release|ʼ _> ejective|̃ ~ nasalised|̥ _0 voiceless|̬ _v voiced|̩ = syllabic|̯ _^ non-syllabic|̪ _d dental|̤ _t breathy|̰ _k creaky|̘ _A advanced tongue root|̙ _q retracted tongue root|̟ _+ advanced|̠ _- retracted|̝ _r raised|̞ _o lowered|̈ _" centralised|̚ _} unreleased|͡ ) tie bar
Length, stress and tone
ː : long|ˑ ; half-long|̆ _X extra short|ˈ " primary stress|ˌ % secondary stress|́ _H high tone, or stress|̄ _M mid tone|̀ _L low tone, or secondary stress|̌ _R rising tone|̂ _F falling tone|ꜜ ! downstep|˥ t5 top tone|˦ t4 high tone|˧ t3 mid tone|˨ t2 low tone|˩ t1 bottom tone|‿ _u linking
Structure
σ sy syllable|μ mo mora|ω wo prosodic word|φ ph phonological phrase|ι io intonational phrase|α al alpha|∅ 0 nothing|→ -> becomes|≫ >> dominates|⟨ (( left angle bracket|⟩ >) right angle bracket|√ ro root|± +- plus or minus|✓ ok satisfied`

// Groups returns the palette's sections.
var Groups = sync.OnceValue(func() []Group {
	var groups []Group
	lines := strings.Split(symbolTable, "\n")
	for i := 0; i < len(lines); i += 2 {
		group := Group{Name: lines[i]}
		for entry := range strings.SplitSeq(lines[i+1], "|") {
			parts := strings.SplitN(entry, " ", 3)
			group.Symbols = append(group.Symbols, Symbol{parts[0], parts[1], parts[2]})
		}
		groups = append(groups, group)
	}
	return groups
})

func index(key func(Symbol) string) func() map[string]Symbol {
	return sync.OnceValue(func() map[string]Symbol {
		symbols := map[string]Symbol{}
		for _, group := range Groups() {
			for _, s := range group.Symbols {
				symbols[key(s)] = s
			}
		}
		return symbols
	})
}

var (
	byShortcut = index(func(s Symbol) string { return s.Shortcut })
	byText     = index(func(s Symbol) string { return s.Text })
)
