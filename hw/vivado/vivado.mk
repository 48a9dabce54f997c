# The steps that need Vivado. docs/vivado.md describes the options.
VIVADO ?= vivado
BOARD := zedboard
BOARD_BUILD = build/$(BOARD)
IP_BUILD := build/ip

# $(call require_tool,VARIABLE) and $(call require_file,PATH,TARGET) stop with the remedy.
require_tool = command -v "$($1)" >/dev/null || { \
  echo "$($1) is not installed, or not on PATH: name it with $1=PATH" >&2; exit 2; }
require_file = test -f "$1" || { echo "$1 is missing: run \`make $2\`" >&2; exit 2; }

# $(call option,VARIABLE,name). Only the command line counts: many shells export a PORT or a JOBS.
# The value arrives as it was typed: neither make nor the shell expands a $ in it.
option = $(if $(and $(filter command,$(origin $1)),$(value $1)),$2 '$(subst ','\'',$(value $1))')

# $(call run_vivado,SCRIPT,FOLDER)
run_vivado = mkdir -p "$2" && "$(VIVADO)" -mode batch -notrace -nojournal -log "$2/vivado.log" \
  -tempDir "$2" -source hw/vivado/$1 -tclargs output "$2" $(call option,ANY_VERSION,any_version) \
  $(call option,DESIGN,design)

.PHONY: bitstream ip

bitstream: ## builds .bit, .hwh and .xsa with Vivado: BOARD= PRESET= DESIGN= MHZ= PORT= ILA=
	@$(call require_tool,VIVADO)
	@$(call run_vivado,bitstream.tcl,$(BOARD_BUILD)) board "$(BOARD)" \
	  $(call option,PRESET,preset) $(call option,MHZ,mhz) $(call option,PORT,port) \
	  $(call option,ILA,ila) $(call option,JOBS,jobs) $(call option,BOARD_FILES,board_files) \
	  $(call option,PACKAGED,packaged) $(call option,LENIENT,lenient)

ip: ## packages the coprocessor and the core for Vivado, into build/ip: DESIGN= CORE=
	@$(call require_tool,VIVADO)
	@$(call run_vivado,package_ip.tcl,$(IP_BUILD)) $(call option,CORE,core)
