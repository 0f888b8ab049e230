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

	"codetree/internal/base/parallel"
	"codetree/internal/project/layout"
	"codetree/internal/render"
)

// Exit codes.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// Main runs the command line that args give, without the program's name, and returns the exit code.
func Main(args []string) int {
	slog.SetDefault(slog.New(newLogHandler(os.Stderr, os.Getenv("CODETREE_LOG"))))
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "--version":
		args[0] = "version"
	}
	parser, flags := newParser(args[0])
	args = withProjectFlag(parser.Model.Node, args)
	parsed, err := parser.Parse(args)
	if err == nil {
		err = checkRepeats(parsed.Flags(), args)
	}
	if err == nil {
		flags.Dir, err = layout.ExpandPath(".", flags.Dir)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "codetree: %s (%s)\n", render.OneLine(err.Error()), usageAdvice(err))
		return exitUsage
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	s := &session{ctx: ctx, flags: *flags, stdin: os.Stdin, stdout: os.Stdout, command: parsed.Selected().Path()}
	err = parallel.Guard(func() error { return parsed.Run(s) })
	return report(os.Stderr, errors.Join(err, s.close()))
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
