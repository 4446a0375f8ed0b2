// Package projects embeds the example projects, which are also the lessons.
package projects

import (
	"embed"
	"fmt"
	"slices"

	"harmonium/engine/project"
)

//go:embed *.harmonium pictures
var files embed.FS

// Example is a project that comes with the program.
type Example struct {
	// File is its name without the extension.
	File, Title, Summary string
	// Picture names the document or analysis that the gallery shows.
	Picture string
}

// Topic is a section of the gallery.
type Topic struct {
	Title    string
	Examples []Example
}

// Topics lists the examples, in each topic the easiest first.
var Topics = []Topic{
	{"Optimality Theory", []Example{
		{"devoicing", "Final devoicing", "Why Dutch says [bɛt] but [bɛdən]. Begin here: its ranking needs fixing.", ""},
		{"arguments", "Ranking arguments", "How a winner and a loser prove a ranking, and how data can contradict themselves.", ""},
		{"syllables", "Basic syllable structure", "Five constraints, and the twelve ways in which languages repair syllables.", ""},
		{"assimilation", "Nasal place assimilation", "Why English says impossible, and not inpossible or intossible.", ""},
	}},
	{"Constraints that count for themselves", []Example{
		// Counting
		{"counting", "Devoicing without stars", "Define a constraint once, and its column fills itself.", ""},
		{"forgotten", "The forgotten candidate", "An analysis of English plurals looks right, until every candidate has had its turn.", ""},
		{"vowel-harmony", "Vowel harmony", "Turkish suffixes copy their vowels, across any consonants.", ""},
		{"stress", "A typology of stress", "Six constraints on feet, and every rhythm that they allow.", ""},
		{"serial", "One change at a time", "Where Harmonic Serialism and parallel OT part ways.", "Serial derivation"},
	}},
	{"Weights, learning and variation", []Example{
		{"gang", "Gang effects, and why grammars can’t count", "Two weak constraints beat a strong one in Japanese. No ranking can do that.", "Japanese loans"},
		{"variation", "Variation", "West or wes’? Grammars that give probabilities, and a learner that matches them.", "Learning"},
	}},
	{"The Harmonic Mind", []Example{
		// Networks, tensors and parsing
		{"harmony", "Harmony networks", "Seven units choose a meaning for “bank”, by climbing and by cooling.", "Climbing"},
		{"tensors", "Tensor products", "How one pattern of activity holds a whole word or tree.", "Distributed"},
		{"parser", "The parser network", "Rules become weights, and a tree forms as the units settle.", "Parsing English"},

		// Syllables
		{"syllable-network", "A network that syllabifies", "Five constraints as connections: the network settles on the tableau’s winner.", "Settling"},
		{"syllable-learning", "Learning constraint strengths", "The syllable network picks up any of twelve languages from short words.", "Learning"},
		{"syllable-genome", "A genome for grammar", "Grow the syllable network from 57 genes, and knock some out.", "Growth"},
		{"initial-state", "The initial state and the infant experiment", "Constraint demotion, why Markedness must start on top, and how infants could show it.", "Predictions"},
	}},
	{"Neural networks", []Example{
		{"neuron", "One neuron and logic gates", "Set a unit’s weights by hand to make AND and OR, then let it learn them.", "One neuron"},
		{"xor", "Why XOR is hard", "One neuron cannot learn “one or the other”. Hidden units can.", "Hidden layer on XOR"},
		{"nonwords", "Words, nonwords and lesions", "A network learns what English words look like, and survives damage.", "Word or not?"},
		{"word-superiority", "Word superiority", "Why a letter is easier to see in a word than alone.", "Reading a blot"},
	}},
	{"Sentences", []Example{
		// Grammars
		{"grammar", "Writing a grammar", "A few rules make endlessly many sentences, and some have two trees.", "Derivation"},

		// Predictors
		{"temporal-xor", "XOR in time", "A network with a memory finds the one bit in three that can be predicted.", "Eight hidden units"},
		{"badiiguuu", "Badiiguuu", "In a stream of three syllables, consonants are a surprise and vowels are not.", "Predict the next sound"},
		{"segmentation", "Finding words in a stream", "With no spaces to go by, prediction errors show where words begin.", "Predict the next letter"},
		{"categories", "Nouns and verbs from word order", "A network that only predicts the next word sorts words into categories.", "Map of the words"},
		{"systematicity", "Systematicity", "Can a network that has met “boys” only as an object understand it as a subject?", "The experiment"},
	}},
	{"Words", []Example{
		// Morphology
		{"wug-test", "The wug test", "Gleeded or gled? A learner finds rules in real verbs, and tries them on made-up ones.", "Two words, one rule"},
		{"past-tense", "The past-tense debate", "Rules, analogy, a network, or words and rules: which inflects as people do?", "Goed"},

		// Phonotactics
		{"blick", "Blick and bnick", "Neither is a word, but only one could be. Four models say why.", "Possible words"},
		{"filters", "Scaling minimal generalization", "Rules that work for verbs accept nearly any string of sounds, until they are filtered.", "The models compared"},
		{"onsets", "Discovering constraints", "A learner works out how English syllables may begin, from words alone.", "English onsets"},
		{"tiers", "Vowel harmony on a tier", "A pattern that no learner can see until the consonants are hidden.", "With a vowel tier"},
	}},
}

// All lists the examples of every topic.
func All() (all []Example) {
	for _, topic := range Topics {
		all = append(all, topic.Examples...)
	}
	return all
}

// Find looks up an example by its file's name.
func Find(file string) (Example, bool) {
	all := All()
	if at := slices.IndexFunc(all, func(e Example) bool { return e.File == file }); at >= 0 {
		return all[at], true
	}
	return Example{}, false
}

// Data returns the example's project file.
func (e Example) Data() []byte {
	data, _ := files.ReadFile(e.File + project.Extension)
	return data
}

// PicturePath returns where the example's picture is kept, below this folder.
func (e Example) PicturePath(dark bool) string {
	if dark {
		return "pictures/" + e.File + "-dark.png"
	}
	return "pictures/" + e.File + ".png"
}

// Thumbnail returns the example's picture as PNG.
func (e Example) Thumbnail(dark bool) []byte {
	data, _ := files.ReadFile(e.PicturePath(dark))
	return data
}

// Open returns the project of an example's file.
func Open(file string) (*project.Project, error) {
	e, ok := Find(file)
	if !ok {
		return nil, fmt.Errorf("there is no lesson called “%s”", file)
	}
	return project.Decode(e.Title, e.Data())
}
