# The front door. CMake builds, pytest tests, and scripts/setup.sh installs what they need.
MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.DEFAULT_GOAL := help

# Vitis's settings64.sh puts its own CMake 3.3 first, which cannot build this project. Only Vitis
# itself gets that PATH.
PATH_FOR_VITIS := $(PATH)
export PATH := $(shell printf '%s\n' "$$PATH" | tr : '\n' | grep -v /tps/lnx64/cmake- | paste -sd:)

PYTHON := PYTHONPATH=sw/python:scripts .venv/bin/python
PYTEST := .venv/bin/pytest -n auto --dist worksteal -q

.PHONY: help tools test-tools setup provider test-programs demo bench bench-openssl profile
.PHONY: test slow-tools test-full lint format generate synth figures clean

help: ## lists these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 14

tools:
	@scripts/setup.sh product

test-tools:
	@scripts/setup.sh

# Ninja would run Verilator on the old list of sources before it noticed the new one.
build/%/build.ninja: hw/sources.f CMakePresets.json | tools
	cmake --preset $* $(CONFIGURATION) --log-level=WARNING
	@touch $@
.PRECIOUS: build/%/build.ninja

# The sanitizers check only C, so this build need not compile the RTL again.
build/sanitize/build.ninja: CONFIGURATION = '-DZYNTRU_FABRIC_FROM=$(CURDIR)/build/host'

setup: build/host/build.ninja build/arm/build.ninja ## installs the tools and builds the product
	@cmake --build build/arm --target firmware zyntru_nist
	@cmake --build build/host --target zyntru-board zyntru zyntru_shared zyntru_nist \
	  zyntru_simulation zyntru_pynq zyntru_benchmark zyntru-bench zyntru-check zyntru-exchange
	@ln -sf ../../build/host/bin/zyntru-board .venv/bin
	@# Where Python may not write its own cache, every command would compile the package again.
	@$(PYTHON) -m compileall -q sw/python/zyntru

provider: ## builds the OpenSSL provider and its configuration, into build/provider
	@scripts/setup.sh provider
	@cmake -S . -B build/provider -G Ninja --log-level=WARNING -DZYNTRU_PROVIDER=ON \
	  -DZYNTRU_LINUX_PROGRAMS=OFF -DCMAKE_C_COMPILER_LAUNCHER=$(CURDIR)/scripts/keep_warnings.sh \
	  '-DZYNTRU_PROVIDER_SIMULATION=$(CURDIR)/build/host/bsp/virtual/host_port/libzyntru_simulation.so'
	@cmake --build build/provider
	@echo "to use it: export OPENSSL_CONF='$(CURDIR)/build/provider/zyntru.cnf'"

test-programs: test-tools
	@# Configuring and installing each keep only one core busy, so they run side by side.
	@printf '%s\n' setup pynq-tools | xargs -P2 -n1 $(MAKE)
	@$(MAKE) provider build/sanitize/build.ninja
	@cmake --build build/arm
	@cmake --build build/host --target failing_simulation
	@cmake --build build/sanitize

demo: setup ## runs the firmware against the RTL on the virtual board
	@$(PYTHON) -m zyntru demo

bench: setup ## measures every scheme on the virtual board, into build/bench.json
ifdef PRESET
	cmake --preset host -B build/host-$(PRESET) -DZYNTRU_PRESET=$(PRESET) \
	  -DZYNTRU_SIMULATE_FULL=OFF --log-level=WARNING
	@cmake --build build/host-$(PRESET) --target zyntru-board
endif
ifdef PEER
	cmake --preset arm -B build/peer --log-level=WARNING -DZYNTRU_PEER=$(abspath $(PEER)) \
	  -DZYNTRU_PEER_SCHEME=$(PEER_SCHEME) '-DZYNTRU_PEER_LENGTH=$(or $(PEER_LENGTH),unsigned long long)'
	@cmake --build build/peer --target bench_peer
endif
	@$(PYTHON) -m zyntru bench $(PEER_SCHEME) $(ARGS) --json build/bench.json --force \
	  $(if $(PRESET),--board build/host-$(PRESET)/bin/zyntru-board) \
	  $(if $(PEER),--peer build/peer/bin/bench_peer)

bench-openssl: setup ## measures RSA beside Debian's OpenSSL, on the virtual board
	cmake --preset arm -B build/openssl --log-level=WARNING \
	  -DZYNTRU_LIBCRYPTO="$$($(PYTHON) scripts/libcrypto.py)"
	@cmake --build build/openssl --target bench_openssl
	@$(PYTHON) -m zyntru bench $(or $(ARGS),rsa512 rsa1024 rsa1536 rsa2048) \
	  --only neon coprocessor modexp modexp_sliding-window --peer build/openssl/bin/bench_openssl

profile: setup ## shows one call by function: make profile ARGS="sntrup761 decaps neon"
	@$(PYTHON) -m zyntru profile $(ARGS)

test: lint test-programs ## sets up, then lints and runs the quick tests
	$(PYTEST) -m "not slow"

# The included makefiles add to this. Nothing in it may need `setup`, which runs at the same time.
slow-tools: tools

test-full: test-tools ## adds the slow tests
	@# Each has stretches that keep only one core busy, so they run side by side.
	@printf '%s\n' lint slow-tools | xargs -P2 -n1 $(MAKE)
	@$(MAKE) linux-test-programs
	$(PYTEST)

lint: test-programs ## checks layout, style and types
	@$(PYTHON) scripts/lint.py

format: test-tools ## lays out all code
	@$(PYTHON) scripts/lint.py --format

generate: test-tools ## rewrites the generated files
	@$(PYTHON) scripts/generate.py
	@$(MAKE) setup
	@$(PYTHON) scripts/record_packets.py
	@$(PYTHON) -m record_core

synth: tools ## synthesises the presets with Yosys, into build/synth.json
	@$(PYTHON) scripts/synthesise.py

figures: test-tools ## refills the manual's figures, after `make bench` and `make synth`
	@$(PYTHON) -m figures
	@$(PYTHON) scripts/generate.py

clean: ## removes what was built, and keeps the tools
	rm -rf build

include hw/vivado/vivado.mk bsp/linux/linux.mk boot/baremetal/boot.mk
include bsp/pynq/pynq.mk hw/research/hls/hls.mk
include tests/system/trust/trust.mk
include tests/verify.mk
