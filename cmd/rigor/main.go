// Command rigor checks the statistics in a text, or in a model's answer, against official data.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"rigor/rig"
)

type commandLine struct {
	settings
	Version kong.VersionFlag `help:"Print the version." env:"-"`

	Serve   serveCommand   `cmd:"" help:"Serve the pages and the JSON API."`
	Ask     askCommand     `cmd:"" help:"Have the model answer a question, and check its figures."`
	Check   checkCommand   `cmd:"" help:"Check the figures in a text. Exits 1 if one is contradicted, 2 on an error."`
	Query   queryCommand   `cmd:"" help:"Answer a question from the data alone."`
	Map     mapCommand     `cmd:"" help:"Show how a question is read, without looking it up."`
	Import  importCommand  `cmd:"" help:"Add observations, variables or places from files."`
	Sync    syncCommand    `cmd:"" help:"Download fresh figures and Data Commons' catalogue, which needs no key."`
	Data    dataCommand    `cmd:"" help:"List or remove the data in use."`
	Reports reportsCommand `cmd:"" help:"List, show, export or delete stored reports."`
	Replay  replayCommand  `cmd:"" help:"Work a report's verdicts out again from its stored rows."`
	Eval    evalCommand    `cmd:"" help:"Score rigor on labelled cases."`
	Tuning  modelCommand   `cmd:"" name:"model" help:"Write training data for a RIG model, and convert the result."`
	Doctor  doctorCommand  `cmd:"" help:"Test the folders, the data, the encoder, Data Commons and the model."`
}

// A session is what a command works with.
type session struct {
	engine *rig.Engine
	stdin  io.Reader
	*terminal
}

// errContradicted ends a check that worked, and found a wrong figure.
var errContradicted = errors.New("a claim is contradicted")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	err := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	os.Exit(exitCode(err, os.Stderr))
}

func exitCode(err error, stderr io.Writer) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errContradicted):
		return 1
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	fmt.Fprintln(stderr, "rigor:", printable(err.Error()))
	return 2
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	var line commandLine
	parser, err := kong.New(&line,
		kong.Name("rigor"), kong.Description("rigor shows each statistic in a text beside the official figure."),
		kong.Writers(stdout, stderr), kong.DefaultEnvars("RIGOR"), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)), defaults())
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see rigor --help)", err)
	}
	term := newTerminal(stdout, stderr, line.JSON)
	config, err := line.config(term.progress)
	if err != nil {
		return err
	}
	if command.Command() == "doctor" {
		return line.Doctor.diagnose(ctx, config, term)
	}
	engine, err := rig.Open(ctx, config)
	if err != nil {
		return err
	}
	err = command.Run(&session{engine, stdin, term}, config)
	if closeErr := errors.Join(term.flush(), engine.Close()); closeErr != nil {
		return closeErr
	}
	return err
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
