package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const description = "A git-aware code index for coding agents: symbols, callers and changes, always current."

type object = map[string]any

func (r release) writeBundles(programs []string, extras string) error {
	var packages []object
	for _, program := range programs {
		name, content, err := r.bundle(program, extras)
		if err == nil {
			err = os.WriteFile(filepath.Join(r.out, name), content, 0o644)
		}
		if err != nil {
			return err
		}
		packages = append(packages, object{
			"registryType": "mcpb", "transport": object{"type": "stdio"},
			"identifier": fmt.Sprintf("https://github.com/%s/releases/download/v%s/%s", r.repository, r.version, name),
			"fileSha256": fmt.Sprintf("%x", sha256.Sum256(content)),
		})
	}
	return os.WriteFile(filepath.Join(r.out, "server.json"), toJSON(object{
		"$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		"name":    "io.github." + r.repository, "description": description, "version": r.version,
		"repository": object{"url": "https://github.com/" + r.repository, "source": "github"},
		"packages":   packages,
	}), 0o644)
}

// bundle packs one program. A manifest cannot choose between processors, so each has a bundle of its own.
func (r release) bundle(program, extras string) (name string, content []byte, err error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", nil, err
	}
	built := map[string]string{}
	for _, setting := range info.Settings {
		built[setting.Key] = setting.Value
	}
	entry := "server/codetree"
	if built["GOOS"] == "windows" {
		entry += ".exe"
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := add(archive, "manifest.json", 0o644, r.manifest(entry, built["GOOS"])); err != nil {
		return "", nil, err
	}
	for _, file := range []struct {
		name, source string
		mode         fs.FileMode
	}{
		{entry, program, 0o755},
		{"LICENSE", filepath.Join(extras, "LICENSE"), 0o644},
		{"THIRD_PARTY_NOTICES.txt", filepath.Join(extras, "THIRD_PARTY_NOTICES.txt"), 0o644},
	} {
		content, err := os.ReadFile(file.source)
		if err == nil {
			err = add(archive, file.name, file.mode, content)
		}
		if err != nil {
			return "", nil, err
		}
	}
	err = archive.Close()
	return fmt.Sprintf("codetree_%s_%s_%s.mcpb", r.version, built["GOOS"], built["GOARCH"]), packed.Bytes(), err
}

// manifest asks the user for the project, since a desktop app has no working folder to go by.
func (r release) manifest(entry, system string) []byte {
	return toJSON(object{
		"manifest_version": "0.3", "name": "codetree", "version": r.version, "description": description,
		"author": object{"name": "The codetree authors"}, "license": "MIT AND MPL-2.0", "tools_generated": true,
		"compatibility": object{"platforms": []string{strings.Replace(system, "windows", "win32", 1)}},
		"server": object{"type": "binary", "entry_point": entry, "mcp_config": object{
			"command": "${__dirname}/" + entry, "args": []string{"serve", "-C", "${user_config.project}"},
		}},
		"user_config": object{"project": object{
			"type": "directory", "title": "Project", "description": "The folder to index.", "required": true,
		}},
	})
}

func add(archive *zip.Writer, name string, mode fs.FileMode, content []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	header.SetMode(mode)
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

func toJSON(value object) []byte {
	encoded, _ := json.MarshalIndent(value, "", "  ") // Strings, lists and maps always encode.
	return append(encoded, '\n')
}
