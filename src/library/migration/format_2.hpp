#pragma once

#include "library/migration/old_format.hpp"

namespace dejaboard::engine {

OldFormat format_2();

}  // namespace dejaboard::engine
