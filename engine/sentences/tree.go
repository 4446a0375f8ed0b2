package sentences

import (
	"context"
	"iter"
	"slices"
)

// Tree holds each prefix of some sentences once. A model that starts afresh at
// each sentence is in one state after one prefix, so it need not read it twice.
type Tree struct {
	// Nodes come before their descendants. The first is the empty prefix.
	Nodes []Node
	// Last has, for each sentence, the node of all its words.
	Last []int32
}

// Node is a prefix.
type Node struct {
	// Word is the last of its Length words.
	Word   Word
	Length int32
	Parent int32
	// Count is the number of sentences that begin so, and Ends the number that also end here.
	Count, Ends int32
	// past is the first node after its descendants.
	past int32
}

// NewTree merges the sentences' prefixes.
func NewTree(sentences []Sentence) *Tree {
	order := make([]int32, len(sentences))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return slices.Compare(sentences[a], sentences[b]) })

	t := &Tree{Nodes: []Node{{past: 1}}, Last: make([]int32, len(sentences))}
	path := []int32{0}
	for _, i := range order {
		s, shared := sentences[i], 0
		for shared < len(s) && shared+1 < len(path) && t.Nodes[path[shared+1]].Word == s[shared] {
			shared++
		}
		path = path[:shared+1]
		for _, w := range s[shared:] {
			t.Nodes = append(t.Nodes, Node{Word: w, Length: int32(len(path)), Parent: path[len(path)-1]})
			path = append(path, int32(len(t.Nodes)-1))
		}
		for _, n := range path {
			t.Nodes[n].Count++
			t.Nodes[n].past = int32(len(t.Nodes))
		}
		t.Last[i] = path[len(s)]
		t.Nodes[t.Last[i]].Ends++
	}
	return t
}

// IsLeaf reports whether no sentence goes on after a prefix.
func (t *Tree) IsLeaf(node int32) bool { return t.Nodes[node].past == node+1 }

// Children yields the prefixes that are one word longer.
func (t *Tree) Children(node int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for child := node + 1; child < t.Nodes[node].past && yield(child); child = t.Nodes[child].past {
		}
	}
}

// Successors yields each word that follows a prefix, [End] included, and how often it does.
func (t *Tree) Successors(node int32) iter.Seq2[Word, float64] {
	return func(yield func(Word, float64) bool) {
		if ends := t.Nodes[node].Ends; ends > 0 && !yield(End, float64(ends)) {
			return
		}
		for child := range t.Children(node) {
			if !yield(t.Nodes[child].Word, float64(t.Nodes[child].Count)) {
				return
			}
		}
	}
}

// Path returns the nodes of a prefix's own prefixes, from the empty one to itself.
func (t *Tree) Path(node int32) []int32 {
	path := make([]int32, t.Nodes[node].Length+1)
	for ; node != 0; node = t.Nodes[node].Parent {
		path[t.Nodes[node].Length] = node
	}
	return path
}

// Prefix returns a node's words.
func (t *Tree) Prefix(node int32) Sentence {
	s := make(Sentence, 0, t.Nodes[node].Length)
	for _, n := range t.Path(node)[1:] {
		s = append(s, t.Nodes[n].Word)
	}
	return s
}

// Find returns the node of a prefix, if the tree has it.
func (t *Tree) Find(s Sentence) (node int32, found bool) {
	for _, w := range s {
		parent := node
		for child := range t.Children(parent) {
			if t.Nodes[child].Word == w {
				node = child
				break
			}
		}
		if node == parent {
			return 0, false
		}
	}
	return node, true
}

// Walk carries a state down the tree: step makes a node's state from its
// parent's, and must not change that. The root's state is given. A state is
// kept only while its node has children to come, so a long text costs no memory.
func Walk[S any](ctx context.Context, t *Tree, root S, step func(parent S, node int32) S) error {
	waiting := []S{root}
	for node := int32(1); int(node) < len(t.Nodes); node++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		state := step(waiting[len(waiting)-1], node)
		if n := t.Nodes[node]; n.past == t.Nodes[n.Parent].past {
			waiting = waiting[:len(waiting)-1]
		}
		if !t.IsLeaf(node) {
			waiting = append(waiting, state)
		}
	}
	return nil
}
