# Firmware. example/ and template/ are projects of their own, for an installed library.
add_library(zyntru_measure STATIC measure/events.c measure/measure.c measure/operations.c
                                  measure/request.c measure/rsa_keys.c measure/rsa_operations.c)
target_include_directories(zyntru_measure PUBLIC measure)
target_link_libraries(zyntru_measure PUBLIC zyntru)
target_compile_options(zyntru_measure PRIVATE ${ZYNTRU_WARNINGS})

# A bare-metal program, from the sources that follow its name.
function(zyntru_firmware name)
  add_executable(${name} ${ARGN} board/bring_up.c board/on_baremetal.c)
  target_include_directories(${name} PRIVATE board)
  target_link_libraries(${name} PRIVATE zyntru_measure zyntru_baremetal)
  target_compile_options(${name} PRIVATE ${ZYNTRU_WARNINGS})
endfunction()

zyntru_firmware(demo demo.c)
zyntru_firmware(bench bench.c)
add_executable(ntt ntt/main.c ntt/transform.c ntt/transform_neon.c)
target_link_libraries(ntt PRIVATE zyntru zyntru_baremetal)
target_compile_options(ntt PRIVATE ${ZYNTRU_WARNINGS})
add_custom_target(firmware DEPENDS demo bench ntt)

set(ZYNTRU_LIBCRYPTO "" CACHE FILEPATH "OpenSSL's libcrypto.a for armhf, to measure against")
if(ZYNTRU_LIBCRYPTO)
  zyntru_firmware(bench_openssl bench.c openssl_peer.c openssl_platform.c)
  target_link_libraries(bench_openssl PRIVATE ${ZYNTRU_LIBCRYPTO})
  # No enumeration crosses between the two.
  target_link_options(bench_openssl PRIVATE LINKER:--no-enum-size-warning)
endif()

set(ZYNTRU_PEER "" CACHE FILEPATH "An ARM static library with NIST's API, for bench_peer")
set(ZYNTRU_PEER_SCHEME "" CACHE STRING "The scheme that it implements")
set(ZYNTRU_PEER_LENGTH "unsigned long long" CACHE STRING "The type of its randombytes' length")
if(ZYNTRU_PEER)
  execute_process(COMMAND ${CMAKE_NM} --defined-only --extern-only ${ZYNTRU_PEER}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[A-Za-z0-9_]*kem[A-Za-z0-9_]*_keypair\n" prefix "${symbols}")
  list(LENGTH prefix found)
  if(found GREATER 1)
    list(FILTER prefix INCLUDE REGEX "${ZYNTRU_PEER_SCHEME}_")
    list(LENGTH prefix found)
  endif()
  if(NOT found EQUAL 1 OR NOT ZYNTRU_PEER_SCHEME)
    message(FATAL_ERROR "Name the peer's scheme with PEER_SCHEME; ${ZYNTRU_PEER} must define one "
                        "function for it that is named like crypto_kem_keypair")
  endif()
  string(REPLACE "keypair\n" "" prefix "${prefix}")

  zyntru_firmware(bench_peer bench.c peer.c)
  target_link_libraries(bench_peer PRIVATE ${ZYNTRU_PEER})
  target_compile_definitions(bench_peer PRIVATE PEER_PREFIX=${prefix}
                             PEER_SCHEME="${ZYNTRU_PEER_SCHEME}"
                             "PEER_LENGTH=${ZYNTRU_PEER_LENGTH}")
endif()
