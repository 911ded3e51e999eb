#include "library/migration/format_2.hpp"

namespace dejaboard::engine {

OldFormat format_2() { return {{2, {format::places, format::round_keys}}}; }

}  // namespace dejaboard::engine
