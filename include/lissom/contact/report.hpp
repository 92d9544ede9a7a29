/// \file
/// The outcome of cleaning a clip's feet.
#pragma once

#include <lissom/contact/leg.hpp>

namespace lissom::inline v0 {

/// What a clean-up did.
template <typename T>
struct FootReport {
  Vector<FootContact> contacts;  ///< By frame, then leg.
  T sliding_before = 0;          ///< foot_sliding during those contacts, in the skeleton's unit a second.
  T sliding_after = 0;           ///< The same, of the result.
  T leg_length = 0;              ///< In the skeleton's unit.
};

}  // namespace lissom::inline v0
