package ingest

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"html"
	"regexp"
	"strings"
	"sync"
)

// padding is the decimals of a plain format: enough to lose nothing that a source publishes.
const padding = "0.0000000000"

// unformatted is the ID of no number format, which makes excelize give a cell's own value.
const unformatted = -1

var formatPatterns = sync.OnceValue(func() (p struct{ currency, literal, padded *regexp.Regexp }) {
	p.currency = regexp.MustCompile(`\[\$([^\]-]+)[^\]]*\]|"\s*([A-Z]{3}|\pL{0,2}\p{Sc}|%)\s*"|\[[^\]]*\]|_.|\\(%)|(\p{Sc})`)
	p.literal = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|general`)
	p.padded = regexp.MustCompile(`^(-?\d+)(?:\.0{10}|(\.\d*?)0*)(%| \S+)$`)
	return p
})

// plainFormats replaces each number format by one that hides nothing. A cell that shows "5%", "Jan-24"
// or "$1" then reads as 5.26%, 2024-01 or 1.25 $.
func (b workbook) plainFormats() error {
	if b.Styles == nil || b.Styles.CellXfs == nil {
		return nil
	}
	codes := map[int]string{}
	if b.Styles.NumFmts != nil {
		for _, format := range b.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = format.FormatCode
		}
	}
	const firstCustomID = 164
	ids, list := map[string]int{"": unformatted}, ""
	for i := range b.Styles.CellXfs.Xf {
		style, plain := &b.Styles.CellXfs.Xf[i], ""
		if style.NumFmtID != nil {
			plain = plainFormat(cmp.Or(codes[*style.NumFmtID], builtInFormat(*style.NumFmtID)))
		}
		if _, listed := ids[plain]; !listed {
			ids[plain] = firstCustomID + len(ids)
			list += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, ids[plain], html.EscapeString(plain))
		}
		style.NumFmtID = new(ids[plain])
	}
	b.Styles.NumFmts = nil // Its type is not exported, so it can only be made by decoding.
	return xml.Unmarshal([]byte("<numFmts>"+list+"</numFmts>"), &b.Styles.NumFmts)
}

// builtInFormat gives a format like the one that ECMA-376 numbers so, where it is a percentage or a date.
func builtInFormat(id int) string {
	switch {
	case id == 9, id == 10:
		return "0%"
	case id == 17:
		return "mmm-yy"
	case id >= 14 && id <= 16, id == 22, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 58:
		return "d-mmm-yy"
	}
	return ""
}

func plainFormat(code string) string {
	positive, _, _ := strings.Cut(code, ";")
	switch marks := formatPatterns().literal.ReplaceAllString(strings.ToLower(positive), ""); {
	case strings.Contains(marks, "%"):
		return padding + "%"
	case strings.Contains(marks, "d"):
		return "yyyy-mm-dd"
	case strings.Contains(marks, "mmm"), strings.Contains(marks, "y") && strings.Contains(marks, "m"):
		return "yyyy-mm"
	case strings.Contains(marks, "y"):
		return "yyyy"
	}
	for _, match := range formatPatterns().currency.FindAllStringSubmatch(positive, -1) {
		if sign := strings.Join(match[1:], ""); sign == "%" || isMoney(sign) && !strings.Contains(sign, `"`) {
			return padding + `" ` + sign + `"`
		}
	}
	return ""
}

// withoutPadding drops the zeros that a plain format added.
func withoutPadding(cell string) string {
	point := strings.IndexByte(cell, '.')
	if point < 0 || len(cell)-point < len(padding) || !isDigits(cell[point+1:point+len(padding)-1]) {
		return cell
	}
	return formatPatterns().padded.ReplaceAllString(cell, "$1$2$3")
}
