# The NTT by high-level synthesis. docs/ntt.md is the guide.
VITIS_RUN ?= vitis-run
HLS_BUILD := build/hls

.PHONY: hls

hls: ## synthesises the NTT with Vitis HLS, into build/hls: DESIGN=
	@$(call require_tool,VITIS_RUN)
	@grep -qs '^#define BUTTERFLIES' -- /dev/null $(call option,DESIGN) || { \
	  echo "DESIGN must be an .h file from \`zyntru explore hls --export\`" >&2; exit 2; }
	@mkdir -p "$(HLS_BUILD)" && rm -f "$(HLS_BUILD)/finished"
	@cp hw/research/hls/*.h hw/research/hls/*.cpp hw/research/hls/run.tcl "$(HLS_BUILD)"
	@cp -- $(call option,DESIGN) "$(HLS_BUILD)/design.h"
	@cd "$(HLS_BUILD)" && PATH="$(PATH_FOR_VITIS)" "$(VITIS_RUN)" --mode hls --tcl run.tcl
	@test -f "$(HLS_BUILD)/finished" || { echo "Vitis HLS did not finish: see above" >&2; exit 1; }
	@echo "the reports are in syn/report and sim/report of $(HLS_BUILD)/project/solution"
