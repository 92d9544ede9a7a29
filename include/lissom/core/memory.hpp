/// \file
/// The caller's allocator, and the containers that draw on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <lissom/core/config.hpp>
#include <new>
#include <string>
#include <type_traits>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

LISSOM_BEGIN_HEADER
namespace lissom::inline v0 {

namespace detail {

#ifdef MADV_HUGEPAGE
// Faulting in small pages would be a third of the work on a long clip, so large blocks ask for huge ones.
inline constexpr std::size_t huge_page = std::size_t{1} << 21;
#else
inline constexpr std::size_t huge_page = ~std::size_t{0};
#endif

/// Asks for huge pages wherever a block that is yet to be written holds a whole one.
inline void advise_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  const std::size_t lead = (huge_page - reinterpret_cast<std::uintptr_t>(block) % huge_page) % huge_page;
  if (bytes >= lead + huge_page)
    madvise(static_cast<char*>(block) + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

inline void* heap_allocate(void* /*context*/, std::size_t bytes, std::size_t alignment) {
  if (bytes < huge_page) return ::operator new(bytes, std::align_val_t(alignment));
  bytes += (huge_page - bytes % huge_page) % huge_page;
  void* block = ::operator new(bytes, std::align_val_t(huge_page));
  advise_huge_pages(block, bytes);
  return block;
}

inline void heap_deallocate(void* /*context*/, void* block, std::size_t bytes, std::size_t alignment) {
  ::operator delete(block, std::align_val_t(bytes < huge_page ? alignment : huge_page));
}

}  // namespace detail

/// Where set-up memory comes from: the global heap, unless an engine fills in its own functions.
/// Unlike `std::pmr`, it needs no virtual base and no global default, and every standard library can build it.
struct Memory {
  /// Returns `bytes` of storage. It must not return null.
  void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = detail::heap_allocate;
  /// Takes back what `allocate` returned for the same size and alignment.
  void (*deallocate)(void* context, void* block, std::size_t bytes, std::size_t alignment) = detail::heap_deallocate;
  /// Handed to both functions. It must outlive every object that was given this Memory, and their copies.
  void* context = nullptr;

  /// Equal when either can free the other's blocks.
  bool operator==(const Memory&) const = default;
};

/// Lets a standard container draw on a Memory.
template <typename T>
struct Allocator {
  /// \name The standard allocator interface
  /// @{
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Allocator() = default;
  Allocator(const Memory& source) : memory(source) {}
  template <typename Other>
  Allocator(const Allocator<Other>& other) : memory(other.memory) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(memory.allocate(memory.context, count * sizeof(T), alignof(T)));
  }
  void deallocate(T* block, std::size_t count) {
    memory.deallocate(memory.context, block, count * sizeof(T), alignof(T));
  }
  bool operator==(const Allocator&) const = default;
  /// @}

  Memory memory;  ///< The source of every block.
};

/// A vector on the caller's allocator: `Vector<int> parents(count, -1, memory)`.
template <typename T>
using Vector = std::vector<T, Allocator<T>>;

/// A string on the caller's allocator.
using String = std::basic_string<char, std::char_traits<char>, Allocator<char>>;

}  // namespace lissom::inline v0
LISSOM_END_HEADER
