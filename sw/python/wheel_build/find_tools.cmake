# Decides which parts a wheel gets, from the tools at hand. Only the library is needed. The reason
# why another part is left out goes into the wheel, for `zyntru info`.
set(ZYNTRU_OVERLAY "" CACHE FILEPATH "A .bit to put into the wheel, with its .hwh beside it")
set(ZYNTRU_LINUX_PROGRAMS OFF)
find_package(Python COMPONENTS Interpreter REQUIRED)

# Sets `folder` to where the package is, or to nothing if it is not installed.
function(find_python_package name folder)
  set(locations "importlib.util.find_spec('${name}').submodule_search_locations")
  execute_process(
    COMMAND ${Python_EXECUTABLE} -c "import importlib.util; print(${locations}[0])"
    OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${folder} "${found}" PARENT_SCOPE)
endfunction()

# Finds or installs Verilator. If the simulation cannot be built, `obstacle` says why.
function(prepare_simulation obstacle)
  if(CMAKE_CROSSCOMPILING OR CMAKE_SYSTEM_PROCESSOR MATCHES "^armv7")
    set(${obstacle} "a board does not need it: install zyntru on a PC for that" PARENT_SCOPE)
    return()
  endif()
  include(CheckLanguage)
  check_language(CXX)
  if(NOT CMAKE_CXX_COMPILER)
    set(${obstacle} "the build had no C++ compiler: install g++, and reinstall zyntru" PARENT_SCOPE)
    return()
  endif()

  set(prefix ${PROJECT_SOURCE_DIR}/.tools/hdl)
  if(NOT EXISTS ${prefix}/share/verilator/verilator-config.cmake)
    set(prefix ${PROJECT_BINARY_DIR}/verilator)
    message(STATUS "Installing Verilator for this build")
    set(installer ${PROJECT_SOURCE_DIR}/scripts/install_hdl_tools.py)
    file(READ ${installer} script)
    string(REGEX MATCH "SIMULATOR = .\"([^]]*)\"" line "${script}")
    string(REPLACE "\", \"" ";" pins "${CMAKE_MATCH_1}")
    execute_process(COMMAND ${Python_EXECUTABLE} ${installer} ${prefix} ${pins})
  endif()
  if(NOT EXISTS ${prefix}/share/verilator/verilator-config.cmake)
    set(${obstacle} "the build could not get Verilator from conda-forge: reinstall zyntru online"
        PARENT_SCOPE)
    return()
  endif()
  set(verilator_DIR ${prefix}/share/verilator CACHE PATH "" FORCE)
endfunction()

# Finds the ARM compiler and the emulator. If one is missing, `obstacle` says which.
function(prepare_virtual_board obstacle)
  execute_process(COMMAND arm-none-eabi-gcc -print-file-name=libc.a OUTPUT_VARIABLE newlib)
  if(NOT newlib MATCHES "^/")
    string(CONCAT reason "the build had no ARM compiler: install gcc-arm-none-eabi and "
                         "libnewlib-arm-none-eabi, and reinstall zyntru")
    set(${obstacle} ${reason} PARENT_SCOPE)
    return()
  endif()
  find_python_package(unicorn unicorn)
  find_python_package(capstone capstone)
  find_library(UNICORN_LIBRARY libunicorn.a PATHS ${unicorn}/lib NO_DEFAULT_PATH)
  find_library(CAPSTONE_WHEEL_LIBRARY capstone PATHS ${capstone}/lib NO_DEFAULT_PATH)
  if(NOT UNICORN_LIBRARY OR NOT CAPSTONE_WHEEL_LIBRARY)
    set(${obstacle} "the build had no Unicorn or Capstone: reinstall zyntru with build isolation"
        PARENT_SCOPE)
  endif()
endfunction()

prepare_simulation(no_simulation)
if(no_simulation)
  set(no_virtual_board ${no_simulation})
else()
  set(ZYNTRU_SIMULATION ON)
  prepare_virtual_board(no_virtual_board)
endif()
if(no_virtual_board)
  message(WARNING "This wheel will have no virtual board, because ${no_virtual_board}")
else()
  set(ZYNTRU_VIRTUAL_BOARD ON)
endif()
