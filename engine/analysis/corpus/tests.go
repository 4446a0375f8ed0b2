package corpus

import (
	"context"
	"slices"

	"harmonium/engine/document"
	"harmonium/engine/sentences"
)

// testSet has all the sentences that models are judged on: those of the patterns, and those marked for testing.
type testSet struct {
	sentences []sentences.Sentence
	tree      *sentences.Tree
	groups    []group
}

// group is the sentences of one type in one test.
type group struct {
	test, kind string
	// places name the words' positions, if the group has a single pattern.
	places []string
	// members are positions in the test set. Where patterned, those seen in training do not count.
	members   []int
	patterned bool
}

const markedTest = "Test sentences"

// tests enumerates the patterns.
func (c *content) tests() *testSet {
	set := &testSet{sentences: slices.Clone(c.test)}
	if c.test != nil {
		set.groups = []group{{test: markedTest, kind: "All"}}
		for i := range c.test {
			set.groups[0].members = append(set.groups[0].members, i)
		}
	}
	at := map[[2]string]int{}
	for _, p := range c.patterns {
		k, seen := at[[2]string{p.test, p.kind}]
		if seen {
			set.groups[k].places = nil
		} else {
			k, set.groups = len(set.groups), append(set.groups, group{test: p.test, kind: p.kind, places: p.places, patterned: true})
			at[[2]string{p.test, p.kind}] = k
		}
		for s := range p.Sentences(c.vocabulary) {
			set.groups[k].members, set.sentences = append(set.groups[k].members, len(set.sentences)), append(set.sentences, s)
		}
	}
	set.tree = sentences.NewTree(set.sentences)
	return set
}

// fresh returns each group's members, without the patterns' sentences that are in training or came before in the group.
func (set *testSet) fresh(training []sentences.Sentence) [][]int {
	seen := make([]int, len(set.tree.Nodes)) // −1 for training, or else the last group that had it, from 1
	if !slices.ContainsFunc(set.groups, func(g group) bool { return g.patterned }) {
		training = nil
	}
	for _, s := range training {
		if node, found := set.tree.Find(s); found {
			seen[node] = -1
		}
	}
	all := make([][]int, len(set.groups))
	for k, g := range set.groups {
		for _, i := range g.members {
			if last := &seen[set.tree.Last[i]]; !g.patterned {
				all[k] = append(all[k], i)
			} else if *last >= 0 && *last != k+1 {
				all[k], *last = append(all[k], i), k+1
			}
		}
	}
	return all
}

// judgeTests complains of each test sentence and pattern that the grammar rules out.
func (c *content) judgeTests(ctx context.Context, set *testSet, truth sentences.Predictor) error {
	verdicts, err := c.truth.Judge(ctx, set.tree, truth)
	if err != nil {
		return err
	}
	c.judgeRows(verdicts, set.tree.Last, c.testRows)
	rest := set.tree.Last[len(c.test):]
	for _, p := range c.patterns {
		for _, node := range rest[:int(p.Count())] {
			if err := verdicts.Sentence(node); err != nil {
				c.complain(Patterns, p.row, patternColumn, err)
				break
			}
		}
		rest = rest[int(p.Count()):]
	}
	return nil
}

func (c *content) judgeRows(verdicts sentences.Verdicts, last []int32, rows []int) {
	for i := 0; i < len(rows) && len(c.problems) < document.MostProblems; i++ {
		if err := verdicts.Sentence(last[i]); err != nil {
			c.complain(Sentences, rows[i], sentenceColumn, err)
		}
	}
}
