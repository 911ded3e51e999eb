// The addresses of Lichess's studies and broadcasts. Lichess keeps each round of a broadcast as a study with
// the round's id, and each of its games as a chapter.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dejaboard::engine {

/// Whether the text can be the id of a study, a chapter, a broadcast or a round. Capitals matter in these.
bool is_study_id(std::string_view text);

/// A study, all the studies of a user, a broadcast, or one of its rounds. None of them is an `Account`.
struct StudyAddress {
  enum class Kind : std::uint8_t { study, studies_by_user, broadcast, round };

  Kind kind = Kind::study;
  /// An id, or a user's name in lower case. Either is safe in a URL.
  std::string id;
  /// The chapter or the game, if the address goes on to name one.
  std::string chapter{};
  /// The names of collections ignore case. So if two ids differ only in case, the second gets the number 2.
  unsigned number = 1;

  /// Whether the text is in Lichess's section for studies or broadcasts, even if it names none of them.
  static bool is_in_section(std::string_view text);
  /// Reads the address of a page or an export, or the name of a collection.
  static std::optional<StudyAddress> recognise(std::string_view text);
  /// The address that a collection is named after, if any.
  static std::optional<StudyAddress> of_collection(std::string_view name);

  /// Such as `lichess/study/AbCd1234`. It leaves out the chapter, as `url` does.
  std::string collection() const;
  std::string url() const;
};

}  // namespace dejaboard::engine
