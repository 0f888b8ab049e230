package javascript

import (
	"path"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

// sourceExtensions are tried in this order for an import that has none. Components come last.
var sourceExtensions = []string{
	".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".svelte", ".vue",
}

// outputExtensions may stand in an import for any of the sourceExtensions.
const outputExtensions infer.Words = ".ts .tsx .js .jsx .mts .mjs .cts .cjs"

// frameworkAliases are prefixes that frameworks define in generated or executable configuration.
var frameworkAliases = []struct{ prefix, folder string }{{"$lib/", "src/lib"}, {"@/", "src"}, {"~/", "src"}}

// builtInModules come with Node, Bun or a framework, and runtimeSchemes start the specifiers of others like them.
const (
	builtInModules infer.Words = `assert async_hooks buffer bun child_process cluster console constants crypto dgram
		diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process
		punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi
		worker_threads zlib $app $env $service-worker`
	runtimeSchemes infer.Words = "node bun npm jsr http https cloudflare"
)

func (r *rules) FindModule(from *infer.File, specifier string) *infer.Value {
	specifier, _, _ = strings.Cut(specifier, "?")
	if from.IsMounted() {
		return r.fromInstalled(from, specifier)
	}
	if strings.HasPrefix(specifier, ".") {
		target := path.Join(from.Dir, specifier)
		if strings.HasSuffix(specifier, "/") || strings.HasSuffix(specifier, ".") {
			return r.folderAt(target).Or(infer.Lost)
		}
		return r.sourceAt(target).Or(infer.Lost)
	}
	if found := r.byConfiguredPath(from, specifier); found != nil {
		return found
	}
	if strings.HasPrefix(specifier, "#") {
		return r.byImportsMap(from, specifier)
	}
	for _, alias := range frameworkAliases {
		rest, ok := strings.CutPrefix(specifier+"/", alias.prefix)
		if !ok {
			continue
		}
		for _, dir := range infer.Outward(from.Dir) {
			if found := r.moduleAt(path.Join(dir, alias.folder, rest)); found != nil {
				return found
			}
		}
		return infer.Lost
	}
	if found := r.inWorkspace(specifier); found != nil {
		return found
	}
	return r.installed(from, specifier)
}

func (r *rules) byConfiguredPath(from *infer.File, specifier string) *infer.Value {
	for _, dir := range infer.Outward(from.Dir) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			for _, target := range r.configAt(path.Join(dir, name)).targets(specifier) {
				if found := r.sourceAt(target); found != nil {
					return found
				}
			}
		}
	}
	return nil
}

// sourceAt is moduleAt for a path that may also be a package's folder, or lie in the output of its build.
func (r *rules) sourceAt(target string) *infer.Value {
	if found := r.moduleAt(target); found != nil {
		return found
	}
	return r.folderAt(target)
}

func (r *rules) folderAt(dir string) *infer.Value {
	if pkg := r.packageAt(dir); pkg != nil {
		// A path leads past "exports", which is for those who name the package.
		byPath := *pkg
		byPath.Exports = nil
		if found := r.inPackage(&byPath, ".").Or(r.inPackage(pkg, ".")); found != nil {
			return found
		}
	}
	if found := r.indexOf(dir); found != nil {
		return found
	}
	return r.builtFrom(dir)
}

// moduleAt finds the source file for a path that may lack its extension, have that of the output, or be a folder.
func (r *rules) moduleAt(target string) *infer.Value {
	stem := target
	if extension := path.Ext(target); outputExtensions.Has(extension) {
		stem = strings.TrimSuffix(strings.TrimSuffix(target, extension), ".d")
	}
	if found := r.Modules.FirstFile(target); found != nil {
		return found
	}
	if found := r.withExtension(stem); found != nil {
		return found
	}
	return r.indexOf(target)
}

func (r *rules) indexOf(dir string) *infer.Value { return r.withExtension(path.Join(dir, "index")) }

func (r *rules) withExtension(stem string) *infer.Value {
	for _, extension := range sourceExtensions {
		if found := r.Modules.FirstFile(stem + extension); found != nil {
			return found
		}
	}
	return nil
}

func (r *rules) IsLibrary(from *infer.File, specifier string) bool {
	name := manifest.NPMPackage(specifier)
	scheme, _, hasScheme := strings.Cut(specifier, ":")
	return builtInModules.Has(name) || hasScheme && runtimeSchemes.Has(scheme) || r.Modules.Declares(from, name)
}

func (r *rules) Manifest(p string) func([]byte) []string {
	if manifest.IsNPM(path.Base(p)) {
		return manifest.NPMDependencies
	}
	return nil
}

// ImportKeys adds the keys of the packages and path aliases that may stand for a file as a whole.
func (r *rules) ImportKeys(f *infer.File) []string {
	keys, folders := infer.ModuleKeysOf(f), infer.Outward(f.Dir)
	for _, dir := range folders {
		for pattern := range r.configAt(path.Join(dir, "tsconfig.json")).paths {
			if path.Base(pattern) != "*" {
				keys = append(keys, facts.ModuleKeys(pattern)...)
			}
		}
	}
	for _, dir := range folders {
		keys = append(keys, r.packageKeys(r.packageAt(dir), f)...)
	}
	return keys
}
