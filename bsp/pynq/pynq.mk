# Wheels, notebooks and PYNQ's image. docs/pynq.md describes them.
WHEELS := build/wheels
PYNQ_BOARDS := build/pynq/boards
NOTEBOOKS := pynq-notebooks
PYNQ_TOOLS := .tools/pynq/bin
BUILD_WHEEL := .venv/bin/pip wheel --quiet --disable-pip-version-check --no-build-isolation --no-deps

.PHONY: wheel pynq pynq-board pynq-tools notebooks

wheel: tools ## builds a wheel for this machine, into build/wheels
	$(BUILD_WHEEL) --wheel-dir "$(WHEELS)" .

pynq: tools ## builds the wheel for a PYNQ board, with the bitstream inside: BOARD=
	@$(call require_file,$(BOARD_BUILD)/zyntru.bit,bitstream BOARD=$(BOARD))
	@$(call require_file,$(BOARD_BUILD)/zyntru.hwh,bitstream BOARD=$(BOARD))
	@$(LINUX_INSTALL) compiler
	CMAKE_TOOLCHAIN_FILE="$(CURDIR)/bsp/linux/cortex-a9.cmake" _PYTHON_HOST_PLATFORM=linux-armv7l \
	  SKBUILD_CMAKE_DEFINE="ZYNTRU_OVERLAY=$(abspath $(BOARD_BUILD))/zyntru.bit" \
	  $(BUILD_WHEEL) --wheel-dir "$(BOARD_BUILD)" .
	@ls "$(BOARD_BUILD)"/zyntru-*-linux_armv7l.whl

pynq-board: ## prepares the Zedboard's folder for PYNQ's image builder, in build/pynq/boards
	@test "$(BOARD)" = zedboard || { echo "$(BOARD) boots PYNQ's own image" >&2; exit 2; }
	@$(call require_file,$(BOARD_BUILD)/zyntru.xsa,bitstream)
	mkdir -p "$(PYNQ_BOARDS)/Zed/petalinux_bsp/hardware_project"
	cp -R bsp/pynq/boards/Zed "$(PYNQ_BOARDS)"
	cp "$(BOARD_BUILD)/zyntru.xsa" "$(BOARD_BUILD)/zyntru.bit" \
	  "$(PYNQ_BOARDS)/Zed/petalinux_bsp/hardware_project"

pynq-tools: tools
	@bsp/pynq/setup.sh

# Copies, so that running one leaves the checkout clean, and `make clean` spares a user's changes.
notebooks: setup pynq-tools ## opens the notebooks in JupyterLab, on the simulated coprocessor
	@test -x $(PYNQ_TOOLS)/jupyter-lab || $(PYNQ_TOOLS)/pip install --quiet --disable-pip-version-check \
	  'jupyterlab>=4'
	@mkdir -p "$(NOTEBOOKS)"
	@for notebook in sw/python/zyntru/notebooks/*.ipynb; do \
	  test -e "$(NOTEBOOKS)/$${notebook##*/}" || cp "$$notebook" "$(NOTEBOOKS)"; done
	$(PYNQ_TOOLS)/jupyter-lab --notebook-dir "$(NOTEBOOKS)" $(ARGS)
