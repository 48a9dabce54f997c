# Simulates and synthesises the transform with Vitis HLS, and then simulates its RTL, which gives
# the cycles. `make hls` runs this in a folder that holds these sources and design.h:
#
#   vitis-run --mode hls --tcl run.tcl
open_project -reset project
add_files transform.cpp
add_files -tb bench.cpp
set_top transform

open_solution -reset solution -flow_target vivado
set_part xc7z020clg484-1
create_clock -period 150MHz

csim_design
csynth_design
cosim_design
# A command that fails ends the script before this, whatever status the tool then exits with.
close [open finished w]
exit
