/// \file
/// The version, the assertion hook, the inlining hints and the headers' warnings.
#pragma once

#include <cassert>

#define LISSOM_VERSION "0.1.0"  ///< Major, minor and patch.

#ifndef LISSOM_ASSERT
/// Checks a caller's side of a contract. Define it before any lissom header to use an engine's own assert.
#define LISSOM_ASSERT(condition) assert(condition)
#endif

// A lane stays in registers only while every operation on it is inlined, and compilers give up early on their own.
// LISSOM_NO_FORCED_INLINE gives that speed up for quicker builds, as under sanitizers.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(LISSOM_NO_FORCED_INLINE)
#define LISSOM_INLINE [[gnu::always_inline]] inline
#define LISSOM_FLATTEN [[gnu::flatten]]
#else
#define LISSOM_INLINE inline  ///< Marks a few instructions that must vanish into their caller.
#define LISSOM_FLATTEN        ///< Marks a kernel into which all that it calls is inlined.
#endif

// g++ 12.1 and 12.2 warn of their own AVX-512 intrinsics wherever Eigen inlines one (GCC bug 105593).
#if defined(__AVX512F__) && __GNUC__ == 12 && __GNUC_MINOR__ < 3
#define LISSOM_QUIET_INTRINSICS \
  _Pragma("GCC diagnostic ignored \"-Wmaybe-uninitialized\"") _Pragma("GCC diagnostic ignored \"-Wuninitialized\"")
#else
#define LISSOM_QUIET_INTRINSICS  ///< Part of LISSOM_BEGIN_HEADER: silences a compiler's warnings of its own code.
#endif

// Joints and frames are counted in `int`, as Eigen's indices are signed, and index standard containers. clang's
// -Wconversion warns of each such index, so every header turns that one warning off for its own lines.
#if defined(__GNUC__) || defined(__clang__)
#define LISSOM_BEGIN_HEADER \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"") LISSOM_QUIET_INTRINSICS
#define LISSOM_END_HEADER _Pragma("GCC diagnostic pop")
#else
#define LISSOM_BEGIN_HEADER  ///< Stands before a header's namespace, and sets lissom's warnings.
#define LISSOM_END_HEADER    ///< Stands after it, and restores the user's.
#endif

// Only a failure is cold: g++ takes whatever follows a cold call for cold too, and would build a game loop for size.
#ifdef __GNUC__
#define LISSOM_OUTLINE [[gnu::noinline]]
#define LISSOM_COLD [[gnu::noinline, gnu::cold]]
#else
#define LISSOM_OUTLINE  ///< Marks set-up, or a rare branch of a kernel: it is compiled once, not in each caller.
#define LISSOM_COLD     ///< Marks what runs only on a failure, so that the way to it is compiled for size.
#endif

/// All of lissom. The inline namespace carries the major version, so two versions can share a program.
namespace lissom::inline v0 {}
