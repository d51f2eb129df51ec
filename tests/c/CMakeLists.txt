# The C and C++ tests and examples, built as a project that uses papan would build them.
cmake_minimum_required(VERSION 3.21)
project(papan_tests LANGUAGES C CXX)
enable_testing()
add_subdirectory(../.. papan)
find_package(Threads REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# An imported target's headers would count as the system's, and their warnings would be hidden.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -g)
add_compile_definitions("DATA=\"${CMAKE_CURRENT_SOURCE_DIR}/../data/\"")

# The address sanitizer includes the leak sanitizer, and sees the library's allocations too.
set(SANITIZE address,undefined CACHE STRING "The sanitizers, or nothing to run under valgrind")
if(SANITIZE)
  add_compile_options(-fsanitize=${SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SANITIZE})
endif()

function(program source library)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} ${library} Threads::Threads)
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
endfunction()

file(GLOB tests CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER tests EXCLUDE REGEX "allocations|out_of_memory")
foreach(source ${tests} ../../ffi/examples/play_and_undo.c)
  program(${source} papan::papan)
endforeach()

# MinGW cannot link a static library that was built for Microsoft's runtime.
set(static papan::papan_static)
if(MINGW AND PAPAN_CARGO_TARGET MATCHES msvc)
  set(static papan::papan)
endif()
program(../../ffi/examples/engine.cpp ${static} dam 4)
set_tests_properties(engine PROPERTIES PASS_REGULAR_EXPRESSION "White wins"
                                       FAIL_REGULAR_EXPRESSION "Sanitizer")

add_executable(terminal ../../ffi/examples/terminal.c)
target_link_libraries(terminal papan::papan)
add_test(NAME terminal COMMAND sh -c
  "yes 'z\na\nb\nc' | head -n 400 |
   ${CMAKE_CROSSCOMPILING_EMULATOR} '$<TARGET_FILE:terminal>' 'chongkak(holes=3,rounds=1)' 1")
set_tests_properties(terminal PROPERTIES PASS_REGULAR_EXPRESSION "legal moves are.*wins"
                                         FAIL_REGULAR_EXPRESSION "Sanitizer")

if(NOT APPLE AND NOT WIN32)
  program(allocations.cpp papan::papan_static)
  target_link_options(allocations PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign)
endif()

# The sanitizers need more address space than this test allows, and only Linux keeps to the cap.
# An emulator ignores it.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  program(out_of_memory.c papan::papan)
  target_compile_options(out_of_memory PRIVATE -fno-sanitize=all)
  target_link_options(out_of_memory PRIVATE -fno-sanitize=all)
endif()

# bad_calls.cpp tries every function that the header declares.
set(header "${CMAKE_CURRENT_SOURCE_DIR}/../../include/papan.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" declarations)
string(REGEX REPLACE "\n +" " " declarations "${declarations}")
string(REGEX MATCHALL "\npapan_status papan_[a-z_]+\\([^)]*\\)" functions "${declarations}")
list(TRANSFORM functions REPLACE "papan_status ([a-z_]+).(.*).$" "TRY(\\1, \"\\2\")")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/functions.inc" ${functions} "\n")
target_include_directories(bad_calls PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# The time limit of each test, in seconds. An emulator needs more.
set(time_limit 300)
if(CMAKE_CROSSCOMPILING)
  set(time_limit 1800)
endif()
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT ${time_limit})
