package encoder

import (
	"bytes"
	"slices"
)

// The lines of vocab.txt that hold BERT's marks.
const unknownID, startID, endID = 100, 101, 102

// continuation begins the spelling of a piece that carries on a word.
const continuation = "##"

// A vocabulary is searched where it lies in the converted file, so that it takes no time to load.
type vocabulary struct {
	// text is vocab.txt: a piece a line, whose number is its id.
	text []byte
	// pieces is in order of spelling.
	pieces []piece
}

type piece struct {
	offset     uint32
	length, id uint16
}

func (v *vocabulary) fill(text []byte) {
	copy(v.text, text)
	var next piece
	for line := range bytes.Lines(text) {
		next.length = uint16(len(bytes.TrimSuffix(line, []byte("\n"))))
		v.pieces[next.id] = next
		next = piece{offset: next.offset + uint32(len(line)), id: next.id + 1}
	}
	slices.SortFunc(v.pieces, func(a, b piece) int { return v.compare(a, v.spelling(b)) })
}

func (v *vocabulary) spelling(p piece) []byte { return v.text[p.offset:][:p.length] }

func (v *vocabulary) compare(p piece, spelling []byte) int {
	return bytes.Compare(v.spelling(p), spelling)
}

// longestPrefix returns the longest piece that text starts with. Its length is 0 if there is none.
func (v *vocabulary) longestPrefix(text []byte) piece {
	for len(text) > 0 {
		i, found := slices.BinarySearchFunc(v.pieces, text, v.compare)
		if found {
			return v.pieces[i]
		}
		if i == 0 {
			break
		}
		// A piece that is a prefix of text is also one of the piece that sorts just before text.
		before, shared := v.spelling(v.pieces[i-1]), 0
		for shared < len(before) && before[shared] == text[shared] {
			shared++
		}
		text = text[:shared]
	}
	return piece{}
}
