// Package cli is the codetree command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"codetree/internal/parallel"
	"codetree/internal/render"
)

// Exit codes.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// globalFlags are taken by every command.
type globalFlags struct {
	Dir  string `short:"C" placeholder:"DIR" help:"Work on the project that holds this folder."`
	JSON bool   `name:"json" help:"Print JSON for scripts."`
}

// commands is the whole grammar.
type commands struct {
	Global globalFlags `embed:""`

	Setup      setupCommands     `embed:"" group:"Set up"`
	Serve      serveCommands     `embed:"" group:"Set up"`
	Explore    exploreCommands   `embed:"" group:"Find"`
	Search     searchCommands    `embed:"" group:"Find"`
	References referenceCommands `embed:"" group:"Find"`
	Read       readCommands      `embed:"" group:"Read"`
	Project    projectCommands   `embed:"" group:"Read"`
	History    historyCommands   `embed:"" group:"History and notes"`
	Memory     memoryCommands    `cmd:"" group:"History and notes" help:"Save, recall, list and delete notes."`
	Stats      statsCommand      `cmd:"" group:"History and notes" aliases:"usage-stats" help:"Show calls and bytes sent and saved, here and in all projects."`
	Index      indexCommands     `embed:"" group:"Index"`
	Embedding  embeddingCommands `embed:"" group:"Index"`
	Upkeep     upkeepCommands    `embed:"" group:"Index"`
	Other      otherCommands     `embed:"" group:"Other"`
}

// Main runs the command line that args give, without the program's name, and returns the exit code.
func Main(args []string) int {
	slog.SetDefault(slog.New(newLogHandler(os.Stderr, os.Getenv("CODETREE_LOG"))))
	var grammar commands
	parser := newParser(&grammar)
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "--version":
		args[0] = "version"
	}
	parsed, err := parser.Parse(withProjectFlag(parser.Model.Node, args))
	if err != nil {
		fmt.Fprintf(os.Stderr, "codetree: %s (%s)\n", render.OneLine(err.Error()), usageAdvice(err))
		return exitUsage
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	s := &session{ctx: ctx, flags: grammar.Global, stdin: os.Stdin, stdout: os.Stdout, command: parsed.Selected().Path()}
	err = parallel.Guard(func() error { return parsed.Run(s) })
	return report(os.Stderr, errors.Join(err, s.close()))
}

func newParser(grammar *commands) *kong.Kong {
	return kong.Must(grammar, kong.Name("codetree"),
		kong.Description("A git-aware code index for AI coding agents."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}))
}

// usageAdvice points to the help of the command that was reached.
func usageAdvice(err error) string {
	parseErr, ok := errors.AsType[*kong.ParseError](err)
	if !ok || parseErr.Context == nil || parseErr.Context.Selected() == nil {
		return "see codetree --help"
	}
	command, names := parseErr.Context.Selected(), ""
	for node := command; node != nil; node = node.Parent {
		names = node.Name + " " + names
	}
	advice := "see " + names + "--help"
	if len(command.Positional) > 0 && strings.HasPrefix(err.Error(), "unexpected argument") {
		advice = "put quotes around an argument of several words; " + advice
	}
	return advice
}

func report(stderr io.Writer, err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	fmt.Fprintf(stderr, "codetree: %s\n", render.OneLine(err.Error()))
	return exitFailure
}
