package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	firstTarget, topFiveTarget = 50, 78
	recallAt                   = 10
)

// report is a bug report with what its fix changed. A function is written as path:Class.method.
type report struct {
	ID, Repo, Commit, Query string
	Files, Functions        []string
}

type localization struct {
	Files   []string
	Results []struct {
		Path          string
		QualifiedName string `json:"qualified_name"`
	}
}

type reportTally struct {
	reports, first, topFive, labelled int
	recall                            float64
}

func measureReports() error {
	file, err := os.Open(*reports)
	if err != nil {
		return err
	}
	defer file.Close()
	var all reportTally
	byRepo := map[string]*reportTally{}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var r report
		if err := decoder.Decode(&r); err != nil {
			return fmt.Errorf("%s: %w", *reports, err)
		}
		found, err := localize(&r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.ID, err)
		}
		if byRepo[r.Repo] == nil {
			byRepo[r.Repo] = &reportTally{}
		}
		byRepo[r.Repo].add(&r, found)
		all.add(&r, found)
		if rank := found.rank(&r); *verbose && rank != 1 {
			fmt.Printf("%s: %s has rank %d (0 is unlisted)\n", r.ID, r.Files, rank)
		}
	}
	fmt.Printf("| Repository | Reports | Right file first | In the top five | Function recall at %d |\n", recallAt)
	fmt.Println("|---|---|---|---|---|")
	for _, repo := range slices.Sorted(maps.Keys(byRepo)) {
		byRepo[repo].print(repo)
	}
	all.print("All")
	return errors.Join(atLeast("right file first", percent(all.first, all.reports), firstTarget),
		atLeast("right file in the top five", percent(all.topFive, all.reports), topFiveTarget))
}

func localize(r *report) (*localization, error) {
	cmd := command(filepath.Join(*clones, path.Base(r.Repo)), "explore", "--json", "--rev", r.Commit, "--limit",
		fmt.Sprint(recallAt), "-")
	cmd.Stdin = strings.NewReader(r.Query)
	out, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	found := &localization{}
	return found, json.Unmarshal(out, found)
}

// rank counts from 1 to the first file that the fix changed, and is 0 if none is listed.
func (l *localization) rank(r *report) int {
	return 1 + slices.IndexFunc(l.Files, func(file string) bool { return slices.Contains(r.Files, file) })
}

func (t *reportTally) add(r *report, found *localization) {
	t.reports++
	if rank := found.rank(r); rank == 1 {
		t.first, t.topFive = t.first+1, t.topFive+1
	} else if 1 < rank && rank <= 5 {
		t.topFive++
	}
	var listed []string
	for _, symbol := range found.Results {
		name := symbol.Path + ":" + strings.ReplaceAll(symbol.QualifiedName, "::", ".")
		// The labels name a class for a change in its __init__.
		listed = append(listed, name, strings.TrimSuffix(name, ".__init__"))
	}
	t.labelled += min(1, len(r.Functions))
	for _, function := range r.Functions {
		if slices.Contains(listed, function) {
			t.recall += 1 / float64(len(r.Functions))
		}
	}
}

func (t *reportTally) print(name string) {
	fmt.Printf("| %s | %d | %s | %s | %.0f%% |\n", name, t.reports, fraction(t.first, t.reports),
		fraction(t.topFive, t.reports),
		100*t.recall/float64(max(1, t.labelled)))
}
