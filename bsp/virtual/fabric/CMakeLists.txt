# zyntru_fabric: the Verilated coprocessor and its buses, for the virtual board and the host's port.
set(ZYNTRU_FABRIC_FROM "" CACHE PATH "Another build folder, whose simulated coprocessor to link")
if(ZYNTRU_FABRIC_FROM)
  message(STATUS "Linking the RTL of ${ZYNTRU_FABRIC_FROM}, in place of preset ${ZYNTRU_PRESET}")
  include(${ZYNTRU_FABRIC_FROM}/fabric.cmake)
  set_property(TARGET zyntru_rtl zyntru_recording zyntru_fabric PROPERTY IMPORTED_GLOBAL ON)
  foreach(listing fabric.cmake recording-parts.txt)
    configure_file(${ZYNTRU_FABRIC_FROM}/${listing} ${PROJECT_BINARY_DIR} COPYONLY)
  endforeach()
  return()
endif()

set(hw ${PROJECT_SOURCE_DIR}/hw)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hw}/sources.f ${hw}/verilator.f)

# `make generate` writes a folder for each preset, with its design package.
file(GLOB presets RELATIVE ${hw}/presets ${hw}/presets/*/zyntru_design_pkg.sv)
list(TRANSFORM presets REPLACE "/.*" "")
list(JOIN presets ", " choices)
set(ZYNTRU_PRESET rsa CACHE STRING "The simulated build: one of ${choices}")
set_property(CACHE ZYNTRU_PRESET PROPERTY STRINGS ${presets})
set(ZYNTRU_DESIGN "" CACHE FILEPATH "Another engine: a file from `zyntru explore --export`")
if(NOT ZYNTRU_PRESET IN_LIST presets)
  message(FATAL_ERROR "ZYNTRU_PRESET must be one of ${choices}, not '${ZYNTRU_PRESET}'")
endif()
option(ZYNTRU_SIMULATE_FULL "Also simulate full and ntruencrypt, for the path fabric" ON)
set(configured ${ZYNTRU_PRESET})
set(design ${hw}/presets/${ZYNTRU_PRESET}/zyntru_design_pkg.sv)
if(ZYNTRU_DESIGN)
  set(configured custom)
  set(design ${ZYNTRU_DESIGN})
endif()

find_package(verilator QUIET HINTS ${PROJECT_SOURCE_DIR}/.tools/hdl/share/verilator)
if(NOT verilator_FOUND)
  message(FATAL_ERROR "Verilator is missing: run scripts/setup.sh")
endif()

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Generated code, kept apart from our warnings. It is optimised in every build type, because tests
# spend most of their time in it.
add_library(zyntru_rtl STATIC)

# Adds a build as the C++ class `class`. All share one target, and so one Verilator library.
function(add_build class package)
  file(STRINGS ${hw}/sources.f sources)
  list(TRANSFORM sources PREPEND ${hw}/)
  list(TRANSFORM sources REPLACE "^.*/zyntru_design_pkg.sv$" ${package})

  # An edit can change how Verilator divides its C++ into files, but `verilate` lists those again
  # only when its arguments change. So they include a digest of the RTL. The files are few and
  # large, because each must parse Verilator's header.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source ${sources})
    file(MD5 ${source} own)
    string(MD5 digest "${digest}${own}")
  endforeach()
  verilate(zyntru_rtl TRACE_VCD PREFIX ${class} TOP_MODULE zyntru_coprocessor
           SOURCES ../recording/tracing.vlt ${sources} ../recording/zyntru_probe.sv
           VERILATOR_ARGS -F ${hw}/verilator.f -O3 --output-split 200000 +define+RTL_${digest}
           OPT_FAST -O2 -g0 OPT_GLOBAL -O1 -g0 OPT_SLOW -O0 -g0)

  # The code for start-up and for the waveform almost never runs, so it is not optimised. Most of
  # its files take less time than Verilator's header does, so they are compiled as one.
  get_target_property(seldom zyntru_rtl SOURCES)
  list(FILTER seldom INCLUDE REGEX "/${class}_[^/]*(_Trace[^/]*|__Slow)\\.cpp$")
  set_source_files_properties(${seldom} PROPERTIES HEADER_FILE_ONLY ON)
  list(TRANSFORM seldom REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" lines)
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/${class}_seldom.cpp)
  file(GENERATE OUTPUT ${joined} CONTENT "${lines}")
  set_source_files_properties(${joined} PROPERTIES COMPILE_FLAGS "-O0 -g0"
                                                   OBJECT_DEPENDS "${seldom}")
  target_sources(zyntru_rtl PRIVATE ${joined})
endfunction()

add_build(Vzyntru_coprocessor ${design})
set(builds ZYNTRU_CONFIGURED_PRESET="${configured}")
foreach(preset full ntruencrypt)
  if(ZYNTRU_SIMULATE_FULL AND NOT configured STREQUAL preset)
    add_build(Vzyntru_${preset} ${hw}/presets/${preset}/zyntru_design_pkg.sv)
    string(TOUPPER ZYNTRU_${preset}_BESIDE definition)
    list(APPEND builds ${definition})
  endif()
endforeach()

# These parts of Verilator's library almost never run either.
get_target_property(trace_sources zyntru_rtl SOURCES)
list(FILTER trace_sources INCLUDE REGEX "verilated_(vcd_c|threads)")
set_source_files_properties(${trace_sources} PROPERTIES COMPILE_FLAGS "-O0 -g0")
get_target_property(rtl_includes zyntru_rtl INTERFACE_INCLUDE_DIRECTORIES)
set_property(TARGET zyntru_rtl PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES ${rtl_includes})

add_subdirectory(../recording recording)
add_library(zyntru_fabric STATIC axi_memory.cpp fabric.cpp)
target_include_directories(zyntru_fabric PUBLIC .)
target_compile_options(zyntru_fabric PRIVATE ${ZYNTRU_WARNINGS})
set_source_files_properties(fabric.cpp PROPERTIES COMPILE_DEFINITIONS "${builds}")
target_link_libraries(zyntru_fabric PUBLIC zyntru_recording PRIVATE zyntru_rtl)
export(TARGETS zyntru_rtl zyntru_recording zyntru_fabric FILE ${PROJECT_BINARY_DIR}/fabric.cmake)
