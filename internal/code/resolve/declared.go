package resolve

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/modfile"
)

// An import that leads to no file is a library's only if the language ships that library or a manifest
// declares it. Any other may be the project's own code, by a way that is not known here.

// isLibrary reports whether a module that was not found in the project is known to lie outside it.
func (r *worker) isLibrary(from *file, module string) bool {
	top, _, _ := strings.Cut(module, "/")
	switch from.rules.family {
	case familyGo:
		return goStandard[top] || slices.ContainsFunc(outward(module), func(p string) bool { return r.declared(from)[p] })
	case familyJS:
		return nodeStandard[top] || jsScheme.MatchString(module) || r.declared(from)[npmPackageOf(module)]
	case familyPython:
		top, _, _ = strings.Cut(module, ".")
		return pythonStandard[top] || r.declared(from)[strings.ToLower(top)]
	case familyRust:
		return rustStandard[module] || r.declared(from)[module]
	case familyZig:
		return module == "std" || module == "builtin" || r.declared(from)[module]
	case familySolidity:
		return r.declared(from)[top] || r.declared(from)[npmPackageOf(module)]
	case familyJVM, familyCSharp, familyPHP:
		return r.isLibraryNamespace(from, module)
	}
	return true // Its names are global, so they are found without their imports.
}

var (
	goStandard = setOf(`C
	archive arena bufio builtin bytes cmp compress container context crypto database debug embed encoding errors
	expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime
	simd slices sort strconv strings structs sync syscall testdata testing text time unicode unique unsafe weak`)
	nodeStandard = setOf(`assert async_hooks buffer bun child_process cluster console constants crypto dgram
	diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process punycode
	querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads
	zlib $app $env $service-worker`)
	pythonStandard = setOf(`
	__future__ __main__ _thread _typeshed abc aifc annotationlib antigravity argparse array ast asynchat asyncio
	asyncore atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code
	codecs codeop collections colorsys compileall compression concurrent configparser contextlib contextvars copy
	copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings
	ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath
	getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib
	inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math
	mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode
	operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix
	posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re
	readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd
	smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string
	stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios
	textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle
	turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg
	winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`)
	rustStandard = setOf(`std core alloc proc_macro test bool char str f32 f64 i8 i16 i32 i64 i128 isize
	u8 u16 u32 u64 u128 usize`)
	standardNamespaces = map[family]map[string]bool{
		familyJVM:    setOf("java javax jdk sun com.sun org.w3c org.xml org.ietf kotlin android dalvik"),
		familyCSharp: setOf("system microsoft windows"),
		familyPHP:    setOf("random dom ffi pdo bcmath uri"),
	}
	jsScheme = regexp.MustCompile(`^(node|bun|npm|jsr|https?|cloudflare):`)
)

func npmPackageOf(specifier string) string {
	parts := strings.SplitN(specifier, "/", 3)
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

// domainEndings start a Java package without saying whose it is.
var domainEndings = setOf("com org net io dev de edu me co")

// isLibraryNamespace goes by the publisher, since a package's name need not be that of its namespaces.
func (r *worker) isLibraryNamespace(from *file, dotted string) bool {
	parts := strings.SplitN(strings.ToLower(dotted), ".", 3)
	standard := standardNamespaces[from.rules.family]
	if len(parts) == 1 || standard[parts[0]] || standard[parts[0]+"."+parts[1]] {
		return true
	}
	publisher := parts[0]
	if domainEndings[publisher] {
		publisher = parts[1]
	}
	return r.declared(from)[publisher]
}

// isUnfollowed reports whether a dotted name that leads nowhere may mean a definition in the project.
func (r *worker) isUnfollowed(v *value) bool {
	if v.kind != kindNamespace || standardNamespaces[v.symbol.file.rules.family] == nil {
		return false
	}
	return len(r.filesDefining(lastName(v.name))) > 0 && !r.isLibrary(v.symbol.file, v.name)
}

// isUnfollowedPackage reports whether a name may come from a package that is imported as a whole, and that
// is neither the project's nor a library's.
func (r *worker) isUnfollowedPackage(source *value, name string) bool {
	if source.kind != kindNamespace || !source.symbol.file.is(familyJVM) {
		return false
	}
	member := &value{kind: kindNamespace, symbol: source.symbol, name: joinNames(source.name, name)}
	return r.isUnfollowed(member) && !r.jvmPackages()[source.name]
}

// jvmPackages gives the packages that the project's folders are named after.
func (r *worker) jvmPackages() map[string]bool {
	if r.project.jvmPackages == nil {
		r.project.jvmPackages = map[string]bool{}
		for p := range r.source.Under("") {
			if strings.HasSuffix(p, ".java") || strings.HasSuffix(p, ".kt") {
				dotted := strings.ReplaceAll(path.Dir(p), "/", ".")
				for more := true; more && !r.project.jvmPackages[dotted]; _, dotted, more = strings.Cut(dotted, ".") {
					r.project.jvmPackages[dotted] = true
				}
			}
		}
	}
	return r.project.jvmPackages
}

// declared gives the libraries that the project's manifests name, as imports spell them.
func (r *worker) declared(from *file) map[string]bool {
	libraries := r.project.declared[from.rules.family]
	if libraries == nil {
		libraries = map[string]bool{}
		for p := range r.source.Under("") {
			if read := manifestReader(from.rules.family, p); read != nil {
				for _, name := range read(r.text(p)) {
					libraries[name] = true
				}
			}
		}
		r.project.declared[from.rules.family] = libraries
	}
	return libraries
}

// manifestReader gives nil for a file that is no manifest. A malformed manifest declares nothing.
func manifestReader(of family, p string) func(text []byte) []string {
	name := p[strings.LastIndexByte(p, '/')+1:]
	hasSuffix := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	switch {
	case of == familyGo && name == "go.mod":
		return goRequirements
	case (of == familyJS || of == familySolidity) && (name == "package.json" || name == "deno.json" || name == "deno.jsonc"):
		return npmDependencies
	case of == familySolidity && name == ".gitmodules":
		return matching(`(?m)^\s*path\s*=.*?([\w.-]+)\s*$`)
	case of == familySolidity && (name == "remappings.txt" || name == "foundry.toml"):
		return matching(`([@\w.-]+)[\w./-]*=(?:lib|node_modules|dependencies)/`)
	case of == familyRust && name == "Cargo.toml":
		return cargoDependencies
	case of == familyZig && name == "build.zig.zon":
		return matching(`\.(?:@")?([\w-]+)"?\s*=\s*\.\{[^{}]*\.url\b`)
	case of == familyPython && (name == "pyproject.toml" || name == "Pipfile"):
		return pyprojectDependencies
	case of == familyPython && name == "setup.py":
		return setupRequirements
	case of == familyPython && (name == "setup.cfg" || name == "environment.yml"):
		return func(text []byte) []string { return pythonImportNames(matching(`(?m)^[ \t]+(?:- )?([\w.-]+)`)(text)) }
	case of == familyPython && hasSuffix(".txt", ".in") && strings.Contains(p, "requirements"):
		return func(text []byte) []string { return pythonImportNames(strings.Split(string(text), "\n")) }
	case of == familyJVM && name == "pom.xml":
		return wordsMatching(`(?s)<dependency>.*?<groupId>([^<]+)`)
	case of == familyJVM && hasSuffix(".gradle", ".gradle.kts", ".versions.toml"):
		return wordsMatching(`["']([\w.-]+:[\w.-]+)[:"']|[,{( ]\s*group\s*[:=]\s*["']([\w.-]+)["']\s*,`)
	case of == familyCSharp && hasSuffix(".csproj", ".props", "packages.config"):
		return wordsMatching(`<(?:PackageReference|PackageVersion|Reference|package)\s+(?:Include|id)="(\w+)`)
	case of == familyPHP && name == "composer.json":
		return composerDependencies
	}
	return nil
}

// matching reads what the groups of a pattern match.
func matching(pattern string) func([]byte) []string {
	return func(text []byte) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
			found = append(found, strings.Join(match[1:], ""))
		}
		return found
	}
}

func wordsMatching(pattern string) func([]byte) []string {
	return func(text []byte) []string { return lowerWords(matching(pattern)(text)) }
}

func lowerWords(names []string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.Join(names, " ")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// goRequirements leaves out the modules that are replaced by a folder, which may be in the project.
func goRequirements(text []byte) (required []string) {
	manifest, err := modfile.Parse("go.mod", text, func(_, version string) (string, error) { return version, nil })
	if err != nil {
		return nil
	}
	for _, require := range manifest.Require {
		isFolder := func(r *modfile.Replace) bool { return r.Old.Path == require.Mod.Path && r.New.Version == "" }
		if !slices.ContainsFunc(manifest.Replace, isFolder) {
			required = append(required, require.Mod.Path)
		}
	}
	return required
}

var localVersion = regexp.MustCompile(`^(workspace:|file:|link:|portal:|\.)`)

func npmDependencies(text []byte) (names []string) {
	var manifest struct{ Dependencies, DevDependencies, PeerDependencies, OptionalDependencies, Imports map[string]any }
	decodeJSON(text, &manifest)
	for _, group := range []map[string]any{
		manifest.Dependencies, manifest.DevDependencies, manifest.PeerDependencies, manifest.OptionalDependencies,
		manifest.Imports,
	} {
		for name, version := range group {
			if !slices.ContainsFunc(jsonStrings(version), localVersion.MatchString) {
				names = append(names, strings.TrimSuffix(name, "/"), strings.TrimPrefix(name, "@types/"))
			}
		}
	}
	return names
}

func composerDependencies(text []byte) []string {
	var manifest struct {
		Require    map[string]any
		RequireDev map[string]any `json:"require-dev"`
	}
	decodeJSON(text, &manifest)
	names := slices.AppendSeq(slices.Collect(maps.Keys(manifest.Require)), maps.Keys(manifest.RequireDev))
	if slices.Contains(names, "laravel/framework") {
		names = append(names, "illuminate")
	}
	return lowerWords(names)
}

// dependenciesIn gives the entries of every table or list in a TOML file whose key isGroup accepts.
// It leaves out those that point to a folder, or to the workspace, which declares them itself.
func dependenciesIn(text []byte, isGroup func(key string) bool) (names []string) {
	var visit func(v any, inGroup bool)
	visit = func(v any, inGroup bool) {
		table, _ := v.(map[string]any)
		for key, entry := range table {
			_, isList := entry.([]any)
			details, _ := entry.(map[string]any)
			switch {
			case isList && (inGroup || isGroup(key)):
				names = append(names, jsonStrings(entry)...)
			case !inGroup:
				visit(entry, isGroup(key))
			case details["path"] == nil && details["workspace"] == nil:
				names = append(names, key)
			}
		}
	}
	var manifest map[string]any
	_ = toml.Unmarshal(text, &manifest)
	visit(manifest, false)
	return names
}

func cargoDependencies(text []byte) []string {
	names := dependenciesIn(text, func(key string) bool { return strings.HasSuffix(key, "dependencies") })
	return strings.Fields(strings.ReplaceAll(strings.Join(names, " "), "-", "_"))
}

func pyprojectDependencies(text []byte) []string {
	var manifest struct{ Project struct{ Name string } }
	_ = toml.Unmarshal(text, &manifest)
	// One extra may require another, by the project's own name.
	isOwn := func(requirement string) bool { return strings.HasPrefix(requirement, manifest.Project.Name+"[") }
	return pythonImportNames(slices.DeleteFunc(dependenciesIn(text, func(key string) bool {
		return strings.HasSuffix(key, "dependencies") || key == "dependency-groups" || key == "dev-packages" || key == "packages"
	}), isOwn))
}

func setupRequirements(text []byte) []string {
	lists := matching(`(?is)(?:require|depend|deps)\w*\s*=\s*(?:\[(.*?)\]\s*[,)\n]|\{(.*?)\})`)(text)
	return pythonImportNames(matching(`["']([\w.-]+)[^"']*["']`)([]byte(strings.Join(lists, "\n"))))
}

var (
	distributionName = regexp.MustCompile(`^\s*(\w[\w.-]*)`)
	// importNames are the well-known distributions whose names say nothing of their modules.
	importNames = map[string]string{
		"pillow": "pil", "beautifulsoup4": "bs4", "scikit_learn": "sklearn", "scikit_image": "skimage", "attrs": "attr",
		"opencv_python": "cv2", "protobuf": "google", "grpcio": "grpc", "djangorestframework": "rest_framework",
	}
)

// pythonImportNames guesses the top-level modules of requirements such as "PyYAML>=6" or "google-cloud-storage".
func pythonImportNames(requirements []string) (names []string) {
	for _, requirement := range requirements {
		if match := distributionName.FindStringSubmatch(requirement); match != nil {
			name := strings.Join(lowerWords(match[1:]), "_")
			first, _, _ := strings.Cut(name, "_")
			bare := strings.TrimPrefix(strings.TrimPrefix(name, "python_"), "py")
			names = append(names, name, first, bare, importNames[name])
		}
	}
	return names
}
