// Package tensor represents strings and trees as patterns of activity: each symbol, or filler, is bound to its
// position, or role, by a tensor product, and the bindings are added up (Smolensky 1990).
package tensor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// The limits of a structure.
const (
	MaxBindings = 200
	MaxFillers  = 100
	// MaxRoleUnits is the length of a role vector, which doubles with each level of a binary tree.
	MaxRoleUnits = 10_000
)

// A Path leads from the root to a position: at each step, the number of the child, from 0.
// A string's symbols are the children of a root that is left out.
type Path []int

// A Binding puts a filler, by its number, in a position.
type Binding struct {
	Filler int
	Path   Path
}

// A Structure is a string or a tree, as a set of bindings in reading order.
type Structure struct {
	Tree     bool
	Fillers  []string
	Bindings []Binding
}

// Read takes a tree in labelled brackets, such as [S [NP Kim] [VP sleeps]], or a string. A string's symbols are its
// words or, if there is only one, its letters.
func Read(text string) (*Structure, error) {
	const longest = 100 * MaxBindings
	if len(text) > longest {
		return nil, fmt.Errorf("the structure is too long: the limit is %d symbols", MaxBindings)
	}
	text = strings.TrimSpace(norm.NFC.String(text))
	s := &Structure{Tree: strings.ContainsAny(text, "[]()")}
	if s.Tree {
		if err := s.readTree(text); err != nil {
			return nil, err
		}
	} else {
		for i, symbol := range symbols(text) {
			s.bind(symbol, Path{i})
		}
	}
	switch {
	case len(s.Bindings) == 0:
		return nil, errors.New("there are no symbols: type a string, such as cat, or a tree, such as [S [NP Kim] [VP sleeps]]")
	case len(s.Bindings) > MaxBindings:
		return nil, fmt.Errorf("the structure has %d symbols, and the limit is %d", len(s.Bindings), MaxBindings)
	case len(s.Fillers) > MaxFillers:
		return nil, fmt.Errorf("the structure has %d different symbols, and the limit is %d", len(s.Fillers), MaxFillers)
	case s.Shape().Units() > MaxRoleUnits:
		return nil, fmt.Errorf("the tree is too deep for its branching: its roles would need more than the limit of %d units each", MaxRoleUnits)
	}
	return s, nil
}

func symbols(text string) []string {
	words := strings.Fields(text)
	if len(words) != 1 {
		return words
	}
	var letters []string
	for g := uniseg.NewGraphemes(text); g.Next(); {
		letters = append(letters, g.Str())
	}
	return letters
}

func (s *Structure) bind(symbol string, path Path) {
	filler := slices.Index(s.Fillers, symbol)
	if filler < 0 {
		filler = len(s.Fillers)
		s.Fillers = append(s.Fillers, symbol)
	}
	s.Bindings = append(s.Bindings, Binding{filler, slices.Clone(path)})
}

// readTree takes the symbol straight after an opening bracket as that node's label. A node may have none.
func (s *Structure) readTree(text string) error {
	const deepest = 50
	text = strings.NewReplacer("[", " [ ", "(", " [ ", "]", " ] ", ")", " ] ").Replace(text)
	tokens := strings.FieldsFunc(text, unicode.IsSpace)
	var next Path // the position of the next child
	for i, token := range tokens {
		switch {
		case token == "]" && len(next) == 0:
			return fmt.Errorf("a closing bracket after “%s” has no opening one: remove it", strings.Join(tokens[max(0, i-3):i], " "))
		case len(next) == 0 && (i > 0 || token != "["):
			return fmt.Errorf("“%s” is outside the tree: put one pair of brackets round the whole, as in [S [NP Kim] [VP sleeps]]", token)
		case token == "[":
			if next = append(next, 0); len(next) > deepest {
				return fmt.Errorf("the tree is deeper than the limit of %d levels", deepest)
			}
			continue
		case token == "]":
			next = next[:len(next)-1]
		case tokens[i-1] == "[":
			s.bind(token, next[:len(next)-1])
			continue
		default:
			s.bind(token, next)
		}
		if len(next) > 0 {
			next[len(next)-1]++
		}
	}
	if len(next) > 0 {
		return fmt.Errorf("brackets are left open: add %s at the end", strings.Repeat("]", len(next)))
	}
	return nil
}

// Shape returns the smallest set of positions that holds the structure.
func (s *Structure) Shape() Shape {
	shape := Shape{Branches: 1, Shallowest: len(s.Bindings[0].Path)}
	for _, b := range s.Bindings {
		shape.Shallowest, shape.Deepest = min(shape.Shallowest, len(b.Path)), max(shape.Deepest, len(b.Path))
		for _, child := range b.Path {
			shape.Branches = max(shape.Branches, child+1)
		}
	}
	if s.Tree {
		shape.Branches = max(shape.Branches, 2)
	}
	return shape
}

// At returns the filler in a position, or Nothing.
func (s *Structure) At(path Path) int {
	for _, b := range s.Bindings {
		if slices.Equal(b.Path, path) {
			return b.Filler
		}
	}
	return Nothing
}

// Nothing is the filler of an empty position.
const Nothing = -1

// A Shape is all the positions between two depths of a tree with so many branches at each node.
type Shape struct {
	Branches, Shallowest, Deepest int
}

// Units is the number of positions, and so the length of a role vector. It stops counting past MaxRoleUnits.
func (s Shape) Units() int { return s.Offset(s.Deepest + 1) }

// Offset is where the positions of a depth begin, since each depth has its own block of a role vector.
func (s Shape) Offset(depth int) int {
	offset, width := 0, 1
	for d := 0; d < depth && offset <= MaxRoleUnits; d++ {
		if d >= s.Shallowest {
			offset += width
		}
		width = min(width*s.Branches, MaxRoleUnits+1)
	}
	return offset
}

// Holds says whether a path is one of the positions.
func (s Shape) Holds(path Path) bool {
	return len(path) >= s.Shallowest && len(path) <= s.Deepest &&
		!slices.ContainsFunc(path, func(child int) bool { return child < 0 || child >= s.Branches })
}

// Paths lists the positions, depth by depth and from left to right.
func (s Shape) Paths() []Path {
	var paths []Path
	level := []Path{{}}
	for depth := 0; ; depth++ {
		if depth >= s.Shallowest {
			paths = append(paths, level...)
		}
		if depth == s.Deepest {
			return paths
		}
		var below []Path
		for _, path := range level {
			for child := range s.Branches {
				below = append(below, append(slices.Clip(path), child))
			}
		}
		level = below
	}
}
