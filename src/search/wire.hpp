// Plans and partials as bytes, for a runner whose workers are other processes. The bytes are never stored, so
// only the same version of Dejaboard reads them. A checksum guards against accidents, not against a forger.
#pragma once

#include <string>
#include <string_view>

#include "search/plan.hpp"

namespace dejaboard::engine {

std::string to_bytes(const Plan& plan);
std::string to_bytes(const Partial& partial);

/// The key under which a form of a motif is indexed.
MotifKey motif_key(const std::vector<Condition>& form);

/// These throw `InputError` for bytes that are damaged, of the other kind, or from another version.
Plan plan_from_bytes(std::string_view bytes);
Partial partial_from_bytes(std::string_view bytes);

}  // namespace dejaboard::engine
