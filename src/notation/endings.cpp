#include "notation/endings.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "notation/phrases.hpp"

namespace dejaboard::engine {
namespace {

const PhraseTable& ending_phrases() {
  static const PhraseTable table(
#include "endings.inc"
  );
  return table;
}

/// The `spaced_words` of a sentence without the name of the player that it is about, which may be anything,
/// as in `time_lord won by resignation`.
std::string without_players(std::string_view sentence, const GameHeader& header) {
  // The tags may have another name, if the account was renamed.
  if (const std::size_t space = sentence.find(' '); space != std::string_view::npos) {
    std::string rest = spaced_words(sentence.substr(space));
    const std::vector<PhraseTable::Found> found = ending_phrases().find(rest);
    if (!found.empty() && found.front().offset == 0 && found.front().meaning == "won") return rest;
  }
  std::string words = spaced_words(sentence);
  for (const std::string* player : {&header.white, &header.black}) {
    const std::string name = spaced_words(*player);
    const std::size_t at = words.find(name);
    if (at == std::string::npos || name == words) continue;
    std::string rest = std::string(words).erase(at, name.size() - 1);
    // In `White lost on time`, the last word is no name even if a player is called Time.
    if (at == 0 || contains(trim(name), ' ') || !ending_phrases().find(rest).empty()) words = rest;
  }
  return words;
}

/// A comment without its `[%clk 0:01:00]` and the like.
std::string without_commands(std::string_view comment) {
  std::string prose;
  for (std::size_t open = 0; (open = comment.find("[%")) != std::string_view::npos;) {
    prose += trim(comment.substr(0, open));
    comment.remove_prefix(std::min(comment.find(']', open), comment.size() - 1) + 1);
  }
  return prose.append(comment);
}

bool can_lead_to(Ending ending, Result result) {
  if (result == Result::unknown || ending == Ending::time || ending == Ending::abandoned) return true;
  const bool decides = ending == Ending::resignation || ending == Ending::mate;
  return ending == Ending::stalemate || decides == (result != Result::draw);
}

/// The first ending that the words name and that goes with the result.
Ending stated_ending(std::string_view words, Result result, bool takes_bare_words) {
  Ending stated = Ending::unknown;
  for (PhraseTable::Found found : ending_phrases().find(words)) {
    if (consume(found.meaning, "bare ") && !takes_bare_words) continue;
    const std::optional<Ending> ending = parse_ending(found.meaning);
    if (!ending || !can_lead_to(*ending, result)) continue;
    // A flag that falls against too little material is an ending on time, whichever is named first.
    if (stated == Ending::unknown || (stated == Ending::material && ending == Ending::time)) stated = *ending;
  }
  return stated;
}

}  // namespace

std::string_view to_string(Ending ending) {
  const auto number = static_cast<std::size_t>(ending);
  return number < ending_names.size() ? ending_names[number] : "";
}

std::optional<Ending> parse_ending(std::string_view name) {
  std::string word = to_lower(trim(name));
  replace_all(word, "_", "-");
  if (word == "checkmate") return Ending::mate;
  if (word == "timeout") return Ending::time;
  const auto found = std::find(ending_names.begin() + 1, ending_names.end(), word);
  return found == ending_names.end() ? std::nullopt
                                     : std::optional(static_cast<Ending>(found - ending_names.begin()));
}

Termination parse_termination(std::string_view text, const GameHeader& header) {
  if (text.empty()) return {};
  // Nearly every game of a Lichess dump has one of these two.
  if (text == "Normal") return {.is_normal = true};
  if (text == "Time forfeit") return {Ending::time};
  if (to_lower(text) == "normal") return {.is_normal = true};
  return {stated_ending(without_players(text, header), header.result, true)};
}

Ending ending_in_comment(std::string_view comment, const GameHeader& header) {
  if (header.result == Result::unknown) return Ending::unknown;
  const std::string prose = without_commands(comment);
  if (trim(prose).empty()) return Ending::unknown;
  // A result may stand beside it, as in `1-0 (time)`.
  const bool is_one_word = split_words(spaced_words(prose), " 0123456789").size() <= 1;
  const Ending ending = stated_ending(without_players(trim(prose), header), header.result, is_one_word);
  return ending == Ending::mate || ending == Ending::stalemate ? Ending::unknown : ending;
}

}  // namespace dejaboard::engine
