/// \file
/// Medians and other ranks of a list, in linear time. The list is reordered.
#pragma once

#include <algorithm>
#include <lissom/core/config.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// The value that sorting would put at `rank`.
template <typename List>
typename List::value_type value_at_rank(List& values, std::size_t rank) {
  LISSOM_ASSERT(rank < values.size());
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// The middle value, the greater of two, and 0 for none.
template <typename List>
typename List::value_type median_of(List& values) {
  return values.empty() ? 0 : value_at_rank(values, values.size() / 2);
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
