GO ?= go
MLIR_OPT ?= $(shell command -v mlir-opt || command -v mlir-opt-22)
COMMIT := $(shell git describe --always --dirty --abbrev=12 2>/dev/null)
FLAGS = -trimpath -ldflags '-s -w -X tosa-opt/internal/commands/version.commit=$(COMMIT)'
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64

.PHONY: build test race lint bench fuzz install dist docs clean

build:
	CGO_ENABLED=0 $(GO) build $(FLAGS) -o bin/ ./cmd/...

install:
	CGO_ENABLED=0 $(GO) install $(FLAGS) ./cmd/...

test:
	$(GO) test ./...
	@$(GO) run ./cmd/tosa-vulkan --list-devices >/dev/null || echo "The tests that need a Vulkan device were skipped."

# The lit tests start hundreds of processes, each of which would otherwise wait a second before it exits.
race:
	GORACE=atexit_sleep_ms=0 $(GO) test -race -short ./...

lint:
	$(GO) vet ./...
	golangci-lint run

bench: build
	@test -n "$(MLIR_OPT)" || { echo "make bench needs mlir-opt 22 on PATH, or MLIR_OPT set to it"; exit 1; }
	$(GO) run ./tools/bench bin/tosa-opt $(MLIR_OPT)
	@# The real files are there. The script fails for a row below its target, which is no failure of this rule.
	-test ! -d ../shared || ../shared/tools/speed.py bin/tosa-opt --runs 5

FUZZ_TIME ?= 10m
fuzz:
	$(GO) test ./internal/driver -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/driver -run '^$$' -fuzz FuzzUnknownForms -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/driver -run '^$$' -fuzz FuzzLower -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/catalog -run '^$$' -fuzz FuzzPipeline -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/commands/edit -run '^$$' -fuzz FuzzEdit -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/harness/filecheck -run '^$$' -fuzz FuzzCheck -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/codec/bytecode -run '^$$' -fuzz FuzzBytecode -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/codec/flatbuffer -run '^$$' -fuzz FuzzFlatbuffer -fuzztime $(FUZZ_TIME)
	$(GO) test ./internal/vulkan -run '^$$' -fuzz FuzzArchive -fuzztime $(FUZZ_TIME)

docs:
	$(GO) test ./internal/catalog -run TestManualIsCurrent -update

dist:
	rm -rf dist
	for platform in $(PLATFORMS); do \
		folder=tosa-opt-$$platform; mkdir -p dist/$$folder && cp -R README.md docs examples dist/$$folder && \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} $(GO) build $(FLAGS) -o dist/$$folder/ ./cmd/... && \
		tar -C dist -czf dist/$$folder.tar.gz $$folder && rm -r dist/$$folder || exit 1; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > SHA256SUMS

clean:
	rm -rf bin dist
