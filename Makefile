# Every target makes the virtual environment that it needs. Choose its Python with `make PYTHON=...`.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo test test-scene test-lowest audit test-trainers bench docs cairo

demo: .venv/product-installed cairo
	rm -rf out/demo/dataset out/demo/files
	$(BIN)/trueink build templates/recipes/demo.toml --out out/demo/dataset
	$(BIN)/trueink export out/demo/dataset --format files --out out/demo/files
	$(BIN)/trueink view out/demo/dataset --out out/demo/site

test: .venv/tools-installed cairo
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --num-workers auto
	$(BIN)/lint-imports
	$(BIN)/pytest -q --numprocesses auto --dist worksteal

# Not part of `make test`: it installs the lowest versions that pyproject.toml allows. Use Python 3.11, which has their wheels.
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/python tests/lowest_versions.py

# `make test-scene SCENE=maze` runs a scene's own tests, and its contracts, audit and goldens.
test-scene: .venv/tools-installed cairo
	$(BIN)/pytest -q tests/tasks -k '$(SCENE)'
	$(BIN)/trueink golden check --task '$(SCENE)'

# Not part of `make test`: it downloads a model, and installs PyTorch in five environments of 6 GB or more each.
# `make test-trainers-swift` runs one of them. TRL and verl share that of `test-trainers-trl`.
APART := swift llamafactory lmms-eval vllm
ON_THE_CPU := OMP_NUM_THREADS=1 CUDA_VISIBLE_DEVICES=
.PHONY: test-trainers-trl $(APART:%=test-trainers-%)
test-trainers: test-trainers-trl $(APART:%=test-trainers-%)

test-trainers-trl: .venv-trainers/installed
	$(ON_THE_CPU) .venv-trainers/bin/pytest -v -rP tests/trainers/test_*.py

$(APART:%=test-trainers-%): test-trainers-%: .venv-%/installed
	$(ON_THE_CPU) .venv-$*/bin/pytest -v -rP tests/trainers/$*/test_*.py

bench: .venv/product-installed cairo
	$(BIN)/python benchmarks/run.py $(ARGS)

# It resumes. `make audit ARGS=maze` measures one scene.
audit: .venv/tools-installed cairo
	$(BIN)/python docs/measure.py $(ARGS)
	$(if $(ARGS),,EVERY_TASK=1 $(BIN)/pytest -q -n auto tests/tasks/test_contracts.py tests/test_browser_parity.py)
	$(if $(ARGS),,STREETS=500 $(BIN)/pytest -q tests/tasks/three_d/test_street_geometry.py)

docs: .venv/product-installed cairo
	$(BIN)/python docs/regenerate.py

# Without libcairo this stops, and prints the line that installs it.
cairo: .venv/product-installed
	@$(BIN)/python -c 'import sys; sys.tracebacklimit = 0; from trueink.picture.raster import require_cairo; require_cairo()'

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "trueink needs Python 3.11 or newer. Name one with: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/product-installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/tools-installed: .venv/product-installed
	$(INSTALL) '.[dev]'
	touch $@

.venv-trainers/installed: pyproject.toml constraints.txt tests/trainers/requirements.txt | $(BIN)/pip
	$(PYTHON) -m venv .venv-trainers
	$(subst $(BIN),.venv-trainers/bin,$(INSTALL)) . --requirement tests/trainers/requirements.txt
	.venv-trainers/bin/python -m pip install --quiet --disable-pip-version-check --no-deps verl==0.9.1
	touch $@

# These tools pin other versions than constraints.txt does.
$(APART:%=.venv-%/installed): .venv-%/installed: pyproject.toml tests/trainers/%/requirements.txt | $(BIN)/pip
	$(PYTHON) -m venv .venv-$*
	.venv-$*/bin/python -m pip install --quiet --disable-pip-version-check --editable . --requirement tests/trainers/$*/requirements.txt
	touch $@
