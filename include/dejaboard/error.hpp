#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "dejaboard/export.hpp"

namespace dejaboard {

/// What kind of thing went wrong. Programs decide by this, never by the words of a message.
enum class ErrorCode : std::uint8_t {
  bad_input,
  /// A notation needs to know what is on a square, and the pattern does not say.
  unknown_square,
  /// A file ends in the middle, as a broken download does. What was read before is good.
  cut_off,
  unknown_collection,
  unknown_game,
  queue_full,
  /// Another writer holds the library.
  busy,
  timed_out,
  cancelled,
  /// chess.com or Lichess did not give what was asked for.
  site_failure,
  /// The library cannot be read or written, though nothing says that it is damaged.
  library_failure,
  damaged_library,
  /// A picture shows no board that can be read.
  no_board,
};

/// Such as `unknown_collection`.
DEJABOARD_API const char* code_name(ErrorCode code);

/// An option or a field of a request, by its name in JSON: `min_elo`.
struct Field {
  std::string name;
};

/// A message in parts. Fields stand apart from its words, so that the command can write `--min-elo` where the
/// HTTP API writes `min_elo`.
using Phrase = std::vector<std::variant<std::string, Field>>;
using FieldNamer = std::function<std::string(const Field&)>;

/// Joins the parts, with each field as `name_of` calls it.
DEJABOARD_API std::string to_string(const Phrase& phrase, const FieldNamer& name_of = &Field::name);

/// What Dejaboard throws, apart from `std::bad_alloc` and the failures of the system.
/// `what` names the place and the cause, is fit to show, and calls fields by their names in JSON.
class DEJABOARD_API Error : public std::runtime_error {
 public:
  /// Without a `field`, the one at fault is the first that the phrase names.
  Error(ErrorCode code, Phrase phrase, std::string field = "");
  Error(ErrorCode code, const std::string& message) : Error(code, Phrase{message}) {}

  ErrorCode code() const { return code_; }
  /// The field at fault, or empty.
  const std::string& field() const { return field_; }
  const Phrase& phrase() const { return phrase_; }
  /// The message, with each field as `name_of` calls it.
  std::string message(const FieldNamer& name_of) const { return to_string(phrase_, name_of); }

 private:
  ErrorCode code_;
  Phrase phrase_;
  std::string field_;
};

/// The user's input is at fault.
class DEJABOARD_API InputError : public Error {
 public:
  using Error::Error;
  explicit InputError(const std::string& message) : Error(ErrorCode::bad_input, message) {}
  explicit InputError(Phrase phrase) : Error(ErrorCode::bad_input, std::move(phrase)) {}

  /// Returns this error with `field` as the field at fault, for a message that already names it.
  InputError in(const std::string& field) const { return {code(), phrase(), field}; }
  /// Likewise, but also puts the field's name in front of the message: `since: ...`.
  InputError under(const std::string& field) const;
};

/// The library on disk cannot be read or written. The message names the file and the cause.
class DEJABOARD_API LibraryError : public Error {
 public:
  using Error::Error;
  explicit LibraryError(const std::string& message) : Error(ErrorCode::library_failure, message) {}
};

/// A file of the library is missing, or is not as it was written.
class DEJABOARD_API DamagedLibrary : public LibraryError {
 public:
  explicit DamagedLibrary(const std::string& message) : LibraryError(ErrorCode::damaged_library, message) {}
};

}  // namespace dejaboard
