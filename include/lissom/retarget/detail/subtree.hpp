/// \file
/// The joints below one, in time that does not grow with their depth.
#pragma once

#include <lissom/core/skeleton.hpp>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// For each joint, whether it is `top` or lies below it. All lie below none.
template <typename T>
Vector<char> subtree(const Skeleton<T>& skeleton, int top, Memory memory) {
  Vector<char> inside(static_cast<std::size_t>(skeleton.size()), top == none ? 1 : 0, memory);
  for (int joint = top; top != none && joint < skeleton.size(); ++joint) {
    if (const int parent = skeleton.parent(joint); joint == top || (parent != none && inside[parent] != 0))
      inside[joint] = 1;
  }
  return inside;
}

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
