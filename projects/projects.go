// Package projects embeds the example projects.
package projects

import _ "embed"

// Example is a project that comes with the program.
type Example struct {
	Title, Summary string
	Data           []byte
}

var (
	//go:embed syllables.harmonium
	syllables []byte
	//go:embed devoicing.harmonium
	devoicing []byte
	//go:embed assimilation.harmonium
	assimilation []byte
)

// Examples lists the examples, the easiest first.
var Examples = []Example{
	{"Final devoicing", "Why Dutch says [bɛt] but [bɛdən]. Begin here: its ranking needs fixing.", devoicing},
	{"Basic syllable structure", "Four constraints, and three languages that repair syllables differently.", syllables},
	{"Nasal place assimilation", "Why English says impossible, and not inpossible or intossible.", assimilation},
}
