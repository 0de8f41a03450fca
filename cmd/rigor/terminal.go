package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/term"

	"rigor/stat"
)

// A terminal prints results to standard output, and progress to standard error.
type terminal struct {
	out      *bufio.Writer
	stderr   io.Writer
	json     bool
	coloured bool
	progress stat.ProgressFunc
}

func newTerminal(stdout, stderr io.Writer, asJSON bool) *terminal {
	return &terminal{
		out: bufio.NewWriter(stdout), stderr: stderr, json: asJSON,
		coloured: isTerminal(stdout) && os.Getenv("NO_COLOR") == "", progress: newProgress(stderr),
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// show prints a result as JSON if that was asked for, else through readable.
func show[T any](t *terminal, result T, readable func(T)) error {
	if !t.json {
		readable(result)
		return nil
	}
	return t.printLine(result)
}

// printLine prints a value as one line of JSON.
func (t *terminal) printLine(value any) error {
	encoder := json.NewEncoder(t.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printf keeps a failed write for flush to report.
func (t *terminal) printf(format string, args ...any) {
	_, _ = t.out.WriteString(printable(fmt.Sprintf(format, args...)))
}

func (t *terminal) flush() error { return t.out.Flush() }

// The colours of verdicts, as ANSI codes.
var colours = map[stat.Verdict]int{stat.Verified: 32, stat.Contradicted: 31, stat.Unverified: 33}

func (t *terminal) printIn(v stat.Verdict, format string, args ...any) {
	if t.coloured {
		fmt.Fprintf(t.out, "\x1b[1;%dm", colours[v])
		defer fmt.Fprint(t.out, "\x1b[0m")
	}
	t.printf(format, args...)
}

// table prints rows in aligned columns.
func (t *terminal) table(rows [][]string) {
	columns := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, printable(strings.Join(row, "\t")))
	}
	_ = columns.Flush() // t.out keeps the error.
}

// printable keeps a user's or a model's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
