# Builds and installs the C library in one command:
#
#     cmake -D PREFIX=/usr/local -P ffi/install.cmake
#
# BUILD_DIR is where it builds, and OPTIONS is a list of further arguments for CMake. Any other -D,
# such as CMAKE_TOOLCHAIN_FILE, is passed on.
cmake_minimum_required(VERSION 3.21)
if(NOT PREFIX)
  message(FATAL_ERROR "Say where to install, before -P: cmake -D PREFIX=/usr/local -P ...")
endif()
get_filename_component(PREFIX "${PREFIX}" ABSOLUTE)
if(NOT BUILD_DIR)
  set(BUILD_DIR "${CMAKE_CURRENT_LIST_DIR}/../build/install")
  # The last run may have been for another target. Cargo's own work is kept.
  file(REMOVE_RECURSE "${BUILD_DIR}/CMakeCache.txt" "${BUILD_DIR}/CMakeFiles" "${BUILD_DIR}/lib")
endif()

if(CMAKE_TOOLCHAIN_FILE)
  get_filename_component(CMAKE_TOOLCHAIN_FILE "${CMAKE_TOOLCHAIN_FILE}" ABSOLUTE)
endif()
get_cmake_property(settings CACHE_VARIABLES)
list(REMOVE_ITEM settings PREFIX BUILD_DIR OPTIONS)
foreach(name IN LISTS settings)
  string(REPLACE ";" "\\;" value "${${name}}")
  list(APPEND OPTIONS "-D${name}=${value}")
endforeach()

execute_process(COMMAND "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}" -B "${BUILD_DIR}"
                        "-DCMAKE_INSTALL_PREFIX=${PREFIX}" -DCMAKE_INSTALL_LIBDIR=lib ${OPTIONS}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD_DIR}" --target install
                COMMAND_ERROR_IS_FATAL ANY)
