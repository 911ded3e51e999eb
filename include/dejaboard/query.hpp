#pragma once

#include <array>
#include <charconv>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dejaboard/options.hpp"
#include "dejaboard/scan.hpp"
#include "dejaboard/stop.hpp"

namespace dejaboard {

namespace engine {
struct SearchSpec;
}

/// An option of a search, named as on the command line with `_` or `-`: `{"flip", true}`, `{"min_elo",
/// 2000}`.
struct DEJABOARD_API Option {
  Option(std::string option, std::vector<std::string> texts)
      : name(std::move(option)), values(std::move(texts)) {}
  Option(std::string option, std::initializer_list<std::string> texts)
      : Option(std::move(option), std::vector(texts)) {}
  Option(std::string option, std::string text) : Option(std::move(option), std::vector{std::move(text)}) {}
  Option(std::string option, const char* text) : Option(std::move(option), std::string(text)) {}
  Option(std::string option, bool is_set)
      : Option(std::move(option), std::vector<std::string>(is_set ? 1 : 0)) {}
  template <typename Number>
  requires std::is_arithmetic_v<Number> Option(std::string option, Number number)
      : Option(std::move(option), text_of(number)) {}

  std::string name;
  /// As typed. A flag that is set has one, of any text. An option without any counts as absent.
  std::vector<std::string> values;

 private:
  /// Whatever the program's locale.
  template <typename Number>
  static std::string text_of(Number number) {
    std::array<char, 64> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
  }
};

/// What a front end needs to offer an option.
struct OptionInfo {
  /// With `_`.
  std::string_view name;
  OptionKind kind;
  std::string_view group;
  std::string_view value_name;
  std::string_view help;
  /// The usual values.
  std::vector<std::string> choices;
};

DEJABOARD_API std::vector<OptionInfo> search_options();

/// A named condition, for the options `motif` and `with`.
struct MotifInfo {
  std::string_view name;
  std::string_view description;
  /// The arguments of `dejaboard find` that it stands for. Any one of them will do.
  std::vector<std::string> definitions;
  /// Such as `Mates`.
  std::string_view group{};
  /// The name for people to read: `Greek gift`.
  std::string label{};
};

/// The built-in motifs, and those of `add_motifs`. `Library::motifs` also has a library's own.
DEJABOARD_API std::vector<MotifInfo> known_motifs();
/// Every `json_of` returns one line of JSON, with its line end.
DEJABOARD_API std::string json_of(const std::vector<MotifInfo>& motifs);

/// Changes that turn one search into another. Each option, or the `pattern`, takes the place of any of the
/// same name, and one without values removes it.
using Changes = std::vector<Option>;

/// Something that a search asks for.
struct ClueInfo {
  /// The option that gave it.
  std::string field;
  /// In English, such as `Player: Tal`.
  std::string text;
  /// True if it speaks of the position that is found or of how it is drawn, and not of the whole game.
  bool is_of_position = false;
  /// The changes that drop it.
  Changes changes{};
  /// The option's value that gives it, and whether the user doubts it.
  std::string value{};
  bool is_unsure = false;
};

/// A request for a search, ready to run on any games. Motifs and conditions are looked up only then, since a
/// library can define its own.
class DEJABOARD_API Query {
 public:
  /// The size of a page, for a front end that is given no limit.
  static constexpr std::size_t usual_limit = 20;

  /// `pattern` is a piece list, a PPN, a FEN or moves, and may be empty. Throws `InputError`, whose field is
  /// the option at fault or `pattern`. The value of the option `picture` is the file's bytes, and not its
  /// name.
  explicit Query(std::string_view pattern, const std::vector<Option>& options = {});

  /// Whether it ranks near misses, and does not look for exact matches.
  bool is_near() const;
  /// Whether the games that fit every clue are followed by the nearest, as they are with the option `words`.
  bool is_fuzzy() const;
  /// Whether its hits have scores and differences.
  bool has_scores() const { return is_near() || is_fuzzy(); }
  /// Whether it has English that `Games::understand` has yet to read.
  bool has_words() const;
  /// Likewise for a picture.
  bool has_picture() const;
  bool has_summary() const;
  bool has_variations() const;
  /// As the option `sort` names it.
  std::string_view order() const;
  std::size_t offset() const;
  /// Without one, every hit is listed. A fuzzy query then adds the nearest games until it has `usual_limit`.
  std::optional<std::size_t> limit() const;
  std::optional<Seconds> timeout() const;

  /// Options that make the same search, the first of which is its `pattern`.
  std::vector<Option> options() const;
  /// The same as a request for `POST /search`.
  std::string json() const;
  /// In English: `White knight on f7; Player: Tal; either colour`.
  std::string text() const;
  /// Every clue that is not drawn in the pattern.
  std::vector<ClueInfo> clues() const;

  Query with_limit(std::size_t limit) const;
  /// For the total alone. Throws `InputError` if it `is_near`.
  Query only_counting() const;

 private:
  friend class Games;
  friend class Manifest;
  friend class Results;
  friend struct Understanding;
  explicit Query(engine::SearchSpec spec);

  std::shared_ptr<const engine::SearchSpec> spec_;
};

/// What was made of a query's words and picture.
struct DEJABOARD_API Understanding {
  /// The query with clues in place of its words. The `changes` of those clues apply to the query that had
  /// them.
  Query query;
  /// The phrases that gave no clue.
  std::vector<std::string> ignored{};
  /// The words were only a pattern, moves or a game's address.
  bool is_notation = false;
  /// If they were a game's address that points at a move, the number of half-moves up to there.
  std::optional<std::size_t> ply{};
  /// The board that was read from the picture, the way up that was searched, and how many boards there were.
  std::optional<ScannedBoard> board{};
  std::size_t boards = 0;

  /// A few lines for people to read.
  std::string text() const;
  /// One line with the arguments of `dejaboard find` that match the same games.
  std::string arguments() const;
  std::string json() const;
};

}  // namespace dejaboard
