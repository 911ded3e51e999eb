#include "search/serialization.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/build_hash.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

std::string this_build() { return fmt::format("{}+{}", DEJABOARD_VERSION, build_hash()); }

}  // namespace

std::string header_for(std::string_view kind, std::string_view body) {
  return fmt::format("dejaboard {} {} {:016x}\n", this_build(), kind, XXH3_64bits(body.data(), body.size()));
}

void reject_header(std::string_view kind, std::string_view header) {
  const std::vector<std::string_view> words = split_words(trim(header));
  if (words.size() == 4 && words[0] == "dejaboard" && words[1] != this_build()) {
    throw InputError(fmt::format(
        "the {} comes from Dejaboard {}, but this is Dejaboard {}; install one build on all machines", kind,
        printable(excerpt(words[1])), this_build()));
  }
  throw InputError(fmt::format("the bytes that begin '{}' are not a valid {} of Dejaboard {}",
                               printable(excerpt(trim(header))), kind, this_build()));
}

}  // namespace dejaboard::engine
