// The words that the language itself has. Those of truths and functions are given in lower case.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "query/condition.hpp"

namespace dejaboard::engine {

/// A function whose operands are all sets.
struct SetFunction {
  std::string_view name;
  Term::Op op;
  std::size_t operands;
  bool gives_number = false;
};

const SetFunction* set_function(std::string_view name);
bool is_function(std::string_view name);
std::optional<Condition> truth_named(std::string_view name);

/// A number, a named set, or pieces and squares as in a piece list. Throws `InputError` for any other word.
Term term_named(std::string_view word);

}  // namespace dejaboard::engine
