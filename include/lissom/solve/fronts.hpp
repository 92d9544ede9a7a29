/// \file
/// The plan of a sparse factorisation: its columns in groups, each of which is eliminated as one small dense matrix.
#pragma once

#include <algorithm>
#include <lissom/solve/index_lists.hpp>
#include <utility>

LISSOM_BEGIN_HEADER
namespace lissom::inline v0::detail {

/// By column: the later ones that its elimination touches, which is the pattern of the factor.
inline IndexLists factor_pattern(const IndexLists& moved, int points, Memory memory) {
  const IndexLists movers = moved.transposed(points);
  IndexLists later(memory);
  // A column's pattern is its own, joined with those of the columns whose first entry it is.
  Vector<int> first_child(moved.size(), -1, memory);
  Vector<int> sibling = first_child;
  Vector<int> seen_by = first_child;
  Vector<int> pattern(memory);
  for (int column = 0; column < moved.size(); ++column) {
    pattern.clear();
    const auto join = [&](std::span<const int> others) {
      for (const int other : others) {
        if (other > column && std::exchange(seen_by[other], column) != column) pattern.push_back(other);
      }
    };
    for (const int point : moved[column]) {
      if (movers[point].front() == column) join(movers[point]);
    }
    for (int child = first_child[column]; child >= 0; child = sibling[child]) join(later[child]);
    std::sort(pattern.begin(), pattern.end());
    later.push_back(pattern);
    if (!pattern.empty()) sibling[column] = std::exchange(first_child[pattern.front()], column);
  }
  return later;
}

/// A front is some columns that are eliminated together, its pivots, and the later columns that they touch.
struct Fronts {
  IndexLists columns;  // By front, in the order of elimination: its pivots, and then the others.
  IndexLists points;   // By front: those whose first column is among its pivots.
  Vector<int> pivots;  // By front: how many it has.
  Vector<int> owners;  // By column: the front whose pivot it is.

  /// `moved` lists the points of each column. Those that move the fewest go first, so a tree gains no entries.
  Fronts(const IndexLists& moved, int point_count, Memory memory)
      : columns(memory), points(memory), pivots(memory), owners(moved.size(), memory) {
    Vector<int> order(moved.size(), memory);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return std::pair(moved[a].size(), a) < std::pair(moved[b].size(), b); });
    // From here on a column goes by its rank in that order.
    IndexLists ranked(memory), own_points(memory);
    Vector<char> is_taken(point_count, memory);
    Vector<int> list(memory);
    for (const int column : order) {
      ranked.push_back(moved[column]);
      list.clear();
      for (const int point : moved[column]) {
        if (std::exchange(is_taken[point], 1) == 0) list.push_back(point);
      }
      own_points.push_back(list);
    }
    const IndexLists later = factor_pattern(ranked, point_count, memory);
    const Vector<int> lasts = last_pivots(later, own_points, memory);

    IndexLists by_rank(memory);
    for (const int& last : lasts) by_rank.push_back({&last, 1});
    const IndexLists members = by_rank.transposed(moved.size());
    for (int last = 0; last < members.size(); ++last) {
      if (members[last].empty()) continue;
      list.clear();
      for (const int rank : members[last]) {
        owners[order[rank]] = size();
        list.insert(list.end(), own_points[rank].begin(), own_points[rank].end());
      }
      points.push_back(list);
      pivots.push_back(static_cast<int>(members[last].size()));
      list.assign(members[last].begin(), members[last].end());
      list.insert(list.end(), later[last].begin(), later[last].end());
      std::sort(list.begin(), list.end(),
                [&](int a, int b) { return std::pair(lasts[a], a) < std::pair(lasts[b], b); });
      for (int& rank : list) rank = order[rank];
      columns.push_back(list);
    }
  }

  int size() const { return columns.size(); }

 private:
  struct Size {
    double pivots, others, points;

    /// In about processor cycles: the products run in lanes, and what is left is handed on entry by entry.
    double cost() const {
      constexpr double overhead = 200;
      const double width = pivots + others;
      return (3 * points + pivots) * width * width / 8 + others * others + overhead;
    }
  };

  /// By column: the last pivot of its front. A front joins that of its first later column where one costs less than
  /// two.
  static Vector<int> last_pivots(const IndexLists& later, const IndexLists& own_points, Memory memory) {
    Vector<Size> sizes(memory);
    Vector<int> lasts(later.size(), memory);
    sizes.reserve(lasts.size());
    for (int c = 0; c < later.size(); ++c)
      sizes.push_back({1, static_cast<double>(later[c].size()), static_cast<double>(own_points[c].size())});
    for (int c = 0; c < later.size(); ++c) {
      lasts[c] = c;
      if (later[c].empty()) continue;
      Size& above = sizes[later[c].front()];
      const Size joined{above.pivots + sizes[c].pivots, above.others, above.points + sizes[c].points};
      if (joined.cost() > above.cost() + sizes[c].cost()) continue;
      above = joined;
      lasts[c] = later[c].front();
    }
    for (int c = later.size(); c-- > 0;) lasts[c] = lasts[lasts[c]];
    return lasts;
  }
};

}  // namespace lissom::inline v0::detail
LISSOM_END_HEADER
