# Holds what Vivado made to what the RTL describes. It reports each of these faults with a warning
# at most, and then writes a bitstream.
namespace eval zyntru {
    # PSU-1 to PSU-4: the boards' own DDR settings have negative DQS delays.
    # BD 41-237: the HP port has no AxUSER signals.
    variable expected_warnings {PSU-1 PSU-2 PSU-3 PSU-4 {BD 41-237}}
    # An initial block has too many turns, or an assignment in it is not constant.
    variable ignored_initial_warnings {{Synth 8-6896} {Synth 8-311}}
    variable chip_dsps 220
    # What the optional units add. A block RAM counts only where the memory's shape needs it.
    variable unit_dsps {Montgomery 96 Radix 4 Inverter 98 Transform 8}
    variable unit_block_rams {Copier 8 Sorter 4 Inverter 12 Transform 4}
}

# For what may be harmless in a Vivado that we have not seen.
proc zyntru::doubt {options message} {
    if {![dict get $options lenient]} {
        error "$message. To build in spite of that, set LENIENT=1"
    }
    puts "zyntru: warning: $message"
}

# Lowers the expected ones to plain warnings, and returns how many there have been so far.
proc zyntru::start_counting_critical_warnings {} {
    variable expected_warnings
    foreach id $expected_warnings {
        set_msg_config -id $id -new_severity WARNING
    }
    return [critical_warnings]
}

proc zyntru::critical_warnings {} {
    return [get_msg_config -count -severity {CRITICAL WARNING}]
}

proc zyntru::check_own_warnings {options earlier} {
    if {[critical_warnings] > $earlier} {
        doubt $options "Vivado gave an unexpected critical warning: look for CRITICAL WARNING above"
    }
}

proc zyntru::log_of {run} {
    return [file join [get_property DIRECTORY [get_runs $run]] runme.log]
}

# A run is another process, whose messages are only in its log.
proc zyntru::check_log {options run} {
    variable expected_warnings
    variable ignored_initial_warnings
    set log [log_of $run]
    foreach line [split [read_file $log] \n] {
        if {![regexp {^(CRITICAL )?WARNING: \[([^\]]+)\]} $line -> critical id]} {
            continue
        }
        # Vivado copies the sources of packaged cores, ours among them, to `ipshared`.
        set is_amds [regexp {/(data/ip|ipshared)/(?!.*/zyntru_\w+\.sv)} $line]
        if {$id in $ignored_initial_warnings && !$is_amds} {
            error "Vivado ignored an initial block, so a table would be empty. $log has: $line"
        }
        if {$critical ne "" && $id ni $expected_warnings} {
            doubt $options "$log has an unexpected critical warning: $line"
        }
    }
}

# The logic analyser has RAMs and a black box of its own, so only the coprocessor's cells count.
proc zyntru::coprocessor_cells {condition} {
    return [get_cells -quiet -hierarchical -filter "NAME =~ system_i/zyntru* && $condition"]
}

proc zyntru::ceiling_of {dividend divisor} {
    return [expr {($dividend + $divisor - 1) / $divisor}]
}

proc zyntru::sum_over_units {design table} {
    set sum 0
    foreach {unit count} $table {
        if {$unit in [optional_units $design]} {
            incr sum $count
        }
    }
    return $sum
}

# The fewest and the most DSPs. Vivado may use more for the adders and constant factors of the
# engines other than Toeplitz, and splits a wide multiplier as it sees fit.
proc zyntru::expected_dsps {design preset_taps} {
    variable chip_dsps
    variable unit_dsps
    foreach name {taps large_products n folding butterflies} {
        set $name [design_number $design $name]
    }
    switch [engine_of $design] {
        toeplitz {
            set count [expr {27 * ($taps ? $taps : $preset_taps)}]
            incr count [sum_over_units $design $unit_dsps]
            return [list $count $count]
        }
        xnet {set fewest [expr {$large_products ? [ceiling_of $n $folding] : 0}]}
        comba - karatsuba {set fewest 1}
        symmetric-comba {set fewest 2}
        ntt {set fewest $butterflies}
        default {set fewest 0}
    }
    return [list $fewest $chip_dsps]
}

# The fewest 36 Kb block RAMs that hold the memories which ask for them: the slots' 8 banks of 16
# buffers, and the Toeplitz engine's row of 8 sums, of which an 18 Kb half takes 36 bits.
proc zyntru::expected_block_rams {design} {
    variable unit_block_rams
    set bits [expr {[design_number $design modulus_bits] + 1}]
    set rows 1
    while {8 * $rows < [design_number $design max_n]} {
        set rows [expr {2 * $rows}]
    }
    set halves [expr {8 * [ceiling_of [expr {16 * $rows * $bits}] 18432]}]
    if {[engine_of $design] eq "toeplitz"} {
        incr halves [ceiling_of [expr {8 * ($bits + 24)}] 36]
    }
    return [expr {$halves / 2.0 + [sum_over_units $design $unit_block_rams]}]
}

# The synthesised design must be open. Returns the counts, as members for design.json.
proc zyntru::check_netlist {options design} {
    foreach {kind condition} {"a black box" {IS_BLACKBOX == 1} "a latch" {REF_NAME =~ LD*}} {
        if {[llength [set cells [coprocessor_cells $condition]]]} {
            error "synthesis made $kind, [lindex $cells 0]: see [log_of synth_1]"
        }
    }
    foreach cell {DSP48E1 RAMB36E1 RAMB18E1} {
        set count($cell) [llength [coprocessor_cells "REF_NAME == $cell"]]
    }

    set dsps $count(DSP48E1)
    lassign [expected_dsps $design [dict get [presets] [dict get $options preset]]] fewest most
    if {$dsps < $fewest} {
        doubt $options "synthesis made $dsps DSPs, where the design has $fewest multipliers"
    } elseif {$dsps > $most} {
        doubt $options "synthesis made $dsps DSPs, where the design should take at most $most"
    }

    set rams [expr {$count(RAMB36E1) + $count(RAMB18E1) / 2.0}]
    if {$rams < [set needed [expected_block_rams $design]]} {
        doubt $options "synthesis made $rams block RAMs, where the design's memories need $needed"
    }
    return [list dsp $dsps bram36 $rams]
}
