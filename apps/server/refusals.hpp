#pragma once

#include <exception>

#include "dejaboard/options.hpp"
#include "server/http.hpp"

namespace dejaboard {

/// Turns an error into a status and JSON. The server's own faults go to `log`, and a visitor is not told
/// their cause, which may name its files.
Response refusal_for(const std::exception_ptr& error, bool is_for_visitor, const Log& log);

}  // namespace dejaboard
