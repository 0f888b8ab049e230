# See docs/reliability.md. Another SOAK_SEED tries other kills and other damage.
SOAK_SEED ?= 1
FUZZ_TIME ?= 5m

.PHONY: soak fuzz
soak: build fuzz ## Run the fuzz targets, and the crash, damage and crowd tests at full length (Linux)
	CODETREE_TEST_BIN="$(CURDIR)/bin" go test -count=1 -v -timeout 4h ./internal/test/e2e \
		-run 'Kill|Damage|Crowd|Fifty|IgnoredFolders|KeepsChanging' -args -soak -soak.seed $(SOAK_SEED)

# The go command fuzzes one target at a time. It would spend most of a slow target's time on shrinking inputs.
fuzz: ## Run each fuzz target for FUZZ_TIME
	git grep -o '^func Fuzz[A-Za-z0-9_]*' -- '*_test.go' | while IFS=: read -r file declaration; do \
		go test "./$$(dirname "$$file")" -run '^$$' -fuzz "^$${declaration#func }\$$" -fuzztime $(FUZZ_TIME) \
			-fuzzminimizetime 0s || exit 1; \
	done
