#pragma once

#include "base/json.hpp"
#include "dejaboard/summary.hpp"

namespace dejaboard::engine {

Json summary_json(const Summary& summary);

}  // namespace dejaboard::engine
