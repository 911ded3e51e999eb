#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include "dejaboard/error.hpp"

namespace dejaboard {
namespace {

std::string join(const Phrase& phrase, const std::function<std::string(const Field&)>& name_of) {
  std::string text;
  for (const auto& part : phrase) {
    const Field* field = std::get_if<Field>(&part);
    text += field != nullptr ? name_of(*field) : std::get<std::string>(part);
  }
  return text;
}

}  // namespace

Error::Error(ErrorCode code, Phrase phrase, std::string field)
    : std::runtime_error(join(phrase, &Field::name)),
      code_(code),
      phrase_(std::move(phrase)),
      field_(std::move(field)) {
  for (const auto& part : phrase_) {
    if (const Field* named = std::get_if<Field>(&part); named != nullptr && field_.empty())
      field_ = named->name;
  }
}

std::string Error::message(const std::function<std::string(const Field&)>& name_of) const {
  return join(phrase_, name_of);
}

InputError InputError::under(const std::string& field) const {
  Phrase whole{Field{field}, ": "};
  whole.insert(whole.end(), phrase().begin(), phrase().end());
  return {code(), std::move(whole)};
}

}  // namespace dejaboard
