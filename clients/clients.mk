# The clients' tests and linters, for the Makefile to include. They make their own
# venv and node_modules, and build a binary unless HYPHEL_BINARY names one.

clients_venv := clients/python/.venv
clients_binary := $(abspath $(or $(HYPHEL_BINARY),bin/hyphel))

have_python := $(shell python3 -c 'import sys, ensurepip; print("yes" * (sys.version_info >= (3, 11)))' 2>/dev/null)
have_node := $(shell command -v npm >/dev/null && node -p 'parseInt(process.versions.node) >= 20 ? "yes" : ""' 2>/dev/null)
# lacking says what is missing, and fails only under CI=true.
lacking = @echo "skipped $@: it needs $(1)" >&2; test "$(CI)" != true

.PHONY: test-clients lint-clients test-python lint-python test-typescript lint-typescript clients-binary

test-clients:
	$(MAKE) --no-print-directory -f clients/clients.mk -j2 test-python test-typescript

lint-clients:
	$(MAKE) --no-print-directory -f clients/clients.mk -j2 lint-python lint-typescript

clients-binary:
	$(if $(HYPHEL_BINARY),,CGO_ENABLED=0 go build -o "$(clients_binary)" ./cmd/hyphel)

ifdef have_python
$(clients_venv)/installed: clients/python/requirements-dev.txt
	python3 -m venv --clear $(clients_venv)
	$(clients_venv)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $<
	touch $@

test-python: $(clients_venv)/installed clients-binary
	cd clients/python && HYPHEL_BINARY="$(clients_binary)" .venv/bin/pytest -q

lint-python: $(clients_venv)/installed
	cd clients/python && .venv/bin/ruff check . && .venv/bin/mypy
else
test-python lint-python:
	$(call lacking,Python 3.11 or later with venv)
endif

ifdef have_node
clients/typescript/node_modules/.package-lock.json: clients/typescript/package-lock.json
	cd clients/typescript && npm ci --ignore-scripts --no-audit --no-fund

test-typescript: clients/typescript/node_modules/.package-lock.json clients-binary
	cd clients/typescript && HYPHEL_BINARY="$(clients_binary)" npm test

lint-typescript: clients/typescript/node_modules/.package-lock.json
	cd clients/typescript && npm run lint
else
test-typescript lint-typescript:
	$(call lacking,Node 20 or later with npm)
endif
