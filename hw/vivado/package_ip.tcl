# Packages the coprocessor, the bare shell and the core without a CPU for Vivado's IP catalogue.
# `make ip` runs:
#
#   vivado -mode batch -source hw/vivado/package_ip.tcl -tclargs output build/ip
foreach part {common packaging} {
    source [file join [file dirname [info script]] $part.tcl]
}

proc zyntru::package_cores {words} {
    set options [read_options {output build/ip any_version 0 design "" core ""} $words]
    set design [dict get $options design]
    engine_of $design
    set core [core_design [dict get $options core]]
    require_version $options
    set output [file normalize [dict get $options output]]
    package_core $output $design zyntru_axi
    package_core $output $design zyntru_stream
    package_core $output $core zyntru_core_stream
    puts "zyntru: add $output to your project's IP repositories"
}

zyntru::run {zyntru::package_cores $argv}
