#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/forms/request_forms.hpp"
#include "api/library_view.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/games.hpp"
#include "notation/address_moves.hpp"
#include "notation/addresses.hpp"
#include "notation/fen.hpp"
#include "query/options.hpp"
#include "query/spec/english.hpp"
#include "words/reader.hpp"

namespace dejaboard {

Understanding Games::understand(const Query& query, const Stop& stop) const {
  if (query.has_picture()) return understand_picture(query, stop);
  if (!query.has_words()) return {query};
  engine::UnderstoodWords read = read_words(*query.spec_, view_of(*corpus_, motifs(), stop));
  read.spec.as_sent = query.spec_;
  std::optional<std::size_t> ply;
  if (const std::string_view words = trim(query.spec_->words); engine::recognise_game_url(words)) {
    if (const std::optional<Game> named = game(words, stop)) {
      ply = ply_in_address(words, engine::parse_fen(named->at(0).fen));
      if (ply) ply = std::min(*ply, named->plies);
    }
  }
  return {Query(std::move(read.spec)), std::move(read.ignored), read.is_notation, ply};
}

std::string Understanding::text() const {
  engine::SearchSpec clues = *query.spec_;
  clues.fuzzy = false;
  std::string lines;
  if (board) {
    lines = fmt::format("Read from the picture: {}\n{}", board->fen, board->remarks());
    if (clues.as_sent->words.empty()) return lines;
    std::erase_if(clues.clues, engine::is_on_board);
  }
  lines += fmt::format("Understood: {}", describe(clues));
  if (clues.order) lines += fmt::format("; sorted by: {}", query.order());
  if (!ignored.empty()) lines += fmt::format("\nNot understood: '{}'", fmt::join(ignored, "', '"));
  return printable(lines, true) + "\n";
}

std::string Understanding::arguments() const {
  std::vector<std::string> words;
  for (Option& option : query.options()) {
    // These only rank and page what the clues have found.
    if (contains(" fuzzy unsure limit offset timeout ", " " + option.name + " ")) continue;
    const bool is_pattern = option.name == "pattern";
    const bool is_flag = !is_pattern && engine::query_option(option.name).kind == OptionKind::flag;
    std::replace(option.name.begin(), option.name.end(), '_', '-');
    for (const std::string& value : option.values) {
      if (!is_pattern) words.push_back("--" + option.name);
      if (!is_flag) words.push_back(value.empty() ? "''" : shell_word(printable(value)));
    }
  }
  return fmt::format("{}\n", fmt::join(words, " "));
}

std::string Understanding::json() const { return json_line(engine::understanding_json(*this)); }

}  // namespace dejaboard
