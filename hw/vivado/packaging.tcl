# Packages one of the Verilog wrappers, with the RTL, as a core for Vivado's IP catalogue.
namespace eval zyntru {
    variable descriptions {
        zyntru_axi "NTRU polynomial coprocessor with registers and its own DMA"
        zyntru_stream "NTRU polynomial coprocessor on 64-bit AXI4-Streams"
        zyntru_core_stream "NTRU, NTRU Prime and ML-KEM without a CPU, on five 64-bit AXI4-Streams"
    }
}

proc zyntru::package_core {output design top} {
    variable descriptions
    create_project -force $top $output/projects/$top -part xc7z020clg484-1
    # Left to itself, Vivado guesses which generate branches are taken, and drops the files of the
    # others. sources.f is in order already.
    set_property source_mgmt_mode DisplayOnly [current_project]
    add_sources $top $design
    set_property top $top [current_fileset]

    file delete -force $output/$top
    ipx::package_project -root_dir $output/$top -vendor zyntru -library crypto -taxonomy /UserIP \
        -import_files
    set core [ipx::current_core]
    set_property version 1.0 $core
    set_property display_name $top $core
    set_property description [dict get $descriptions $top] $core
    set_property supported_families {zynq Production} $core
    set taps [ipx::get_user_parameters TAPS -of_objects $core]
    set_property value_validation_type list $taps
    set_property value_validation_list [lsort -unique [dict values [presets]]] $taps
    ipx::create_xgui_files $core
    ipx::update_checksums $core
    ipx::check_integrity $core
    ipx::save_core $core
    close_project
    file delete -force $output/projects
}
