#pragma once

#include "library/migration/old_format.hpp"

namespace dejaboard::engine {

/// Format 1 ends with section 29. It has no digests, and does not name its collection.
OldFormat format_1();

}  // namespace dejaboard::engine
