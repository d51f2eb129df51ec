# Builds libpapan with cargo, and offers it as papan::papan (shared) and papan::papan_static.
# docs/platforms.md says why it does not use Corrosion.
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
set(PAPAN_PREBUILT_DIR "" CACHE PATH "Libraries that cargo has made already, to use as they are")

include(cmake/target.cmake)

# The files that cargo makes, and what Rust's standard library needs in a static link.
set(static_name libpapan.a)
set(import_name "")
set(soname_prefix "")
if(rust_target MATCHES "windows")
  set(shared_name papan.dll)
  set(soname papan.dll)
  set(import_name libpapan.dll.a)
  set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
  if(rust_target MATCHES "msvc")
    set(static_name papan.lib)
    set(import_name papan.dll.lib)
  endif()
elseif(rust_target MATCHES "apple")
  set(shared_name libpapan.dylib)
  set(soname libpapan.${abi_version}.dylib)
  set(soname_prefix @rpath/)
  set(system_libraries m)
elseif(rust_target MATCHES "android")
  set(shared_name libpapan.so)
  set(soname libpapan.so)
  set(system_libraries dl log m)
else()
  set(shared_name libpapan.so)
  set(soname libpapan.so.${abi_version})
  set(system_libraries pthread dl m)
endif()

set(libraries "${CMAKE_CURRENT_BINARY_DIR}/lib")
set(headers "${root}/include")
file(MAKE_DIRECTORY "${libraries}")

set(built "${PAPAN_CARGO_TARGET_DIR}/${rust_target}/release")
set(building
  COMMAND "${CMAKE_COMMAND}" -E env ${cargo_environment}
          "${PAPAN_CARGO}" rustc --release --locked --package papan-ffi
          --manifest-path "${root}/Cargo.toml" --target-dir "${PAPAN_CARGO_TARGET_DIR}"
          ${cargo_options})
if(PAPAN_PREBUILT_DIR)
  set(built "${PAPAN_PREBUILT_DIR}")
  set(building "")
endif()

set(copies ${soname} ${static_name} ${import_name})
set(originals ${shared_name} ${static_name} ${import_name})
set(copying "")
foreach(original copy IN ZIP_LISTS originals copies)
  list(APPEND copying
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${original}" "${libraries}/${copy}")
endforeach()
if(NOT soname STREQUAL shared_name)
  list(APPEND copying
    COMMAND "${CMAKE_COMMAND}" -E create_symlink "${soname}" "${libraries}/${shared_name}")
endif()
list(TRANSFORM copies PREPEND "${libraries}/")

# It always runs, as only cargo knows what is out of date.
add_custom_target(papan_cargo ALL ${building} ${copying} BYPRODUCTS ${copies} USES_TERMINAL VERBATIM)

configure_file(cmake/targets.cmake.in papan-targets.cmake @ONLY)
set(_papan_libraries "${libraries}")
set(_papan_programs "${libraries}")
set(_papan_headers "${headers}")
set(_papan_scope GLOBAL)
include("${CMAKE_CURRENT_BINARY_DIR}/papan-targets.cmake")
add_dependencies(papan::papan papan_cargo)
add_dependencies(papan::papan_static papan_cargo)

# Both packages find the prefix from where they are, so an installed tree can be moved.
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/papan")
configure_package_config_file(cmake/config.cmake.in papan-config.cmake
  INSTALL_DESTINATION "${package_dir}"
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(papan-config-version.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH headers_from_libraries
  "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" system_flags)
configure_file(cmake/papan.pc.in papan.pc @ONLY)

install(DIRECTORY "${libraries}/" TYPE LIB USE_SOURCE_PERMISSIONS PATTERN "*.dll" EXCLUDE)
if(import_name)
  install(PROGRAMS "${libraries}/${shared_name}" TYPE BIN)
endif()
install(DIRECTORY "${headers}/" TYPE INCLUDE)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/papan.pc"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
  "${CMAKE_CURRENT_BINARY_DIR}/papan-config.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/papan-config-version.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/papan-targets.cmake"
  DESTINATION "${package_dir}")
