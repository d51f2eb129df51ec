# Sets `rust_target`, and the `cargo_options` and `cargo_environment` that go with it.
set(PAPAN_CARGO_TARGET "" CACHE STRING "The Rust target, if the C compiler does not show it")

execute_process(COMMAND "${PAPAN_CARGO}" -vV OUTPUT_VARIABLE cargo_version COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*host: ([^\r\n]+).*" "\\1" rust_host "${cargo_version}")

# The compiler is asked, as CMake's own variables miss a bare CC=aarch64-linux-gnu-gcc, or -m32.
function(detect_target result)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/target")
  try_compile(papan_is_compiled "${folder}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/target.c"
              COPY_FILE "${folder}/answer")
  set(found "")
  if(papan_is_compiled)
    file(STRINGS "${folder}/answer" found REGEX "rust-target:")
  endif()
  list(TRANSFORM found REPLACE ".*rust-target:([a-z0-9_-]+).*" "\\1")
  list(REMOVE_DUPLICATES found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

set(rust_target "${PAPAN_CARGO_TARGET}")
if(NOT rust_target)
  detect_target(rust_target)
  # A distribution's own Rust may put its name in the target, as in x86_64-alpine-linux-musl.
  string(REGEX REPLACE "-[a-z]+-linux-" "-unknown-linux-" usual_host "${rust_host}")
  if(rust_target STREQUAL usual_host)
    set(rust_target "${rust_host}")
  endif()
endif()
# A machine that target.c does not know can still build for itself.
if(NOT rust_target AND NOT CMAKE_CROSSCOMPILING
   AND NOT rust_host MATCHES "^(x86_64|aarch64|i686)-.*(linux|windows|darwin)")
  set(rust_target "${rust_host}")
endif()
if(NOT rust_target MATCHES "^[^;]+$")
  message(FATAL_ERROR "papan cannot tell one Rust target from ${CMAKE_C_COMPILER}. "
    "Name it with -D PAPAN_CARGO_TARGET=..., from those that `rustc --print target-list` gives.")
endif()

cmake_path(GET PAPAN_CARGO PARENT_PATH cargo_folder)
find_program(PAPAN_RUSTC NAMES $ENV{RUSTC} rustc HINTS "${cargo_folder}" REQUIRED)
execute_process(COMMAND "${PAPAN_RUSTC}" --print target-libdir --target ${rust_target}
                OUTPUT_VARIABLE rust_libraries OUTPUT_STRIP_TRAILING_WHITESPACE
                ERROR_VARIABLE rustc_error RESULT_VARIABLE has_failed)
if(has_failed)
  message(FATAL_ERROR "Rust cannot build for ${rust_target}, so check PAPAN_CARGO_TARGET.\n${rustc_error}")
elseif(NOT EXISTS "${rust_libraries}")
  # Not an error, as cargo may be set to build the library from source.
  message(WARNING "Rust has no library for this target. Try: rustup target add ${rust_target}")
endif()
message(STATUS "papan is built for ${rust_target}")

# On musl, Rust links the C library statically by default, and then makes no shared library. Cargo
# heeds the flag against that only if it comes with the other RUSTFLAGS.
set(cargo_environment "")
if(rust_target MATCHES "musl")
  set(cargo_environment "RUSTFLAGS=$ENV{RUSTFLAGS} -Ctarget-feature=-crt-static")
endif()

# The host is named too, or else CARGO_BUILD_TARGET or cargo's build.target would choose.
set(cargo_options --target ${rust_target})
if(NOT rust_target STREQUAL rust_host)
  # The C compiler links the shared library, unless the user has named a linker.
  string(TOUPPER "CARGO_TARGET_${rust_target}_LINKER" linker_variable)
  string(REPLACE "-" "_" linker_variable "${linker_variable}")
  if(NOT DEFINED ENV{${linker_variable}} AND NOT rust_target MATCHES "msvc")
    list(APPEND cargo_options -- "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES Clang)
      list(APPEND cargo_options "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
      list(APPEND cargo_options "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
    endif()
  endif()
endif()
