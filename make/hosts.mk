# The real hosts are installed outside the project. Pass HOST_PACKAGES to try other versions.
HOSTS_DIR ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/codetree-test-hosts
HOST_PACKAGES ?= @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0 \
	@github/copilot@1.0.102 opencode-ai@1.19.5 @opencode/cli@2.2.5

.PHONY: test-hosts host-packages
test-hosts: build ## Drive the real Claude Code, Codex, Gemini CLI, Copilot CLI and OpenCode offline (Linux, Node 22)
	npm install --prefix "$(HOSTS_DIR)" --ignore-scripts --no-bin-links --no-audit --no-fund $(HOST_PACKAGES)
	go run ./packaging/hosts -out dist/hosts
	go test -tags realhosts -count=1 -v -timeout 30m -exec "'$(CURDIR)/internal/test/hosttest/isolate.sh'" ./internal/test/hosttest \
		-args -hosts "$(HOSTS_DIR)" -bin "$(CURDIR)/bin" -packages "$(CURDIR)/dist/hosts"

host-packages: build ## Write the Claude Code plugin, Gemini extension, skill and this machine's .mcpb bundle to dist/hosts
	packaging/extras.sh dist/extras
	go run ./packaging/hosts -out dist/hosts -extras dist/extras bin/codetree
