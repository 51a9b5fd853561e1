# The race detector needs cgo and a C compiler. The binary itself needs neither.
RACE := $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

.PHONY: build test lint

build:
	CGO_ENABLED=0 go build -o hyphel ./cmd/hyphel

test:
	go test $(RACE) ./...

lint:
	golangci-lint run
	ruff check .
	mypy --strict --ignore-missing-imports $(shell git ls-files '*.py')
