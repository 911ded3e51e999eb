#pragma once

#include <string>

#include "search/hit.hpp"

namespace dejaboard {

std::string csv_header(bool near);
/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string hit_csv(const Hit& hit);

}  // namespace dejaboard
