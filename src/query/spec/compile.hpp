#pragma once

#include "query/motifs.hpp"
#include "query/query.hpp"
#include "query/spec/search_spec.hpp"

namespace dejaboard::engine {

/// Turns a request into the tree that is searched for. Throws `InputError`, with the option as its field, for
/// a condition that cannot be read or a motif that `motifs` lacks.
Query compile(const SearchSpec& spec, const Motifs& motifs);

}  // namespace dejaboard::engine
