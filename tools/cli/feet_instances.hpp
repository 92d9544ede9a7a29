/// \file
/// Foot clean-up is slow to compile, so the commands share the one copy in feet_instances.cpp.
#pragma once

#include <lissom/contact/clean_feet.hpp>

namespace lissom::inline v0 {

/// The type of clean_feet and clean_feet_live.
using CleanFeet = Result<FootReport<double>>(const Skeleton<double>&, std::span<const Leg>, const ClipView<double>&,
                                             const FootLockOptions<double>&, std::span<const FootContact>, Memory);
/// The type of detect_contacts.
using DetectContacts = Result<DetectedContacts<double>>(const Skeleton<double>&, std::span<const Leg>,
                                                        const ConstClipView<double>&, const FootLockOptions<double>&,
                                                        Memory);

extern template CleanFeet clean_feet<double>;
extern template CleanFeet clean_feet_live<double>;
extern template DetectContacts detect_contacts<double>;

}  // namespace lissom::inline v0
