// Package corpus reads the list of repositories that benchmarks run on, and makes scratch copies of them.
package corpus

import (
	"bytes"
	_ "embed"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Corpus is a public repository at a pinned commit.
type Corpus struct {
	Name       string
	Language   string // a comma-separated list
	Repository string // owner/name on GitHub
	Commit     string
	// OtherRevision is a second revision to switch to, or empty.
	OtherRevision string
	// Dir is the local clone. Benchmarks leave it as it is.
	Dir string
}

//go:embed corpora.tsv
var builtInList []byte

// Load reads a tab-separated list with the columns name, language, repository, commit and
// other_revision ("-" for none), under a header line. Each clone is expected in dir/name.
// With no list named, it reads the one beside this file.
func Load(list, dir string) ([]Corpus, error) {
	data := builtInList
	if list != "" {
		var err error
		data, err = os.ReadFile(list)
		if err != nil {
			return nil, fmt.Errorf("reading the list of corpora: %w", err)
		}
	}
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.FieldsPerRecord = '\t', 5
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", list, err)
	}
	if len(rows) < 2 {
		return nil, fmt.Errorf("%s lists no corpus under its header line", list)
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	var corpora []Corpus
	for _, row := range rows[1:] {
		c := Corpus{Name: row[0], Language: row[1], Repository: row[2], Commit: row[3], Dir: filepath.Join(dir, row[0])}
		if row[4] != "-" {
			c.OtherRevision = row[4]
		}
		corpora = append(corpora, c)
	}
	return corpora, nil
}

// Select gives the corpora with the comma-separated names, in that order, or all of them for "".
func Select(corpora []Corpus, names string) ([]Corpus, error) {
	if names == "" {
		return corpora, nil
	}
	var selected []Corpus
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(corpora, func(c Corpus) bool { return c.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("the list of corpora has none named %q", name)
		}
		selected = append(selected, corpora[i])
	}
	return selected, nil
}

// Clone makes a scratch clone in the new folder dst, checked out at the pinned commit.
func (c Corpus) Clone(dst string) error {
	if _, err := os.Stat(c.Dir); err != nil {
		return fmt.Errorf("%s is missing: git clone https://github.com/%s %s", c.Name, c.Repository, c.Dir)
	}
	if _, err := Git("", "clone", "--quiet", "--no-checkout", "--", c.Dir, dst); err != nil {
		return err
	}
	_, err := Git(dst, "checkout", "--quiet", "--detach", c.Commit)
	return err
}

// Git runs git in dir, apart from the user's own configuration, and gives its trimmed output.
func Git(dir string, args ...string) (string, error) {
	settings := []string{
		"-c", "user.name=bench", "-c", "user.email=bench@example.invalid",
		"-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}
	cmd := exec.Command("git", append(settings, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
