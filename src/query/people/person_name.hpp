// A player's name, as typed or as a game has it, taken apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "query/people/name_word.hpp"

namespace dejaboard::engine {

using NameWordSpan = std::span<const NameWord>;

/// One way to divide a name's words. It points into its `PersonName`.
struct NameDivision {
  NameWordSpan surname;
  NameWordSpan given;
};

struct PersonName {
  enum class Form : std::uint8_t {
    /// `Carlsen, Magnus`.
    with_comma,
    /// `Magnus Carlsen`, `Ding Liren`, `Carlsen M`.
    with_spaces,
    /// `Morphy`, `MagnusCarlsen`, `anna_7`: a surname or a username.
    unspaced,
    /// `Steinitz/Potter`, `Comp Fritz`: a team or a computer.
    no_person,
  };

  explicit PersonName(std::string_view written);

  /// All of it, from `latin_letters`.
  std::string text;
  Form form = Form::unspaced;
  /// Without titles and what stands in brackets. There are at most eight.
  std::vector<NameWord> words;
  /// How many of the words stand before the comma.
  std::size_t before_comma = 0;
  /// The digits or the country that tell namesakes apart: `2` in `Li Chao2`, `usa` in `Ivanov,AV USA`.
  std::string mark;

  /// It has a digit or an underscore and no space, so it is no surname.
  bool is_username() const;
  /// The ways to divide the words into surname and given names, the likeliest first.
  std::vector<NameDivision> divisions() const;
};

/// The words' `plain` forms, run together.
std::string run_together(NameWordSpan words);

/// The words' `letters`, with spaces between them.
std::string joined_with_spaces(NameWordSpan words);

/// How many particles a surname begins with. Its last word is never one.
std::size_t particles_in(NameWordSpan surname);

}  // namespace dejaboard::engine
