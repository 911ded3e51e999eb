#include "search/sealed.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {

std::string seal_for(std::string_view kind, std::string_view body) {
  return fmt::format("dejaboard {} {} {:016x}\n", DEJABOARD_VERSION, kind,
                     XXH3_64bits(body.data(), body.size()));
}

void refuse_seal(std::string_view kind, std::string_view seal) {
  throw InputError(fmt::format("the bytes that begin '{}' are not a sound {} of Dejaboard {}",
                               printable(excerpt(trim(seal))), kind, DEJABOARD_VERSION));
}

}  // namespace dejaboard::engine
