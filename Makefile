GO ?= go
BUILD = CGO_ENABLED=0 $(GO) build -trimpath

.PHONY: build test lint

build:
	$(BUILD) -o bin/tosa-opt ./cmd/tosa-opt

test:
	$(GO) test ./...

lint:
	$(GO) vet ./...
	golangci-lint run
