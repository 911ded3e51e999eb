// A request's options, as the public classes and JSON have them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "dejaboard/query.hpp"
#include "query/spec/printing.hpp"

namespace dejaboard::engine {

std::vector<Option> public_options(PrintedOptions printed);

/// Works out the changes from one request to each of those that are derived from it.
class ChangesFrom {
 public:
  explicit ChangesFrom(const SearchSpec& spec) : from_(options_of(spec.as_sent ? *spec.as_sent : spec)) {}

  Changes to(const SearchSpec& spec) const {
    return public_options(changes_between(from_, options_of(spec)));
  }

 private:
  PrintedOptions from_;
};

/// Fields of `POST /search`: true for a flag, an array for an option that can be repeated, and null for an
/// option without values.
Json options_json(const std::vector<Option>& options);
/// The bytes of the field `picture`. Throws `InputError`.
std::string picture_from_base64(std::string_view text);
Json clues_json(const std::vector<ClueInfo>& clues);
Json understanding_json(const Understanding& understood);

}  // namespace dejaboard::engine
