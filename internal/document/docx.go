package document

import (
	"archive/zip"
	"bytes"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"rigor/stat"
)

// docxText reads a Word document as it would be with its tracked changes accepted: the body,
// then its notes. Comments, headers and footers are left out.
func docxText(data []byte) (string, error) {
	notWord := stat.Errorf(stat.ErrInvalid, "the file is not a Word document (DOCX), or is damaged or has a password")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", notWord
	}
	var blocks []string
	var unpacked uint64
	for i, name := range []string{"word/document.xml", "word/document2.xml", "word/footnotes.xml", "word/endnotes.xml"} {
		part, err := archive.Open(name)
		if err != nil {
			if i == 1 && unpacked == 0 {
				return "", notWord
			}
			continue
		}
		defer part.Close()
		// The archive reader refuses a part that is longer than it claims to be.
		if info, err := part.Stat(); err == nil {
			unpacked += uint64(info.Size())
		}
		if unpacked > MaxBytes {
			return "", tooLarge("unpacked, the document is")
		}
		tree := etree.NewDocument()
		if _, err := tree.ReadFrom(part); err != nil {
			return "", notWord
		}
		blocks = append(blocks, docxBlocks(&tree.Element)...)
	}
	return strings.Join(blocks, "\n\n"), nil
}

func docxBlocks(parent *etree.Element) (blocks []string) {
	for _, e := range parent.ChildElements() {
		switch e.Tag {
		case "p":
			var words strings.Builder
			docxWords(&words, e)
			if text := strings.TrimSpace(words.String()); text != "" {
				blocks = append(blocks, docxPrefix(e)+text)
			}
		case "tbl":
			blocks = append(blocks, docxTable(e))
		default:
			blocks = append(blocks, docxBlocks(e)...)
		}
	}
	return blocks
}

func docxPrefix(paragraph *etree.Element) string {
	style := strings.ToLower(setting(paragraph, "pPr", "pStyle"))
	if level, err := strconv.Atoi(strings.TrimPrefix(style, "heading")); err == nil && strings.HasPrefix(style, "heading") {
		return strings.Repeat("#", min(max(level, 1), 6)) + " "
	}
	switch list := setting(paragraph, "pPr", "numPr", "numId"); {
	case style == "title":
		return "# "
	case list != "" && list != "0", strings.HasPrefix(style, "listbullet"):
		return "- "
	}
	return ""
}

func docxWords(words *strings.Builder, parent *etree.Element) {
	for _, e := range parent.ChildElements() {
		switch e.Tag {
		case "t":
			if setting(parent, "rPr", "vertAlign") == "superscript" {
				words.WriteString(superscript(e.Text()))
			} else {
				words.WriteString(e.Text())
			}
		case "tab":
			words.WriteString(" ")
		case "br", "cr":
			words.WriteString("\n")
		case "noBreakHyphen":
			words.WriteString("-")
		case "txbxContent":
			words.WriteString("\n\n" + strings.Join(docxBlocks(e), "\n\n") + "\n\n")
		case "pPr", "del", "moveFrom", "Fallback": // Settings, deleted text, and a text box's second copy.
		default:
			docxWords(words, e)
		}
	}
}

func docxTable(table *etree.Element) string {
	const widest = 63 // Word's own limit.
	oneLine := strings.NewReplacer("\n", " ", "|", "/")
	var lines []string
	for i, row := range table.SelectElements("tr") {
		var cells []string
		for _, cell := range row.SelectElements("tc") {
			span, _ := strconv.Atoi(setting(cell, "tcPr", "gridSpan"))
			cells = append(cells, oneLine.Replace(strings.Join(docxBlocks(cell), " ")))
			cells = append(cells, make([]string, min(max(span-1, 0), widest))...)
		}
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
		if i == 0 {
			lines = append(lines, "|"+strings.Repeat(" --- |", len(cells)))
		}
	}
	return strings.Join(lines, "\n")
}

// setting returns the value of the property at the path below e, or "".
func setting(e *etree.Element, path ...string) string {
	for _, tag := range path {
		if e = e.SelectElement(tag); e == nil {
			return ""
		}
	}
	return e.SelectAttrValue("val", "")
}
