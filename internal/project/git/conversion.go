package git

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
)

// maxArgumentBytes keeps a command line within the shortest limit, which is that of Windows.
const maxArgumentBytes = 24 << 10

// Conversion says what git does to a file as it stages it, apart from converting line ends.
type Conversion struct {
	// Filter names the filter whose command git would run, if there is one.
	Filter string
	// Rewrites is set if git itself changes the text, for the ident or working-tree-encoding attribute.
	Rewrites bool
}

// Conversions gives the conversion of each of the paths that has one.
func (r Runner) Conversions(ctx context.Context, paths []string) (map[string]Conversion, error) {
	output, err := r.outputForPaths(ctx, paths, "check-attr", "-z", "filter", "ident", "working-tree-encoding")
	if err != nil {
		return nil, err
	}
	conversions := map[string]Conversion{}
	var commands map[string]bool
	for records := Records(output); len(records) >= 3; records = records[3:] {
		path, attribute, value := records[0], records[1], records[2]
		c := conversions[path]
		switch {
		case attribute == "filter":
			// A filter may be named "unset", so only the settings can tell whether one would run.
			if commands == nil && value != "unspecified" {
				commands, err = r.filtersWithCommands(ctx)
			}
			if commands[value] {
				c.Filter = value
			}
		case value != "unspecified" && value != "unset":
			c.Rewrites = true
		}
		if err != nil {
			return nil, err
		}
		if c != (Conversion{}) {
			conversions[path] = c
		}
	}
	return conversions, nil
}

// filtersWithCommands gives the names of the filters that run a command when a file is staged.
func (r Runner) filtersWithCommands(ctx context.Context) (map[string]bool, error) {
	output, err := r.Output(ctx, "config", "--list", "-z")
	names := map[string]bool{}
	for _, record := range Records(output) {
		key, command, _ := strings.Cut(record, "\n")
		rest, isFilter := strings.CutPrefix(key, "filter.")
		for _, ending := range [...]string{".clean", ".process"} {
			if name, runs := strings.CutSuffix(rest, ending); isFilter && runs && command != "" {
				names[name] = true
			}
		}
	}
	return names, err
}

// withoutFilters gives a runner for commands that convert files. Whatever the attributes say, it runs no filter.
func (r Runner) withoutFilters(ctx context.Context) (Runner, error) {
	names, err := r.filtersWithCommands(ctx)
	r.settings = append(slices.Clip(r.settings), "core.safecrlf=false")
	for name := range names {
		if strings.Contains(name, "=") {
			return r, errors.New("the git filter " + name + " cannot be turned off, since its name has an equals sign")
		}
		for _, setting := range [...]string{".clean=", ".process=", ".required=false"} {
			r.settings = append(r.settings, "filter."+name+setting)
		}
	}
	return r, err
}

// WouldStage gives the id that each file on disk would have in git, were there no filters.
func (r Runner) WouldStage(ctx context.Context, paths []string) (ids []string, err error) {
	if len(paths) == 0 {
		return nil, nil
	}
	r, err = r.withoutFilters(ctx)
	if err != nil {
		return nil, err
	}
	output, err := r.outputForPaths(ctx, paths, "hash-object")
	ids = strings.Fields(string(output))
	if err == nil && len(ids) != len(paths) {
		err = errors.New("git hash-object: cannot understand its output")
	}
	return ids, err
}

// Converted gives the bytes that a file on disk would have in git, were there no filters.
func (r Runner) Converted(ctx context.Context, path string) ([]byte, error) {
	r, err := r.withoutFilters(ctx)
	if err != nil {
		return nil, err
	}
	// git gives the result only as an object, which must not be left in the repository.
	objects, err := os.MkdirTemp("", "codetree-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(objects)
	r.Env = append(slices.Clip(r.Env), "GIT_OBJECT_DIRECTORY="+objects)
	id, err := r.Output(ctx, "hash-object", "-w", "--", path)
	if err != nil {
		return nil, err
	}
	return r.Output(ctx, "cat-file", "blob", strings.TrimSpace(string(id)))
}

// outputForPaths runs a command on the paths, as many at a time as fit on a command line.
func (r Runner) outputForPaths(ctx context.Context, paths []string, args ...string) (all []byte, err error) {
	for len(paths) > 0 {
		count := 0
		for size := 0; count < len(paths) && size < maxArgumentBytes; count++ {
			size += len(paths[count]) + len(` ""`)
		}
		output, err := r.Output(ctx, slices.Concat(args, []string{"--"}, paths[:count])...)
		if err != nil {
			return nil, err
		}
		all, paths = append(all, output...), paths[count:]
	}
	return all, nil
}
