# The real hosts are installed outside the project. Pass HOST_PACKAGES to try other versions.
HOSTS_DIR ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/codetree-test-hosts
HOST_PACKAGES ?= @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0

.PHONY: test-hosts
test-hosts: build ## Drive the real Claude Code, Codex and Gemini CLI offline (Linux, Node 22)
	npm install --prefix "$(HOSTS_DIR)" --ignore-scripts --no-audit --no-fund $(HOST_PACKAGES)
	go test -tags realhosts -count=1 -v -timeout 20m -exec "'$(CURDIR)/internal/test/hosttest/isolate.sh'" ./internal/test/hosttest \
		-args -hosts "$(HOSTS_DIR)" -bin "$(CURDIR)/bin"
