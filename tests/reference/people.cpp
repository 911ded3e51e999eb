#include "reference/people.hpp"

#include <set>
#include <string>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine::reference {

bool is_named(const NameQuery& query, std::string_view name) {
  const std::set<std::string> surnames{"reti", "anna", "annabel", "bob", "stahlberg"};
  const std::string typed = fold(query.text), written = fold(name);
  if (surnames.contains(typed)) return written.substr(0, written.find(',')) == typed;
  const bool may_be_username = !contains(written, ' ');
  return may_be_username ? contains(written, typed) : contains(" " + written, " " + typed);
}

}  // namespace dejaboard::engine::reference
