# Proofs, fuzzing, coverage and peers. docs/verification.md describes them.
.PHONY: clang-tools peer-tools gcc-tools formal fuzz coverage peers

clang-tools: tools
	@tests/system/peers/install.sh clang

peer-tools: tools
	@tests/system/peers/install.sh peers tls

gcc-tools: tools
	@tests/scripts/install_compilers.sh

slow-tools: clang-tools peer-tools gcc-tools

soak: test-tools

formal: test-programs clang-tools ## runs the proofs, and vectors on the synthesised netlist
	$(PYTEST) tests/hw/formal tests/hw/test_netlist.py

fuzz: test-programs clang-tools ## fuzzes the parsers: make fuzz EFFORT=10 SEED=2
	ZYNTRU_FUZZ_EFFORT=$(EFFORT) ZYNTRU_FUZZ_SEED=$(SEED) $(PYTEST) tests/system/fuzz

coverage: test-tools setup ## measures the line coverage of the C and the RTL, into build/coverage.json
	@$(PYTHON) scripts/coverage_report.py

peers: test-programs peer-tools ## exchanges keys with Bouncy Castle, OpenSSL, Go, OpenSSH and others
	$(PYTEST) tests/system/peers
