#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include <array>
#include "dejaboard/error.hpp"

namespace dejaboard {

std::string to_string(const Phrase& phrase, const FieldNamer& name_of) {
  std::string text;
  for (const auto& part : phrase) {
    const Field* field = std::get_if<Field>(&part);
    text += field != nullptr ? name_of(*field) : std::get<std::string>(part);
  }
  return text;
}

Error::Error(ErrorCode code, Phrase phrase, std::string field)
    : std::runtime_error(to_string(phrase)),
      code_(code),
      phrase_(std::move(phrase)),
      field_(std::move(field)) {
  for (const auto& part : phrase_) {
    if (const Field* named = std::get_if<Field>(&part); named != nullptr && field_.empty())
      field_ = named->name;
  }
}

InputError InputError::under(const std::string& field) const {
  Phrase whole{Field{field}, ": "};
  whole.insert(whole.end(), phrase().begin(), phrase().end());
  return {code(), std::move(whole)};
}

const char* code_name(ErrorCode code) {
  constexpr std::array names{
      "bad_input", "unknown_square", "cut_off",   "unknown_collection", "unknown_game",    "queue_full",
      "busy",      "timed_out",      "cancelled", "site_failure",       "library_failure", "damaged_library",
      "no_board"};
  static_assert(names.size() == static_cast<std::size_t>(ErrorCode::no_board) + 1);
  return names.at(static_cast<std::size_t>(code));
}

}  // namespace dejaboard
