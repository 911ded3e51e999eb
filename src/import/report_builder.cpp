#include "import/report_builder.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "base/text.hpp"

namespace dejaboard::engine {
namespace {

const char* summary_of(RecordProblem::Kind kind) {
  switch (kind) {
    case RecordProblem::Kind::illegal_move: return "games with an illegal move";
    case RecordProblem::Kind::ambiguous_move: return "games with an ambiguous move";
    case RecordProblem::Kind::unreadable_move: return "games with an unreadable move";
    case RecordProblem::Kind::foreign_letters: return "games whose piece letters are unclear";
    case RecordProblem::Kind::unclosed_bracket: return "games with an unclosed comment or variation";
    case RecordProblem::Kind::bad_header: return "games with a wrong FEN or an unknown variant";
    case RecordProblem::Kind::not_a_game: return "records that are not finished games";
    case RecordProblem::Kind::too_large: return "games that are too large";
    case RecordProblem::Kind::faulty_variation: return "variations with an illegal or unclear move";
    case RecordProblem::Kind::too_many_variations: return "games with too many variations";
    case RecordProblem::Kind::cut_off: break;
  }
  return "games or files that are cut off";
}

}  // namespace

void ReportBuilder::add(const ParsedChunk& work) {
  games_[work.chunk.input] += work.games();
  report_.duplicates += work.left_out;
  left_out_ += work.left_out;
  for (const LocatedProblem& problem : work.problems) {
    report_.warnings.add(summary_of(problem.kind), problem.message);
    report_.skipped += static_cast<std::size_t>(problem.skipped);
    report_.flaws += static_cast<std::size_t>(problem.is_flaw);
  }
  if (work.chunk.notice) add(*work.chunk.notice, work.chunk);
  if (work.chunk.decoding) add(*work.chunk.decoding, work.chunk);
}

void ReportBuilder::add(const DecodingNotice& decoding, const Chunk& chunk) {
  const Encoding::Origin origin = chunk.encoding.origin;
  const auto warn = [&](std::size_t line, const std::string& before, const std::string& after) {
    report_.warnings.add(
        "files in another encoding",
        Phrase{fmt::format("{}:{}: {}", chunk.name, line, before), Field{"encoding"}, after});
  };
  const std::string examples = ", such as windows-1252 for Western European or windows-1251 for Cyrillic";
  const std::size_t left_out = std::exchange(left_out_, 0);
  if (origin != Encoding::Origin::wide && report_.decoding.encoding.empty())
    report_.decoding = {chunk.encoding.name, decoding.sample.text};
  if (origin != Encoding::Origin::guessed) {
    if (decoding.first_lossy_line == 0) return;
    // A wrong encoding loses characters, which a strict import must not.
    ++report_.flaws;
    warn(decoding.first_lossy_line,
         fmt::format("this is not {}, and some characters were lost; give ", chunk.encoding.name), examples);
  } else if (left_out > 0) {
    warn(decoding.first_line,
         fmt::format("the collection has {} of this file in another encoding; to replace {} with names such "
                     "as \"{}\", give ",
                     counted(left_out, "game"), left_out == 1 ? "it" : "them", decoding.sample.text),
         " " + chunk.encoding.name);
  } else {
    warn(decoding.first_line,
         fmt::format("this is not UTF-8, and was read as {}, which gives \"{}\"; if that is wrong, give ",
                     chunk.encoding.name, decoding.sample.text),
         examples);
  }
}

void ReportBuilder::finish() {
  for (std::size_t input = 0; input < inputs_.size(); ++input) {
    if (games_[input] == 0 && !explained_[input] && !inputs_[input].text) {
      report_.errors.push_back(inputs_[input].name + " holds no game");
    }
  }
}

void ReportBuilder::add(const DocumentNotice& notice, const Chunk& chunk) {
  const std::string place = notice.line == 0 ? chunk.name : fmt::format("{}:{}", chunk.name, notice.line);
  const std::string message = place + ": " + notice.message;
  switch (notice.kind) {
    case DocumentNotice::Kind::unreadable:
      report_.errors.push_back("cannot read " + message);
      explained_[chunk.input] = true;
      break;
    case DocumentNotice::Kind::no_games:
      if (inputs_[chunk.input].text) break;
      if (chunk.name != inputs_[chunk.input].name) {
        report_.warnings.add("files without games",
                             fmt::format("{} holds no game: {}", place, notice.message));
        break;
      }
      report_.errors.push_back(fmt::format("{} holds no game: {}", place, notice.message));
      explained_[chunk.input] = true;
      break;
    case DocumentNotice::Kind::oversized_game:
      report_.warnings.add(summary_of(RecordProblem::Kind::too_large), message + " (skipped)");
      ++report_.skipped;
      ++report_.flaws;
      break;
    case DocumentNotice::Kind::cut_off: ++report_.flaws; [[fallthrough]];
    case DocumentNotice::Kind::maybe_cut_off:
      report_.warnings.add(summary_of(RecordProblem::Kind::cut_off), message);
  }
}

}  // namespace dejaboard::engine
