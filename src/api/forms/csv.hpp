#pragma once

#include <string>

#include "api/forms/columns.hpp"

namespace dejaboard::engine {

std::string csv_header(RowKind kind);
/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_row(const Row& row, RowKind kind);

}  // namespace dejaboard::engine
