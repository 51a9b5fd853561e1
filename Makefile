# The race detector needs cgo and a C compiler. The binary itself needs neither.
RACE := $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

.PHONY: build dist panel test test-go test-arm64 test-panel lint

build:
	CGO_ENABLED=0 go build -o hyphel ./cmd/hyphel

# The built files are committed, so that building the binary needs no Node.
panel: web/node_modules
	cd web && npm run --silent build

web/node_modules: web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund && touch node_modules

test: test-go test-arm64 test-panel test-clients

# A property test draws new cases in each run. go vet is part of lint.
RAPID_CHECKS ?= 25
test-go: clients-binary
	HYPHEL_BINARY="$(clients_binary)" RAPID_CHECKS=$(RAPID_CHECKS) go test $(RACE) -vet=off ./...

# The NEON kernels, on an emulated processor that has SDOT and on one that lacks it.
test-arm64:
ifeq ($(shell command -v qemu-aarch64-static),)
	@echo "The arm64 tests are skipped: they need qemu-aarch64-static." && test "$(CI)" != true
else
	for cpu in neoverse-n1 cortex-a53; do \
		CGO_ENABLED=0 GOARCH=arm64 go test -vet=off -exec "qemu-aarch64-static -cpu $$cpu" \
			-run '^Test(EveryKernel|NoKernel)' ./internal/encoder ./internal/vec || exit; \
	done
endif

test-panel:
ifeq ($(shell command -v npm),)
	@echo "The panel's tests are skipped: they need Node." && test "$(CI)" != true
else
	$(MAKE) web/node_modules
	cd web && npm test --silent
endif

lint: web/node_modules lint-clients
	GOFLAGS="$(GOFLAGS) $(RACE)" golangci-lint run # with the tests' flags, so that each package is compiled once
	cd web && npm run --silent lint
	ruff check .
	mypy --strict --ignore-missing-imports $(shell git ls-files '*.py' ':!clients')

include clients/clients.mk

# Release archives, in dist.
dist:
	rm -rf dist && mkdir dist
	for os in linux darwin windows; do for arch in amd64 arm64; do \
		name=hyphel-$$os-$$arch; mkdir dist/$$name && cp -R README.md CHANGELOG.md LICENSE NOTICE docs dist/$$name && \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags=-s -o dist/$$name/ ./cmd/hyphel && \
		if [ $$os = windows ]; then (cd dist && python3 -m zipfile -c $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi && \
		rm -r dist/$$name || exit; \
	done; done

.PHONY: reader judge answerer fuzz test-schema

# Trains the reader's adapter again. See train/reader/README.md.
reader: bin/train/installed
	bin/train/bin/python -m train.reader.train "$(DATA)"

# Likewise the judge's. See train/judge/README.md.
judge: bin/train/installed
	bin/train/bin/python -m train.judge.train

# And the answerer's. See train/answerer/README.md.
answerer: bin/train/installed
	bin/train/bin/python -m train.answerer.train

bin/train/installed: train/requirements.txt
	python3 -m venv bin/train && bin/train/bin/pip install --quiet -r $< && touch $@

# Every fuzz target in turn. What one finds is written to its package's testdata/fuzz.
FUZZTIME ?= 10s
fuzz:
	git grep -o '^func Fuzz[A-Za-z0-9]*' -- '*_test.go' | while IFS=': ' read -r file _ target; do \
		echo "$$file: $$target" && go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) "./$$(dirname $$file)" || exit; \
	done

# Generated requests, against a throwaway server. It needs Python and curl.
EXAMPLES ?= 15
test-schema: clients-binary bin/schemathesis/bin/st
	api/testdata/schemathesis.sh "$(clients_binary)" bin/schemathesis/bin/st --max-examples $(EXAMPLES)

bin/schemathesis/bin/st:
	python3 -m venv bin/schemathesis && bin/schemathesis/bin/pip install --quiet schemathesis==4.32.5
