.PHONY: generate test-asan
generate: ## Write what is derived from the languages' descriptors (docs/languages.md)
	go generate ./internal/lang

# The first run compiles every grammar again, which takes some minutes.
test-asan: ## Run the C code, ours and the grammars', under AddressSanitizer (Linux)
	go test -asan -count=1 ./internal/code/syntax ./internal/lang/all
