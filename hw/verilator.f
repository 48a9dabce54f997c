// The options of every Verilator run: the simulators, the benches and lint. Read it with -F.

// Registers start with random contents, as after an earlier use, if the simulator asks for that.
--x-assign unique
--x-initial unique
--timescale 1ps/1ps

// A broken invariant of the RTL stops the simulation.
--assert

// An engine has a lane for each coefficient.
--unroll-limit 65536

// GCC's time grows faster than a function's length, so short ones compile far sooner.
--output-split-cfuncs 300
--output-split-ctrace 300

// GCC 14.2 would merge neighbouring stores into an aligned one at an unaligned address, and crash.
-CFLAGS -fno-tree-slp-vectorize

waivers.vlt
