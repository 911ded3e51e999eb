#include "accounts/study_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "collection/stored_copies.hpp"
#include "import/importer.hpp"
#include "notation/addresses.hpp"
#include "notation/pgn/header.hpp"
#include "notation/pgn/lexer.hpp"
#include "notation/study_address.hpp"

namespace dejaboard::engine {
namespace {

class BatchList : public GameSink {
 public:
  explicit BatchList(std::vector<GameBatch>& batches) : batches_(batches) {}
  void add(GameBatch batch) override { batches_.push_back(std::move(batch)); }

 private:
  std::vector<GameBatch>& batches_;
};

bool ends_with_a_whole_game(std::string_view pgn) {
  // This is how Lichess ends each game, whatever its result.
  if (pgn.ends_with("\n\n\n")) return true;
  std::optional<RecordSpan> last;
  std::size_t cursor = 0;
  while (const std::optional<RecordSpan> span = next_pgn_record(pgn, cursor, true)) last = span;
  const auto is_last_word = [&](std::string_view result) { return trim(pgn).ends_with(result); };
  return last && last->terminated &&
         (is_last_word("*") || is_last_word("1-0") || is_last_word("0-1") || is_last_word("1/2-1/2"));
}

}  // namespace

std::string flaw_in_pgn_export(std::string_view pgn) {
  const std::string_view text = trim(pgn);
  if (text.empty()) return "";
  if (text.starts_with('<'))
    return "the answer was a web page (HTML) instead of PGN; is a login page or a proxy in the way?";
  if (!leading_tag(text)) return "the answer was not the PGN that was expected";
  return ends_with_a_whole_game(pgn) ? "" : "the stream from Lichess broke off";
}

StudyExport::StudyExport(std::string id, std::string pgn, const std::string& name, ImportReport& report)
    : id_(std::move(id)), pgn_(std::move(pgn)) {
  BatchList sink(revision_.batches);
  read_games({{name, {}, pgn_}}, sink, {}, report);
}

std::string StudyExport::tag_value(std::string_view name) const {
  PgnLexer lexer(pgn_);
  while (lexer.next().kind == PgnToken::Kind::tag) {
    if (lexer.tag().name == name) return lexer.tag().value();
  }
  return "";
}

std::string StudyExport::title() const {
  const std::string broadcast = tag_value("BroadcastName");
  if (broadcast.empty()) return tag_value("StudyName");
  // Only the address names the round: https://lichess.org/broadcast/spring-open/round-2/ID.
  const std::string url = tag_value("BroadcastURL");
  const std::vector<std::string_view> steps = split_words(url, "/");
  std::string round(steps.size() == 6 ? steps[4] : "");
  replace_all(round, "-", " ");
  return trim(round).empty() ? broadcast : broadcast + ", " + round;
}

std::string StudyExport::digests() const {
  std::string text;
  for (const GameBatch& batch : revision_.batches) {
    for (const Copy& copy : batch.copies) text += fmt::format("{:x} ", copy.digest);
  }
  return text;
}

std::optional<std::string> StudyExport::chapter_of(const GameHeader& header) const {
  const std::optional<StudyAddress> address = StudyAddress::recognise(page_of(header));
  return address && address->id == id_ ? std::optional(address->chapter) : std::nullopt;
}

std::string StudyExport::key_of(const Game& game) const {
  const std::string chapter = chapter_of(game.header).value_or("");
  return chapter.empty() ? fmt::format("#{}", identify(game, "").value) : chapter;
}

void StudyExport::compare_with(const Snapshot& stored, std::string_view earlier) {
  std::set<std::uint64_t> earlier_digests;
  for (const std::string_view word : split_words(earlier))
    earlier_digests.insert(parse_number<std::uint64_t>(word, 16).value_or(0));
  std::set<std::uint64_t> digests;
  std::map<std::string, Copy*> by_key;
  for (GameBatch& batch : revision_.batches) {
    for (Copy& copy : batch.copies) {
      digests.insert(copy.digest);
      by_key.emplace(key_of(copy.game), &copy);
    }
  }
  std::set<GameId> removed;
  for (const Part& part : stored.parts) {
    const Segment& segment = *part.segment;
    const StoredCopies copies(segment);
    for (Slot slot = 0; slot < segment.games(); ++slot) {
      if (digests.contains(segment.digest(slot))) continue;
      const Copy old = copies[slot];
      const std::optional<std::string> chapter = chapter_of(old.game.header);
      if (!chapter && !earlier_digests.contains(old.digest)) continue;
      revision_.outdated.insert(old.digest);
      if (const auto found = by_key.find(key_of(old.game)); found != by_key.end()) {
        Copy& successor = *found->second;
        if (!revision_.successors.insert(successor.digest).second) continue;
        successor.former_ids = old.former_ids;
        successor.move_to(old.game.id);
        continue;
      }
      removed.insert(old.game.id);
      // A chapter that came but could not be read is not missing. Its tags still name it.
      if (!contains(pgn_, fmt::format("{}/{}\"]", id_, chapter.value_or(""))))
        missing_.insert(chapter.value_or(""));
    }
  }
  revision_.removed_games = removed.size();
}

}  // namespace dejaboard::engine
