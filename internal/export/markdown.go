package export

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"rigor/stat"
)

var (
	// The text may itself be Markdown, so only raw HTML and forged footnotes are disarmed in it.
	escapeProse = strings.NewReplacer("<", "&lt;", "[^", `&#91;^`).Replace
	escapeNote  = strings.NewReplacer("<", "&lt;", `\`, `\\`, "[", `\[`, "]", `\]`, "*", `\*`, "_", `\_`, "`", "\\`", "\n", " ", "\r", " ").Replace
	escapeLink  = strings.NewReplacer("<", "%3C", ">", "%3E", " ", "%20").Replace
)

func writeMarkdown(file io.Writer, r stat.Report) error {
	w := bufio.NewWriter(file)
	if r.Question != "" {
		fmt.Fprintf(w, "# %s\n\n", escapeNote(r.Question))
	}
	for _, s := range Segments(r) {
		fmt.Fprint(w, escapeProse(s.Text))
		if s.Claim != nil {
			fmt.Fprintf(w, "[^%d]", s.Number)
		}
	}
	fmt.Fprintf(w, "\n\n---\n\nChecked with rigor on %s: %s\n", r.CheckedAt.Format(time.DateOnly), escapeNote(Summary(r)))
	if len(r.Unchecked) > 0 {
		fmt.Fprint(w, "\nNot checked:\n\n")
	}
	for _, u := range r.Unchecked {
		fmt.Fprintf(w, "- “%s” %s\n", escapeNote(u.Text), escapeNote(u.Why))
	}
	for i, c := range r.Claims {
		fmt.Fprintf(w, "\n[^%d]: **%s** %s", i+1, escapeNote(Outcome(c)), escapeNote(c.Explanation))
		if c.Evidence != nil {
			fmt.Fprint(w, " "+escapeNote(Citation(*c.Evidence)))
			if link := Link(*c.Evidence); link != "" {
				fmt.Fprintf(w, " <%s>", escapeLink(link))
			}
		}
		fmt.Fprint(w, "\n")
	}
	return w.Flush()
}
