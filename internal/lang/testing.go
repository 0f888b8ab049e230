package lang

import (
	"path"
	"strings"

	"codetree/internal/code/facts"
)

// Testing is what is known of a language's tests and their runners. A language without it has its base's.
type Testing struct {
	// IsTest reports whether a runner would run a function. Without it, habits that many languages share decide.
	IsTest func(d Defined) bool
	// RunsFile reports whether a runner would look for tests in a file. Without it, the file's role decides.
	RunsFile func(path string) bool
	// TitledBlock is a regular expression for the first line of a test that is a call, with its title in a group.
	TitledBlock string
	// Fixture gives the name by which tests ask for a function to be run before them, if it is such a one.
	// automatic is set if it is run without their asking.
	Fixture func(d Defined) (name string, automatic bool)
	// SharedFiles are the names of files that a runner loads for every test in their folder and below.
	SharedFiles []string
	// CalledUnnamed reports whether the language or a library may call a method without any code naming it.
	CalledUnnamed func(d Defined) bool
	// RunsOnLoad reports whether a function runs, or is handed to something else, as soon as its file is loaded.
	RunsOnLoad func(d Defined) bool
	// TypesAreErased is set if naming a type never makes a value of it.
	TypesAreErased bool
	// Manifests are globs for the names of files that may change any test in their folder and below.
	Manifests []string
	// Commands gives shell commands, to be run in the root, for the tests of as many of the files as it can.
	// It sets Covered on those.
	Commands func(project Project, files []*TestFile) []string
}

// Defined is a function, with what the rules for tests look at.
type Defined struct {
	*facts.Symbol
	Path string
	// Header is its text from its first decorator or attribute to the line of its name.
	Header string
	// Parent is the symbol whose span holds it, or nil.
	Parent *facts.Symbol
}

// TestFile is the tests to run in one file.
type TestFile struct {
	Path    string
	Outline *facts.Outline
	Tests   []*facts.Symbol
	// Whole is set if those are all that it has, or if it may have more than are known.
	Whole   bool
	Covered bool
}

// Project gives the files around the tests.
type Project interface {
	// Text gives a file's text, and whether there is such a file.
	Text(path string) (string, bool)
	// AllSelected reports whether every test of this language that is directly in a folder is to be run.
	AllSelected(folder string) bool
}

// LongestFilter is the most bytes of names that a command should have. Past it, whole files are simpler to run.
const LongestFilter = 1500

// TestingRules gives the language's own rules, or those of its nearest base, or nil.
func (l *Language) TestingRules() *Testing {
	for ; l != nil; l = l.Base {
		if l.Testing != nil {
			return l.Testing
		}
	}
	return nil
}

// FolderWith finds the nearest folder above a file that has a file of one of the names. The root is ".".
func FolderWith(project Project, file string, names ...string) (folder string, found bool) {
	for folder = file; folder != "."; {
		folder = path.Dir(folder)
		for _, name := range names {
			if _, exists := project.Text(path.Join(folder, name)); exists {
				return folder, true
			}
		}
	}
	return ".", false
}

// Within gives a path relative to a folder that holds it, written so that it cannot pass for an option.
func Within(folder, file string) string {
	if folder == file {
		return "."
	}
	if folder != "." {
		file = strings.TrimPrefix(file, folder+"/")
	}
	if strings.ContainsAny(file[:1], "-+@") {
		return "./" + file
	}
	return file
}

// CommandIn writes words as one command of a POSIX shell, to be run in a folder.
func CommandIn(folder string, words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	command := strings.Join(quoted, " ")
	if folder == "." {
		return command
	}
	return "(cd " + shellWord(Within(".", folder)) + " && " + command + ")"
}

func shellWord(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Grouped gathers files under a key, and gives the keys in the order of their first files.
func Grouped[Key comparable](files []*TestFile, keyOf func(*TestFile) Key) ([]Key, map[Key][]*TestFile) {
	var keys []Key
	groups := map[Key][]*TestFile{}
	for _, f := range files {
		key := keyOf(f)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], f)
	}
	return keys, groups
}
