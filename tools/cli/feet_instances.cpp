#include "feet_instances.hpp"

namespace lissom::inline v0 {

template CleanFeet clean_feet<double>;
template CleanFeet clean_feet_live<double>;
template DetectContacts detect_contacts<double>;

}  // namespace lissom::inline v0
