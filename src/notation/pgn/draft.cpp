#include "notation/pgn/draft.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "base/text.hpp"
#include "dejaboard/error.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/lexer.hpp"

namespace dejaboard::engine {

PgnDraft::PgnDraft(std::string_view given) {
  std::string text(trim(given));
  replace_all(text, "\r\n", "\n");
  PgnLexer lexer(text);
  PgnToken token = lexer.next();
  for (; token.kind == PgnToken::Kind::tag; token = lexer.next()) names_.emplace(lexer.tag().name);
  if (!names_.empty()) tags_ = std::string(trim(text.substr(0, lexer.offset_of(token)))) + "\n";
  movetext_ = text.substr(lexer.offset_of(token));
}

void PgnDraft::tag(const std::string& name, std::string_view value) {
  if (!value.empty() && names_.insert(name).second) append_tag(tags_, name, value);
}

void PgnDraft::tag(const std::string& name, std::optional<std::int64_t> value) {
  if (value) tag(name, std::to_string(*value));
}

void PgnDraft::time_tags(std::optional<std::int64_t> unix_seconds) {
  constexpr std::int64_t year_10000 = 253'402'300'800;
  const std::int64_t seconds = unix_seconds.value_or(0);
  if (seconds <= 0 || seconds >= year_10000 || names_.contains("Date") || names_.contains("UTCDate")) return;
  const std::tm utc = fmt::gmtime(static_cast<std::time_t>(seconds));
  const std::string date = fmt::format("{:%Y.%m.%d}", utc);
  tag("Date", date);
  tag("UTCDate", date);
  tag("UTCTime", fmt::format("{:%T}", utc));
}

void PgnDraft::start_tags(std::string_view variant_name, std::string_view fen) {
  const std::optional<Variant> variant = parse_variant(variant_name);
  if (variant != Variant::standard) tag("Variant", variant ? tag_value(*variant) : variant_name);
  if (fen.empty() || fen.starts_with("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq")) return;
  tag("SetUp", "1");
  tag("FEN", fen);
  try {
    const Setup start = parse_fen(fen);
    ply_ = 2 * (start.move_number - 1) + static_cast<int>(index(start.turn));
  } catch (const InputError&) {
    // The PGN reader reports it.
  }
}

void PgnDraft::move(std::string_view text, std::optional<std::int64_t> centiseconds_left) {
  if (ply_ % 2 == 0 || needs_number_) word(fmt::format("{}{}", ply_ / 2 + 1, ply_ % 2 == 0 ? "." : "..."));
  // A move with PGN's punctuation in it could open a comment or a variation, so it is replaced.
  word(text.empty() || text.find_first_of("{}()[];%*$") != std::string_view::npos ? "unreadable" : text);
  needs_number_ = centiseconds_left.has_value();
  if (centiseconds_left) {
    const std::int64_t seconds = *centiseconds_left / 100;
    word(fmt::format("{{[%clk {}:{:02}:{:02}]}}", seconds / 3600, seconds / 60 % 60, seconds % 60));
  }
  ++ply_;
}

void PgnDraft::word(std::string_view text) {
  const std::size_t line_length = movetext_.size() - (movetext_.rfind('\n') + 1);
  if (!movetext_.empty()) movetext_ += line_length + text.size() >= 80 ? '\n' : ' ';
  movetext_ += text;
}

}  // namespace dejaboard::engine
