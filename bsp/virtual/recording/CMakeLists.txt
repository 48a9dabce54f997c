# zyntru_recording: waveforms and activity of a Verilated model. It needs that model's runtime.
set(verilator_headers ${VERILATOR_ROOT}/include)

# Verilator's FST writer needs two compressors, which are installed beside it. But zlib's archive
# and Unicorn both define crc32, so only its header is used, with the library that GCC itself needs.
cmake_path(SET prefix NORMALIZE ${VERILATOR_ROOT}/../..)
find_library(ZYNTRU_LZ4 liblz4.a HINTS ${prefix}/lib REQUIRED)
find_library(ZYNTRU_SHARED_ZLIB libz.so.1 PATHS ${prefix}/lib REQUIRED)
file(GLOB fst_writer ${verilator_headers}/fstcpp/*.cpp)
file(GLOB own_sources CONFIGURE_DEPENDS *.cpp)

add_library(zyntru_recording STATIC ${own_sources} ${fst_writer})
target_include_directories(zyntru_recording PUBLIC .)
target_include_directories(zyntru_recording SYSTEM PRIVATE ${verilator_headers} ${prefix}/include)
target_link_libraries(zyntru_recording PRIVATE ${ZYNTRU_LZ4} ${ZYNTRU_SHARED_ZLIB})
target_compile_options(zyntru_recording PRIVATE -O1 -g0)
set_source_files_properties(${own_sources} PROPERTIES COMPILE_OPTIONS "${ZYNTRU_WARNINGS}")

# For the simulators that Python builds.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/recording-parts.txt CONTENT
     "$<TARGET_FILE:zyntru_recording>\n${ZYNTRU_LZ4}\n${ZYNTRU_SHARED_ZLIB}\n")
