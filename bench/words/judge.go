package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path"
	"regexp"
	"slices"

	"codetree/gitindex"
	"codetree/internal/code/facts"
	"codetree/query"
)

// The verdicts on a line, from the strongest evidence to none.
const (
	listed    = "listed"
	remarked  = "remark"
	inText    = "comment or string"
	otherWord = "other token"
	declared  = "definition"
	local     = "local"
	keyOrPart = "field or key"
	imported  = "library"
	namesake  = "namesake"
	ruledOut  = "ruled out"
	left      = "left"
)

var verdicts = []string{
	listed, remarked, inText, otherWord, declared, local, keyOrPart, imported, namesake, ruledOut, left,
}

type place struct {
	path   string
	number int
}

// line is one that ripgrep found. offsets are those of the name in the file.
type line struct {
	place
	text    string
	offsets []int
	verdict string
}

// judge gives verdicts on the lines of one repository.
type judge struct {
	ctx      context.Context
	root     string
	withhold string
	engine   *query.Engine
	byName   map[string][]query.Symbol
	files    map[string]*parsedFile
	// snapshot has the references that the extractors recorded.
	snapshot *gitindex.Snapshot
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func newJudge(ctx context.Context, root, withhold string) (*judge, error) {
	engine, err := query.Open(root, query.Options{Watch: true})
	if err != nil {
		return nil, err
	}
	j := &judge{
		ctx: ctx, root: root, withhold: withhold, engine: engine,
		byName: map[string][]query.Symbol{}, files: map[string]*parsedFile{},
	}
	all, err := engine.Search(ctx, query.SearchRequest{})
	if err != nil {
		return nil, err
	}
	for _, symbol := range all.Results {
		if identifier.MatchString(symbol.Name) && symbol.Kind != string(facts.Heading) {
			j.byName[symbol.Name] = append(j.byName[symbol.Name], symbol)
		}
	}
	repo, err := gitindex.Open(root, gitindex.Options{})
	if err != nil {
		return nil, err
	}
	j.snapshot, err = repo.Snapshot(ctx, "")
	return j, err
}

// sample picks names, each as likely as any other, and then one symbol with each name.
func (j *judge) sample(count int, seed uint64) (targets []query.Symbol) {
	random := rand.New(rand.NewPCG(seed, 0))
	names := slices.Sorted(maps.Keys(j.byName))
	random.Shuffle(len(names), func(a, b int) { names[a], names[b] = names[b], names[a] })
	for _, name := range names[:min(len(names), count)] {
		targets = append(targets, j.byName[name][random.IntN(len(j.byName[name]))])
	}
	return targets
}

func (j *judge) judge(target query.Symbol) ([]line, error) {
	lines, err := ripgrep(j.root, target.Name)
	if err != nil {
		return nil, err
	}
	known, err := j.reply(target)
	if err != nil {
		return nil, err
	}
	for i := range lines {
		lines[i].verdict = known[lines[i].place]
		if lines[i].verdict == "" {
			lines[i].verdict = j.bySyntax(&lines[i], target)
		}
	}
	if !slices.ContainsFunc(lines, func(l line) bool { return l.verdict == left }) {
		return lines, nil
	}
	return lines, j.byResolver(lines, target)
}

// reply gives the lines that the reply lists or remarks on. The remark must count just what it can list.
func (j *judge) reply(target query.Symbol) (map[place]string, error) {
	known := map[place]string{}
	usages, err := j.engine.References(j.ctx, query.ReferencesRequest{Symbol: target.ID, Relation: query.Usages})
	if err != nil {
		return nil, err
	}
	mentions, err := j.engine.References(j.ctx, query.ReferencesRequest{Symbol: target.ID, Relation: query.Mentions})
	if err != nil {
		return nil, err
	}
	counted := 0
	if usages.Elsewhere != nil {
		counted = usages.Elsewhere.Lines + usages.Elsewhere.ProseLines
	}
	if counted != mentions.Total {
		return nil, fmt.Errorf("the remark counts %d lines, and mentions lists %d", counted, mentions.Total)
	}
	for verdict, result := range map[string]*query.ReferencesResult{listed: usages, remarked: mentions} {
		for _, site := range result.Results {
			if result.Relation != j.withhold {
				known[place{site.Path, site.Line}] = verdict
			}
		}
	}
	return known, nil
}

// bySyntax gives the weakest verdict among a line's occurrences of the name.
func (j *judge) bySyntax(l *line, target query.Symbol) string {
	if j.files[l.path] == nil {
		j.files[l.path] = parseFile(j.root, l.path)
	}
	weakest := 0
	for _, offset := range l.offsets {
		weakest = max(weakest, slices.Index(verdicts, j.files[l.path].verdictAt(offset, target, j.isProjects)))
	}
	return verdicts[weakest]
}

// isProjects reports whether any file or folder has a name, as a module of the project would.
func (j *judge) isProjects(name string) bool {
	return slices.ContainsFunc(j.snapshot.Files(), func(f *gitindex.File) bool {
		withoutExtension := f.Path[:len(f.Path)-len(path.Ext(f.Path))]
		return bytes.Contains([]byte("/"+withoutExtension+"/"), []byte("/"+name+"/"))
	})
}

// byResolver takes codetree's own word for the lines that syntax cannot settle.
func (j *judge) byResolver(lines []line, target query.Symbol) error {
	taken, own := map[place]bool{}, map[place]bool{}
	for _, symbol := range j.byName[target.Name] {
		usages, err := j.engine.References(j.ctx, query.ReferencesRequest{Symbol: symbol.ID})
		if err != nil {
			return err
		}
		for _, site := range usages.Results {
			at := place{site.Path, site.Line}
			own[at] = own[at] || symbol.ID == target.ID
			taken[at] = taken[at] || site.Certainty == query.Resolved
		}
	}
	for i := range lines {
		switch l := &lines[i]; {
		case l.verdict != left || own[l.place]:
		case taken[l.place]:
			l.verdict = namesake
		case j.isRecorded(l.place, target.Name):
			l.verdict = ruledOut
		}
	}
	return nil
}

// isRecorded reports whether the resolver was given a reference by this name on a line.
func (j *judge) isRecorded(at place, name string) bool {
	f := j.snapshot.File(at.path)
	if f == nil {
		return false
	}
	uses, err := j.snapshot.Uses(f)
	return err == nil && slices.ContainsFunc(uses.Refs, func(ref facts.Ref) bool {
		return int(ref.Line) == at.number && uses.Name(&ref) == name
	})
}

// ripgrep searches hidden files too, as codetree does.
func ripgrep(root, name string) (lines []line, err error) {
	cmd := exec.Command("rg", "--no-config", "--json", "--sort=path", "--hidden", "--glob=!.git", "-wF", name, ".")
	cmd.Dir = root
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return nil, fmt.Errorf("rg: %w", err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		var message struct {
			Type string
			Data struct {
				Path, Lines struct{ Text string }
				Number      int `json:"line_number"`
				Offset      int `json:"absolute_offset"`
				Submatches  []struct{ Start int }
			}
		}
		if err := decoder.Decode(&message); errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil {
			return nil, err
		}
		if message.Type != "match" {
			continue
		}
		at := place{path.Clean(message.Data.Path.Text), message.Data.Number}
		found := line{place: at, text: message.Data.Lines.Text}
		for _, match := range message.Data.Submatches {
			found.offsets = append(found.offsets, message.Data.Offset+match.Start)
		}
		lines = append(lines, found)
	}
}
