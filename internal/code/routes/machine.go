package routes

import (
	"maps"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/sketch"
)

// These bound the work on code that calls itself, or whose calls multiply.
const (
	maxSteps = 10_000_000
	maxDepth = 200
)

// Result is the routes of one family of languages, in no order.
type Result struct {
	Routes []Route
	// IsCut is set if a limit on work was reached, so that some may be missing.
	IsCut bool
}

// Find gives the routes of a project.
//
// Files that use a framework are run from the top, and then each function that calls one of its verbs. A function
// that turns out to have a caller must not also count by itself, without its arguments. So if there is any such,
// everything is run a second time, in which those wait for their callers.
func Find(project Project, frameworks []*Framework) (Result, error) {
	using := usersOf(project, frameworks)
	if len(using) == 0 {
		return Result{}, project.Err()
	}
	first := newMachine(project, using, map[*sketch.Node]Symbol{}, nil)
	first.runAll()
	last := first
	if len(first.mounters) > 0 || slices.ContainsFunc(first.alone, first.hasCaller) {
		last = newMachine(project, using, first.meanings, first)
		last.runAll()
	}
	found := last.routes()
	return Result{found, last.isCut}, project.Err()
}

// usersOf gives the frameworks that each file uses.
func usersOf(project Project, frameworks []*Framework) map[string][]*Framework {
	using := map[string][]*Framework{}
	for _, framework := range frameworks {
		var paths []string
		for clue := range strings.FieldsSeq(framework.Clues) {
			paths = append(paths, project.WantedMentioning(clue)...)
		}
		slices.Sort(paths)
		paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
			return !imports(project, path, framework.Imports)
		})
		if framework.Files != nil {
			for _, path := range project.Paths(framework.Files) {
				if framework.ByPath || project.Wanted(path) {
					paths = append(paths, path)
				}
			}
		}
		for _, path := range paths {
			if !slices.Contains(using[path], framework) {
				using[path] = append(using[path], framework)
			}
		}
	}
	return using
}

func imports(project Project, path, modules string) bool {
	for module := range strings.FieldsSeq(modules) {
		isIt := func(i facts.Import) bool {
			rest, ok := strings.CutPrefix(i.Module, module)
			return ok && (rest == "" || strings.ContainsAny(rest[:1], `./:\`))
		}
		if slices.ContainsFunc(project.Outline(path).Imports, isIt) {
			return true
		}
	}
	return modules == ""
}

// machine is one run over a project.
type machine struct {
	project Project
	using   map[string][]*Framework
	// verbs are the names of the calls that any framework in use answers.
	verbs    map[string]bool
	meanings map[*sketch.Node]Symbol
	// mounters names the functions that mount an argument. Each call of one is made, whatever it is given.
	mounters map[string]bool
	// earlier is the first run, during the second.
	earlier *machine

	files       map[string]*File
	waiting     []func()
	spreading   map[Symbol]bool
	spreadOrder []Symbol
	shared      map[string]*Router
	endpoints   []endpoint
	// unfollowed are the routers on which something was mounted that may be another router.
	unfollowed []*Router

	// root is the function that is being run by itself, or nil at the top of a file. alone lists all such.
	root  *sketch.Node
	alone []*sketch.Node
	// callers gives, for each function that was called, the root under which it was.
	callers map[*sketch.Node]*sketch.Node
	owners  map[*sketch.Node]string

	steps, depth, branch int
	isCut                bool
}

func newMachine(
	project Project, using map[string][]*Framework, meanings map[*sketch.Node]Symbol, earlier *machine,
) *machine {
	m := &machine{
		project: project, using: using, verbs: map[string]bool{}, meanings: meanings, earlier: earlier,
		files: map[string]*File{}, spreading: map[Symbol]bool{}, shared: map[string]*Router{},
		callers: map[*sketch.Node]*sketch.Node{}, owners: map[*sketch.Node]string{},
	}
	m.mounters = map[string]bool{}
	if earlier != nil {
		m.mounters = earlier.mounters
		for _, s := range earlier.spreadOrder {
			m.spread(s)
		}
	}
	seen := map[*Framework]bool{}
	for _, frameworks := range using {
		for _, framework := range frameworks {
			if seen[framework] {
				continue
			}
			seen[framework] = true
			for verb := range strings.FieldsSeq(framework.Verbs + " " + framework.Makers) {
				m.verbs[verb] = true
			}
		}
	}
	return m
}

func (m *machine) runAll() {
	for _, path := range slices.Sorted(maps.Keys(m.using)) {
		for _, framework := range m.using[path] {
			f := &File{Path: path, m: m}
			if !framework.ByPath {
				f = m.run(path)
			}
			if framework.Read != nil {
				m.later(func() { framework.Read(f) })
			}
		}
	}
	m.drain()
	if m.earlier == nil {
		return
	}
	// Functions that only call one another have waited in vain.
	earlier := m.earlier
	m.earlier = nil
	for _, n := range earlier.alone {
		if _, wasCalled := m.callers[n]; !wasCalled {
			m.runAlone(m.run(earlier.owners[n]).function(n))
		}
	}
	m.drain()
}

func (m *machine) later(task func()) { m.waiting = append(m.waiting, task) }

func (m *machine) drain() {
	for len(m.waiting) > 0 && m.project.Err() == nil {
		task := m.waiting[0]
		m.waiting = m.waiting[1:]
		task()
	}
}

func (m *machine) step() bool {
	const stepsBetweenChecks = 1 << 14
	m.steps++
	if m.steps%stepsBetweenChecks == 0 && m.project.Err() != nil {
		m.steps = maxSteps + 1
	}
	m.isCut = m.isCut || m.steps > maxSteps
	return m.steps <= maxSteps
}

func (m *machine) enter() bool {
	if !m.step() || m.depth >= maxDepth {
		m.isCut = true
		return false
	}
	m.depth++
	return true
}

func (m *machine) leave() { m.depth-- }

func (m *machine) hasCaller(function *sketch.Node) bool {
	_, found := m.callers[function]
	return found
}

// runAlone runs a function that nothing has called, without arguments.
func (m *machine) runAlone(function *Value) {
	if function == nil || function.hasRun || m.earlier != nil && m.earlier.hasCaller(function.Node) {
		return
	}
	outer := m.root
	m.root, m.alone = function.Node, append(m.alone, function.Node)
	m.owners[function.Node] = function.File.Path
	if m.invoke(function, nil).nearbyRouter() != nil {
		m.spread(function.Symbol())
	}
	m.root = outer
}

// runAround runs the functions that have a line, or the ones that are known to call those.
func (m *machine) runAround(f *File, line int) {
	// Running one defines those that are inside it.
	for i := 0; i < len(f.functionsAt(line)); i++ {
		function := f.functionsAt(line)[i]
		if function.hasRun {
			continue
		}
		if m.earlier != nil && m.earlier.callers[function.Node] != nil {
			caller := m.earlier.callers[function.Node]
			function = m.run(m.earlier.owners[caller]).function(caller)
		}
		m.runAlone(function)
	}
}

// spread has the code run that uses something which holds, takes or gives a router.
func (m *machine) spread(s Symbol) {
	if !s.Exists() || m.spreading[s] {
		return
	}
	m.spreading[s], m.spreadOrder = true, append(m.spreadOrder, s)
	m.later(func() {
		for _, place := range m.project.Users(s) {
			if m.project.Wanted(place.Path) {
				m.runAround(m.run(place.Path), place.Line)
			}
		}
	})
}
