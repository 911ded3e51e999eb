#pragma once

#include <stdexcept>

namespace dejaboard {

/// The user's input is at fault. The message names the place and the cause, and is fit to show.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace dejaboard
