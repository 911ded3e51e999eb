#include "query/name_query.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

std::uint64_t bit_of_spelling(std::string_view name) {
  return name.empty() ? 0
                      : std::uint64_t{1} << ((name.size() * 7 + static_cast<unsigned char>(name[0])) % 64);
}

}  // namespace

void NameQuery::check_length(std::string_view text) {
  constexpr std::size_t longest = 500;
  if (text.size() > longest) throw InputError(fmt::format("a name can have up to {} characters", longest));
}

NameQuery NameQuery::of(Kind kind, std::string_view text, bool whole_words) {
  check_length(text);
  return {kind, std::string(trim(text)), whole_words};
}

NameMatcher::NameMatcher(const NameQuery& query) : query_(std::make_shared<const NameQuery>(query)) {
  for (const std::string& spelling : query.spellings) spelling_bits_ |= bit_of_spelling(spelling);
}

bool NameMatcher::fits(std::string_view name) const {
  if (query_->empty()) return true;
  return (spelling_bits_ & bit_of_spelling(name)) != 0 &&
         std::binary_search(query_->spellings.begin(), query_->spellings.end(), name);
}

}  // namespace dejaboard::engine
