/* Spells the Rust target that the C compiler builds for. It is compiled, and never run. */
#include <limits.h> /* Defines __GLIBC__ where that is the C library. */
#ifdef __APPLE__
#include <TargetConditionals.h>
#endif

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__ILP32__)
#define PROCESSOR "x86_64"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PROCESSOR "aarch64"
#elif defined(__i386__) || defined(_M_IX86)
#define PROCESSOR "i686"
#endif

#if defined(__ANDROID__) && defined(__arm__)
#define PROCESSOR "armv7"
#define SYSTEM "linux-androideabi"
#elif defined(__ANDROID__)
#define SYSTEM "linux-android"
#elif defined(__linux__) && defined(__GLIBC__)
#define SYSTEM "unknown-linux-gnu"
#elif defined(__linux__)
#define SYSTEM "unknown-linux-musl"
#elif defined(__MINGW32__)
#define SYSTEM "pc-windows-gnu"
#elif defined(_MSC_VER)
#define SYSTEM "pc-windows-msvc"
#elif defined(__APPLE__) && TARGET_OS_OSX
#define SYSTEM "apple-darwin"
#endif

#if defined(PROCESSOR) && defined(SYSTEM)
const char papan_target[] = "rust-target:" PROCESSOR "-" SYSTEM;
#else
const char papan_target[] = "";
#endif
