PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
DIALECTS := src/irdef/dialects

.PHONY: example test test-installed check docs site playground test-playground bench dialects lock

# Generate the acc_tensor dialect and run its example.
example: dialects
	$(BIN)/irdef gen examples/acc_tensor/acc_tensor.irdef -o build/pkg
	PYTHONPATH=build $(BIN)/python examples/acc_tensor/main.py

test: .venv/installed-dev dialects
	$(BIN)/python -m pytest --numprocesses 2

# Install a wheel outside the checkout, and test that. PYTHON=python3.13 picks the version, and
# ARGS=tests/cli a part.
test-installed:
	venv=$$(mktemp -d) && trap 'rm -rf "$$venv"' EXIT && $(PYTHON) -m venv "$$venv" && \
		"$$venv/bin/python" -m pip install --quiet --requirement requirements-dev.txt ".[lsp]" && \
		"$$venv/bin/python" -m pytest --numprocesses 2 $(ARGS)

# Everything that CI checks before the tests.
check: .venv/installed-dev dialects docs
	$(BIN)/ruff check .
	$(BIN)/ruff check --ignore I001 $(DIALECTS)/*/*.py
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports
	$(BIN)/irdef lint --strict --enable missing-docs $(DIALECTS)
	$(BIN)/irdef lint --strict examples -I examples/acc_tensor
	$(BIN)/irdef prove --strict $(foreach name,arith complex index math,$(DIALECTS)/$(name))
	$(BIN)/irdef fmt --check src examples

# Build the manual into build/site.
docs: .venv/installed-dev
	$(BIN)/mkdocs build --strict

# The manual with its playground, which runs the wheel in a browser. This needs Node.js and npm.
site: docs playground/node_modules
	rm -rf build/playground-packages
	$(PIP) install --no-compile --constraint requirements-dev.txt --target build/playground-packages .
	npm --prefix playground run --silent build

playground: site
	@echo "Open http://127.0.0.1:8000/try/"
	$(BIN)/python -m http.server 8000 --bind 127.0.0.1 --directory build/site

# This needs `chromium` on the PATH, or its path in CHROMIUM.
test-playground: site
	npm --prefix playground test

playground/node_modules: playground/package-lock.json
	npm --prefix playground ci --silent
	touch $@

# Time irdef beside xDSL and MLIR. ARGS="parse --size 2000" runs a part.
bench: .venv/installed-bench dialects
	$(BIN)/python -m benchmarks $(ARGS)

# Generate the parser's tables, and each bundled dialect whose folder or generator changed. Compile
# them as an install would, or each process that a test starts might do that again.
dialects: .venv/installed
	$(BIN)/python -c "from irdef.parser import tables; tables.save()"
	$(BIN)/python -m irdef._bundling
	$(BIN)/python -m compileall -q src

# Pin the development dependencies again. This one needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev --output-file requirements-dev.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group bench --constraint requirements-dev.txt --output-file requirements-bench.txt

# A stamp exists only while the environment is whole, so an install that was cut short starts over.
.venv/installed: pyproject.toml requirements-dev.txt
	rm -f $@
	$(PYTHON) -m venv --clear .venv
	$(PIP) install --constraint requirements-dev.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	rm $<
	$(PIP) install --requirement requirements-dev.txt
	touch $< $@

.venv/installed-bench: .venv/installed requirements-bench.txt
	rm $<
	$(PIP) install --requirement requirements-bench.txt
	touch $< $@
