/// \file
/// Memory for whole clips.
#pragma once

#include <cstdint>
#include <lissom/core/memory.hpp>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace lissom::inline v0::io::detail {

/// The global heap, with large blocks on huge pages: faulting in small ones is a good part of reading a long clip.
inline Memory large_memory() {
  Memory memory;
#ifdef MADV_HUGEPAGE
  memory.allocate = [](void* context, std::size_t bytes, std::size_t alignment) {
    constexpr std::size_t huge_page = std::size_t{1} << 21;
    void* block = Memory().allocate(context, bytes, alignment);
    const std::size_t lead = huge_page - reinterpret_cast<std::uintptr_t>(block) % huge_page;
    if (bytes >= lead + huge_page)
      madvise(static_cast<char*>(block) + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
    return block;
  };
#endif
  return memory;
}

}  // namespace lissom::inline v0::io::detail
