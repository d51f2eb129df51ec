# Sets `rust_target`, and for a cross build what cargo must be told of it.
set(PAPAN_CARGO_TARGET "" CACHE STRING "The Rust target, if the C compiler does not show it")

execute_process(COMMAND "${PAPAN_CARGO}" -vV OUTPUT_VARIABLE about COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*host: ([^\r\n]+).*" "\\1" rust_host "${about}")

# The compiler is asked, as CMake's own variables miss a bare CC=aarch64-linux-gnu-gcc, or -m32.
function(ask_the_compiler result)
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
  ask_the_compiler(rust_target)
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
                ERROR_VARIABLE complaint RESULT_VARIABLE has_failed)
if(has_failed)
  message(FATAL_ERROR "Rust cannot build for ${rust_target}, so check PAPAN_CARGO_TARGET.\n${complaint}")
elseif(NOT EXISTS "${rust_libraries}")
  # Not an error, as cargo may be set to build the library from source.
  message(WARNING "Rust has no library for this target. Try: rustup target add ${rust_target}")
endif()
message(STATUS "papan is built for ${rust_target}")

set(built "${PAPAN_CARGO_TARGET_DIR}/release")
set(cargo_options "")
if(NOT rust_target STREQUAL rust_host)
  set(built "${PAPAN_CARGO_TARGET_DIR}/${rust_target}/release")
  set(cargo_options --target ${rust_target})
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
