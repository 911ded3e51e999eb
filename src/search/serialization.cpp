#include "search/serialization.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {

std::string header_for(std::string_view kind, std::string_view body) {
  return fmt::format("dejaboard {} {} {:016x}\n", DEJABOARD_VERSION, kind,
                     XXH3_64bits(body.data(), body.size()));
}

void reject_header(std::string_view kind, std::string_view header) {
  throw InputError(fmt::format("the bytes that begin '{}' are not a sound {} of Dejaboard {}",
                               printable(excerpt(trim(header))), kind, DEJABOARD_VERSION));
}

}  // namespace dejaboard::engine
