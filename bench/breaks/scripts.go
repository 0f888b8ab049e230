package main

import (
	"bufio"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed scripts
var scripts embed.FS

// scriptChecker talks to a script: a line of words goes in, and a line for each error and an empty one come out.
type scriptChecker struct {
	folder, extension string
	process           *exec.Cmd
	in                io.WriteCloser
	out               *bufio.Scanner
}

func startJava(root, folder string) (checker, error) {
	return startScript(root, folder, ".java", "Check.java", "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
}

func startTypeScript(root, folder string) (checker, error) {
	return startScript(root, folder, ".ts", "check.mts", "node")
}

func startScript(root, folder, extension, script string, command ...string) (checker, error) {
	dir := filepath.Dir(root)
	if err := os.CopyFS(dir, scripts); err != nil {
		return nil, err
	}
	process := exec.Command(command[0], append(command[1:], filepath.Join(dir, "scripts", script), folder)...)
	process.Dir, process.Stderr = root, os.Stderr
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &scriptChecker{folder, extension, process, in, bufio.NewScanner(out)}, process.Start()
}

func (c *scriptChecker) covers(path string) bool {
	isLeftOut := strings.Contains(path, "/__") || strings.HasSuffix(path, "module-info.java")
	return strings.HasPrefix(path, c.folder) && strings.HasSuffix(path, c.extension) && !isLeftOut
}

func (c *scriptChecker) close() error { return errors.Join(c.in.Close(), c.process.Wait()) }

func (c *scriptChecker) check(words []string) (found []finding, err error) {
	if _, err := fmt.Fprintln(c.in, strings.Join(words, " ")); err != nil {
		return nil, err
	}
	for c.out.Scan() {
		fields := strings.SplitN(c.out.Text(), "\t", 4)
		if len(fields) < 4 {
			return found, nil
		}
		line, err := strconv.Atoi(fields[1])
		if err != nil {
			return nil, err
		}
		found = append(found, finding{fields[0], line, fields[2], fields[3]})
	}
	return nil, errors.Join(errors.New("the compiler stopped"), c.out.Err())
}
