# Builds libpapan with cargo, and offers it as papan::papan (shared) and papan::papan_static.
cmake_minimum_required(VERSION 3.21)

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
file(STRINGS "${root}/Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
file(STRINGS build.rs abi_version REGEX "^const ABI_VERSION")
string(REGEX REPLACE ".*= ([0-9]+).*" "\\1" abi_version "${abi_version}")
project(papan VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(PAPAN_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(PAPAN_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

# The last line of each branch is what Rust's standard library needs in a static link.
if(APPLE)
  set(shared_name libpapan.dylib)
  set(soname libpapan.${abi_version}.dylib)
  set(system_libraries m)
elseif(UNIX)
  set(shared_name libpapan.so)
  set(soname libpapan.so.${abi_version})
  set(system_libraries pthread dl m)
else()
  message(FATAL_ERROR "This CMake build is for Unix. Run: cargo build --release -p papan-ffi")
endif()

set(built "${PAPAN_CARGO_TARGET_DIR}/release")
set(libraries "${CMAKE_CURRENT_BINARY_DIR}/lib")
set(headers "${root}/include")
file(MAKE_DIRECTORY "${libraries}")

# It always runs, as only cargo knows what is out of date.
add_custom_target(papan_cargo ALL
  COMMAND "${PAPAN_CARGO}" build --release --locked --package papan-ffi
          --manifest-path "${root}/Cargo.toml" --target-dir "${PAPAN_CARGO_TARGET_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${shared_name}" "${libraries}/${soname}"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/libpapan.a" "${libraries}/libpapan.a"
  COMMAND "${CMAKE_COMMAND}" -E create_symlink "${soname}" "${libraries}/${shared_name}"
  BYPRODUCTS "${libraries}/${soname}" "${libraries}/libpapan.a"
  USES_TERMINAL VERBATIM)

configure_file(cmake/targets.cmake.in papan-targets.cmake @ONLY)
set(_papan_libraries "${libraries}")
set(_papan_headers "${headers}")
set(_papan_scope GLOBAL)
include("${CMAKE_CURRENT_BINARY_DIR}/papan-targets.cmake")
add_dependencies(papan::papan papan_cargo)
add_dependencies(papan::papan_static papan_cargo)

# Both packages find the prefix from where they are, so an installed tree can be moved.
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/papan")
configure_package_config_file(cmake/config.cmake.in papan-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(papan-config-version.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH headers_from_libraries
  "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" system_flags)
configure_file(cmake/papan.pc.in papan.pc @ONLY)

install(DIRECTORY "${libraries}/" TYPE LIB USE_SOURCE_PERMISSIONS)
install(DIRECTORY "${headers}/" TYPE INCLUDE)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/papan.pc"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
  "${CMAKE_CURRENT_BINARY_DIR}/papan-config.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/papan-config-version.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/papan-targets.cmake"
  DESTINATION "${package_dir}")
