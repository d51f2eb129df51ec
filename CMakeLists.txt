# The C library's build lives in ffi/. This lets `cmake -S .` and add_subdirectory take the root.
cmake_minimum_required(VERSION 3.21)
project(papan_root LANGUAGES C)
add_subdirectory(ffi)
