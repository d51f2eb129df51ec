# The C tests and examples, built as a project that uses papan would build them.
cmake_minimum_required(VERSION 3.21)
project(papan_tests LANGUAGES C)
enable_testing()
add_subdirectory(../.. papan)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

foreach(source game.c bulk.c ../../ffi/examples/play_and_undo.c)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} papan::papan)
  add_test(${name} ${name})
endforeach()
