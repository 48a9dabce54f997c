# What the Vivado scripts share: their options, the project's facts, and a project with the RTL.
namespace eval zyntru {
    variable hardware [file dirname [file dirname [file normalize [info script]]]]
    variable tested_version 2024.1
}
source [file join $zyntru::hardware presets presets.tcl]

proc zyntru::read_file {name} {
    variable hardware
    set channel [open [file join $hardware $name]]
    set text [read $channel]
    close $channel
    return $text
}

# A member of board.json. Plain Tcl has no JSON reader, and this file is simple.
proc zyntru::board_fact {name} {
    if {![regexp "\"$name\": *\"?(\[0-9A-Fa-fx.\]+)" [read_file board.json] -> value]} {
        error "hw/board.json has no $name"
    }
    return $value
}

# The file with a preset's design package.
proc zyntru::design_of_preset {name} {
    variable hardware
    return [file join $hardware presets $name zyntru_design_pkg.sv]
}

# Reads pairs of words, such as `mhz 125`, over the defaults. Windows would split `mhz=125`.
proc zyntru::read_options {defaults words} {
    if {[llength $words] % 2} {
        error "options come in pairs of a name and a value, not as `$words`"
    }
    foreach {name value} $words {
        if {![dict exists $defaults $name]} {
            error "there is no option `$name`, only: [join [dict keys $defaults] {, }]"
        }
        dict set defaults $name $value
    }
    return $defaults
}

proc zyntru::require_choice {options name choices} {
    set value [dict get $options $name]
    if {$value ni $choices} {
        error "[string toupper $name] must be one of [join $choices {, }], not `$value`"
    }
}

proc zyntru::require_version {options} {
    variable tested_version
    require_choice $options any_version {0 1}
    set found [version -short]
    if {![string match $tested_version* $found] && ![dict get $options any_version]} {
        error "these scripts are written for Vivado $tested_version.\
               To try $found, set ANY_VERSION=1"
    }
}

# The engine that a design's package names. Without a design, that is the one in hw/.
proc zyntru::engine_of {design} {
    if {$design ne "" && (![file isfile $design] || [file extension $design] ne ".sv")} {
        error "DESIGN must be an .sv file from `zyntru explore --export`, not `$design`"
    }
    set text [read_file [design_file $design]]
    if {![regexp {package\s+zyntru_design_pkg\M.*\mengine\s*:\s*Engine(\w+)} $text -> engine]} {
        error "DESIGN has no zyntru_design_pkg that names an engine:\
               make it with `zyntru explore --export`"
    }
    if {[has_programs $design]} {
        error "DESIGN is a core without a CPU: package it with `make ip CORE=FILE`"
    }
    return [string tolower [regsub -all {([a-z])([A-Z])} $engine {\1-\2}]]
}

proc zyntru::has_programs {design} {
    return [regexp {\mPrograms\M} [read_file [design_file $design]]]
}

# The package of a core without a CPU. Without a file, that is the one with everything.
proc zyntru::core_design {file} {
    variable hardware
    if {$file eq ""} {
        return [file join $hardware core everything zyntru_design_pkg.sv]
    }
    if {![file isfile $file] || [file extension $file] ne ".sv" || ![has_programs $file]} {
        error "CORE must be an .sv file from `zyntru core --export`, not `$file`"
    }
    return $file
}

# A number in a design's package, such as `taps: 4` or `deep: 1'b1`. One left out is 0.
proc zyntru::design_number {design name} {
    set pattern [string map [list NAME $name] {\mNAME\s*:\s*(?:\d+'[bd])?(\d+)}]
    return [expr {[regexp $pattern [read_file [design_file $design]] -> value] ? $value : 0}]
}

# Such as Montgomery, which a design may also name by a member of its own.
proc zyntru::optional_units {design} {
    set units [lrepeat [design_number $design montgomery] Montgomery]
    foreach {name unit} [regexp -all -inline {\mUnit(\w+)} [read_file [design_file $design]]] {
        lappend units $unit
    }
    return [lsort -unique $units]
}

proc zyntru::design_file {design} {
    return [expr {$design eq "" ? "zyntru_design_pkg.sv" : [file normalize $design]}]
}

# `top` is one of the Verilog wrappers beside this file.
proc zyntru::add_sources {top design} {
    variable hardware
    foreach name [regexp -all -inline {\S+} [read_file sources.f]] {
        if {$name eq [design_file ""]} {
            set name [design_file $design]
        }
        lappend sources [file join $hardware $name]
    }
    if {[has_programs $design]} {
        foreach name [regexp -all -inline {\S+} [read_file core/sources.f]] {
            lappend sources [file join $hardware core $name]
        }
    }
    add_files -norecurse [lappend sources [file join $hardware vivado $top.v]]
}

# Ends a batch run with one line that says what went wrong, below Vivado's own messages.
proc zyntru::run {script} {
    if {[catch {uplevel #0 $script} message]} {
        puts stderr "zyntru: $message"
        exit 1
    }
}
