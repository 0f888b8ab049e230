package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"codetree/bench/internal/corpus"
	"codetree/bench/internal/mcpclient"
	"codetree/bench/internal/stats"
)

const (
	lookupCount   = 60
	questionCount = 15
)

type symbol struct {
	ID, Name, Kind, Language, Path string
}

// A workload is what both servers are asked about one repository.
type workload struct {
	symbols   []symbol
	questions []string
	// byID has symbols read by id rather than by name, which only codetree understands.
	byID bool
}

// A toolCall is a tool's name and its arguments.
type toolCall struct {
	tool string
	args map[string]any
}

// A protocol says how one server is started, and asked each kind of question.
type protocol struct {
	serve                          []string
	search, read, callers, explore func(string) toolCall
}

func calling(tool, key string) func(string) toolCall {
	return func(value string) toolCall { return toolCall{tool, map[string]any{key: value}} }
}

var codetreeProtocol = protocol{
	serve:  []string{"serve"},
	search: calling("codetree_search", "query"),
	read:   calling("codetree_read", "symbol_id"),
	callers: func(name string) toolCall {
		return toolCall{"codetree_find_refs", map[string]any{"symbol": name, "relation": "callers"}}
	},
	explore: calling("codetree_explore", "query"),
}

var codegraphProtocol = protocol{
	serve:  []string{"serve", "--mcp"},
	search: calling("codegraph_search", "query"),
	read: func(name string) toolCall {
		return toolCall{"codegraph_node", map[string]any{"symbol": name, "includeCode": true}}
	},
	callers: calling("codegraph_callers", "symbol"),
	explore: calling("codegraph_explore", "query"),
}

func (t *tool) allSymbols(dir string) ([]symbol, error) {
	var listed struct{ Results []symbol }
	_, err := t.runJSON(dir, &listed, "search", "--limit", "0")
	return listed.Results, err
}

// sampleFunctions picks functions in a language, spread over the tree. Their names are unique,
// so that a bare name means the same to every tool.
func sampleFunctions(all []symbol, languages string, n int) []symbol {
	definitions := map[string]int{}
	for _, s := range all {
		definitions[s.Name]++
	}
	suitable := slices.DeleteFunc(slices.Clone(all), func(s symbol) bool {
		return definitions[s.Name] > 1 || s.Kind != "function" && s.Kind != "method" ||
			!slices.Contains(strings.Split(languages, ","), s.Language) || !plainName.MatchString(s.Name)
	})
	slices.SortFunc(suitable, func(a, b symbol) int { return strings.Compare(a.ID, b.ID) })
	return stats.Spread(suitable, n)
}

var plainName = regexp.MustCompile(`^\w{3,}$`)

// chooseWorkload takes the questions from commit subjects: real sentences about the code that nobody picked.
func (b *bench) chooseWorkload(dir, languages string) (workload, error) {
	all, err := b.ours.allSymbols(dir)
	if err != nil {
		return workload{}, err
	}
	log, err := corpus.Git(dir, "log", "--no-merges", "--max-count=300", "--format=%s")
	if err != nil {
		return workload{}, err
	}
	subjects := slices.DeleteFunc(strings.Split(log, "\n"), func(s string) bool { return len(strings.Fields(s)) < 5 })
	w := workload{
		symbols:   sampleFunctions(all, languages, lookupCount),
		questions: stats.Spread(subjects, questionCount),
	}
	if len(w.symbols) == 0 {
		return w, fmt.Errorf("%s has no %s function to look up", dir, languages)
	}
	return w, nil
}

// A server is a running MCP server. Its first failure sticks, and stop returns it.
type server struct {
	*mcpclient.Client
	name string
	err  error
}

func (t *tool) serve(dir string, p protocol) *server {
	client, err := mcpclient.Start(t.command(dir, p.serve...))
	return &server{client, t.name, err}
}

func (s *server) ask(c toolCall) mcpclient.Reply {
	if s.err != nil {
		return mcpclient.Reply{}
	}
	reply, err := s.Call(c.tool, c.args)
	s.err = err
	if reply.IsError {
		s.err = fmt.Errorf("%s %v: %.300s", c.tool, c.args, reply.Text)
	}
	return reply
}

// expect asks, and fails unless the reply holds a text.
func (s *server) expect(c toolCall, text string) mcpclient.Reply {
	reply := s.ask(c)
	if s.err == nil && !strings.Contains(reply.Text, text) {
		s.err = fmt.Errorf("%s %v: the reply lacks %q: %.300s", c.tool, c.args, text, reply.Text)
	}
	return reply
}

func (s *server) stop() error {
	if s.Client != nil {
		s.Close()
	}
	endDaemons()
	if s.err != nil {
		return fmt.Errorf("%s: %w", s.name, s.err)
	}
	return nil
}

// served holds the medians of one server's session.
type served struct {
	firstAnswer, search, read, callers, explore time.Duration
	memory, mapped                              byteSize
	// found counts the sampled symbols that the server knew. The rest stay out of its medians.
	found int
}

// session asks each question once, so that no cache of answers can help.
func (t *tool) session(dir string, p protocol, w workload) (served, error) {
	var result served
	var err error
	result.firstAnswer, err = t.firstAnswer(dir, p, w.symbols[0].Name)
	if err != nil {
		return result, err
	}
	var searches, reads, callers, explores []time.Duration
	s := t.serve(dir, p)
	for _, sym := range w.symbols {
		reference := sym.Name
		if w.byID {
			reference = sym.ID
		}
		if reply := s.ask(p.search(sym.Name)); strings.Contains(reply.Text, sym.Path) {
			searches = append(searches, reply.Elapsed)
			reads = append(reads, s.expect(p.read(reference), sym.Name).Elapsed)
			callers = append(callers, s.ask(p.callers(reference)).Elapsed)
		}
	}
	for _, question := range w.questions {
		explores = append(explores, s.ask(p.explore(question)).Elapsed)
	}
	result.search, result.read, result.callers = stats.Median(searches), stats.Median(reads), stats.Median(callers)
	result.explore, result.found = stats.Median(explores), len(searches)
	result.memory, result.mapped = liveMemory()
	return result, s.stop()
}

// firstAnswer times process start, the handshake and one search, with no daemon left from before.
func (t *tool) firstAnswer(dir string, p protocol, name string) (time.Duration, error) {
	start := time.Now()
	s := t.serve(dir, p)
	s.expect(p.search(name), name)
	return time.Since(start), s.stop()
}
