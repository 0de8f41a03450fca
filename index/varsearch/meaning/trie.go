package meaning

// A trie maps runs of words to their meaning.
type trie struct {
	next map[string]*trie
	keys []string
	ends bool
}

func (t *trie) add(words, keys []string) {
	for _, word := range words {
		if t.next == nil {
			t.next = map[string]*trie{}
		}
		if t.next[word] == nil {
			t.next[word] = &trie{}
		}
		t = t.next[word]
	}
	t.keys, t.ends = keys, true
}

// longest returns the meaning of the longest run that starts the words, and its length.
// Each word comes with the spellings that it may have.
func (t *trie) longest(words [][]string) (keys []string, length int) {
	if len(words) == 0 {
		return nil, 0
	}
	for _, word := range words[0] {
		node := t.next[word]
		if node == nil {
			continue
		}
		if rest, n := node.longest(words[1:]); n > 0 && n+1 > length {
			keys, length = rest, n+1
		} else if node.ends && length == 0 {
			keys, length = node.keys, 1
		}
	}
	return keys, length
}
