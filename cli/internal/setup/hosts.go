// Package setup wires codetree into agent hosts and git, and takes it out again.
package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Host is a program that runs coding agents.
type Host struct {
	Name, Title string
	// signs are files and folders that show that a project is used with this host.
	signs []string
	parts []part
	// next is what the user must still do.
	next string
}

const (
	standardEntry = `{"command": "codetree", "args": ["serve"]}`
	// Editors do not all start a server in the project, so they are asked to name it.
	editorEntry = `{"type": "stdio", "command": "codetree", "args": ["serve", "-C", "${workspaceFolder}"]}`
	agentsFile  = "AGENTS.md"
)

// hosts is ordered so that those which read only the first of several instruction files
// come after those which may create one.
var hosts = []Host{
	{
		Name: "claude", Title: "Claude Code", signs: []string{".claude", "CLAUDE.md", ".mcp.json"},
		parts: []part{
			jsonServer("mcpServers", standardEntry, ".mcp.json"), claudeHooks(),
			guidance("", ".claude/rules/codetree.md"), ifPresent(guidance("", "CLAUDE.md")),
		},
		next: "restart it in the project's top folder, trust the folder and approve the codetree server",
	},
	{
		Name: "cursor", Title: "Cursor", signs: []string{".cursor", ".cursorrules"},
		parts: []part{
			jsonServer("mcpServers", editorEntry, ".cursor/mcp.json"),
			guidance("alwaysApply: true", ".cursor/rules/codetree.mdc"),
		},
		next: "reload the window and switch codetree on in the MCP settings",
	},
	{
		Name: "codex", Title: "Codex", signs: []string{".codex"},
		parts: []part{tomlServer("mcp_servers", ".codex/config.toml"), guidance("", agentsFile)},
		next:  "restart it and trust the project; it ignores an untrusted project's servers",
	},
	{
		Name: "gemini", Title: "Gemini CLI", signs: []string{".gemini", "GEMINI.md"},
		parts: []part{jsonServer("mcpServers", standardEntry, ".gemini/settings.json"), guidance("", "GEMINI.md")},
		next:  "restart it in the project's top folder and trust the folder",
	},
	{
		Name: "antigravity", Title: "Antigravity",
		signs: []string{".agent", ".agents/rules", ".agents/workflows", ".agents/mcp_config.json"},
		parts: []part{
			jsonServer("mcpServers", standardEntry, ".agents/mcp_config.json"),
			guidance("trigger: always_on", ".agents/rules/codetree.md"),
		},
		next: "reopen the workspace",
	},
	{
		Name: "vscode", Title: "VS Code",
		signs: []string{".vscode", ".github/copilot-instructions.md", ".github/instructions"},
		parts: []part{
			jsonServer("servers", editorEntry, ".vscode/mcp.json"),
			guidance(`applyTo: "**"`, ".github/instructions/codetree.instructions.md"),
		},
		next: "reload the window and trust the codetree server when asked",
	},
	{
		Name: "kiro", Title: "Kiro", signs: []string{".kiro"},
		parts: []part{
			jsonServer("mcpServers", standardEntry, ".kiro/settings/mcp.json"),
			guidance("inclusion: always", ".kiro/steering/codetree.md"),
		},
		next: "reopen the workspace, with MCP support switched on",
	},
	{
		Name: "opencode", Title: "OpenCode", signs: []string{".opencode", "opencode.json", "opencode.jsonc"},
		parts: []part{
			jsonServer("mcp", `{"type": "local", "command": ["codetree", "serve"]}`, "opencode.json", "opencode.jsonc"),
			guidance("", agentsFile, "CLAUDE.md"),
		},
		next: "restart it",
	},
	{
		Name: "zed", Title: "Zed", signs: []string{".zed"},
		parts: []part{
			jsonServer("context_servers", standardEntry, ".zed/settings.json"),
			orCreate(agentsFile, guidance("", ".rules", ".cursorrules", ".windsurfrules", ".clinerules",
				".github/copilot-instructions.md", "AGENT.md", agentsFile, "CLAUDE.md", "GEMINI.md")),
		},
		next: "reopen the project and trust it",
	},
}

// Select gives the hosts with these names, which may include "all".
func Select(names []string) ([]Host, error) {
	known := make([]string, len(hosts))
	for i, host := range hosts {
		known[i] = host.Name
	}
	for _, name := range names {
		if name != "all" && !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown host %q: choose from %s, or all", name, strings.Join(known, ", "))
		}
	}
	return named(names), nil
}

func named(names []string) []Host {
	return slices.DeleteFunc(slices.Clone(hosts), func(h Host) bool {
		return !slices.Contains(names, "all") && !slices.Contains(names, h.Name)
	})
}

// Detect gives the hosts that a project shows signs of, or Claude Code.
func Detect(top string) []Host {
	var names []string
	for _, host := range hosts {
		if slices.ContainsFunc(host.signs, func(sign string) bool { return exists(filepath.Join(top, sign)) }) {
			names = append(names, host.Name)
		}
	}
	if names == nil {
		names = []string{"claude"}
	}
	// AGENTS.md is often the only sign of Codex, but many hosts read it, and init itself may have written it.
	if text, err := os.ReadFile(filepath.Join(top, agentsFile)); err == nil {
		if rest, _ := guidanceBlock.Remove(string(text)); strings.TrimSpace(rest) != "" {
			names = append(names, "codex")
		}
	}
	return named(names)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
