package oracle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type cargoPackage struct {
	Name         string
	Features     map[string][]string
	Dependencies []struct{ Name, Rename string }
	Targets      []struct {
		Name, Edition string
		Kind          []string
		Source        string `json:"src_path"`
	}
}

// crate and dependency are parts of rust-analyzer's rust-project.json.
type crate struct {
	Name         string       `json:"display_name"`
	Root         string       `json:"root_module"`
	Edition      string       `json:"edition"`
	Cfg          []string     `json:"cfg"`
	Dependencies []dependency `json:"deps"`
}

type dependency struct {
	Crate int    `json:"crate"`
	Name  string `json:"name"`
}

// describeCrates writes a rust-project.json of the workspace's own crates, with their default features and tests.
// Given Cargo.toml itself, rust-analyzer would download the dependencies and run the build scripts.
func describeCrates(j *job, path string) error {
	output, err := j.command("cargo", "metadata", "--no-deps", "--offline", "--format-version=1").Output()
	if err != nil {
		return fmt.Errorf("cargo metadata: %w", err)
	}
	var metadata struct{ Packages []cargoPackage }
	if err := json.Unmarshal(output, &metadata); err != nil {
		return err
	}
	sysroot, err := j.command("rustc", "--print", "sysroot").Output()
	if err != nil {
		return fmt.Errorf("rustc: %w", err)
	}
	root := strings.TrimSpace(string(sysroot))
	library := cmp.Or(os.Getenv("RUST_SRC_PATH"), filepath.Join(root, "lib/rustlib/src/rust/library"))
	if _, err := os.Stat(filepath.Join(library, "core")); err != nil {
		return fmt.Errorf("set RUST_SRC_PATH to the standard library's source: %w", err)
	}
	data, err := json.Marshal(map[string]any{
		"sysroot": root, "sysroot_src": library, "crates": cratesOf(metadata.Packages),
		"sysroot_project": map[string]any{"crates": standardCrates(library)},
	})
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// standardCrates spares rust-analyzer from resolving the standard library's own dependencies.
func standardCrates(library string) (crates []crate) {
	earlier := []dependency{}
	for i, name := range []string{"core", "alloc", "std"} {
		crates = append(crates, crate{name, filepath.Join(library, name, "src/lib.rs"), "2024", []string{}, earlier})
		earlier = append(slices.Clone(earlier), dependency{i, name})
	}
	return crates
}

func cratesOf(packages []cargoPackage) []crate {
	var crates []crate
	var owners []cargoPackage
	libraries := map[string]dependency{}
	for _, pkg := range packages {
		cfg := []string{"test", "debug_assertions"}
		for _, feature := range withImplied(pkg, "default", nil) {
			cfg = append(cfg, fmt.Sprintf("feature=%q", feature))
		}
		for _, target := range pkg.Targets {
			name := strings.ReplaceAll(target.Name, "-", "_")
			if slices.Contains(target.Kind, "lib") || slices.Contains(target.Kind, "rlib") {
				libraries[pkg.Name] = dependency{len(crates), name}
			}
			crates = append(crates, crate{name, target.Source, target.Edition, cfg, []dependency{}})
			owners = append(owners, pkg)
		}
	}
	for i, pkg := range owners {
		if own, ok := libraries[pkg.Name]; ok && own.Crate != i {
			crates[i].Dependencies = append(crates[i].Dependencies, own)
		}
		for _, wanted := range pkg.Dependencies {
			library, ok := libraries[wanted.Name]
			if wanted.Rename != "" {
				library.Name = strings.ReplaceAll(wanted.Rename, "-", "_")
			}
			if ok && !slices.Contains(crates[i].Dependencies, library) {
				crates[i].Dependencies = append(crates[i].Dependencies, library)
			}
		}
	}
	return crates
}

// withImplied adds a feature, and those that it turns on, to a list.
func withImplied(pkg cargoPackage, feature string, list []string) []string {
	implied, exists := pkg.Features[feature]
	if !exists || slices.Contains(list, feature) {
		return list
	}
	list = append(list, feature)
	for _, next := range implied {
		list = withImplied(pkg, next, list)
	}
	return list
}
