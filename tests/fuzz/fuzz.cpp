// A libFuzzer target for each parser. $FUZZ_TARGET names one, and scripts/fuzz runs them.
// Only what stands inside `unless_rejected` may reject. Any other exception, and any broken round trip, is a
// fault.
#include <xxhash.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/forms/game_forms.hpp"
#include "api/forms/listing.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dejaboard/error.hpp"
#include "input/decoding/text_reader.hpp"
#include "input/unpacking/documents.hpp"
#include "mosaic/reading/submissions.hpp"
#include "mosaic/reports/reports.hpp"
#include "mosaic/solving/assembly.hpp"
#include "notation/addresses.hpp"
#include "notation/diagram.hpp"
#include "notation/fen.hpp"
#include "notation/game_terms.hpp"
#include "notation/pgn/lean.hpp"
#include "notation/pgn/writer.hpp"
#include "notation/piece_list.hpp"
#include "notation/ppn.hpp"
#include "notation/record.hpp"
#include "notation/san.hpp"
#include "notation/study_address.hpp"
#include "notation/tile_text.hpp"
#include "picture/text_board.hpp"
#include "query/language/parser.hpp"
#include "query/spec/compile.hpp"
#include "query/spec/english.hpp"
#include "query/spec/printing.hpp"
#include "query/word_test.hpp"
#include "search/search.hpp"
#include "search/wire.hpp"
#include "segment/builder.hpp"
#include "words/reader.hpp"

namespace dejaboard::engine {
namespace {

void require(bool holds, const char* claim) {
  if (holds) return;
  std::cerr << "this does not hold: " << claim << "\n";
  std::abort();
}

/// Returns what `read` returns, or nothing if it rejects its input.
template <typename Rejection = InputError, typename Read>
auto unless_rejected(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Rejection&) {
    return std::nullopt;
  }
}

void fuzz_records(RecordKind kind, std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  std::size_t cursor = 0;
  while (const std::optional<RecordSpan> span = splitter_for(kind)(text, cursor, true)) {
    // A copy, so that reading past its end is seen.
    const std::vector<char> copy(text.data() + span->begin, text.data() + span->end);
    const Record record{kind, {copy.data(), copy.size()}};
    const ReadGame read = read_record(record);
    if (!read.game) continue;
    const std::string pgn = pgn_of(record, *read.game);
    const ReadGame plain = read_pgn_game(pgn, ReadingPath::plain);
    require(plain.game && plain.game->steps == read.game->steps && plain.game->id == read.game->id,
            "both paths agree");
    tidy_pgn(pgn, *read.game, PgnMark{{0, 1}, "here"});
    const std::vector<Variation>& variations = read.annotations.variations;
    for (std::size_t number = 1; number <= std::min<std::size_t>(variations.size(), 50); ++number) {
      Game line = *read.game;
      line.steps = steps_of_line(*read.game, variations, static_cast<LineNumber>(number));
      require(line.positions().size() == plies_in(line.steps) + 1,
              "a variation's moves follow from its parent's");
    }
    require(encode_notes(decode_notes(read.annotations.notes, read.game->plies)) == read.annotations.notes,
            "notes are kept as they are");
    if (kind != RecordKind::pgn) continue;
    std::string folded;
    fold_pgn(pgn, read.fold, folded);
    require(unfold_pgn(folded, *read.game, !read.fold.trails.empty()) == pgn, "folding loses nothing");
    std::string lean;
    make_lean(pgn, *read.game, lean);
    pgn_of_lean(lean, *read.game);
  }
}

void fuzz_pgn(std::string_view bytes) { fuzz_records(RecordKind::pgn, bytes); }

void fuzz_json(std::string_view bytes) { fuzz_records(RecordKind::json, bytes); }

/// The moves of a chess.com game that has no PGN. The length chooses the rules.
void fuzz_tcn(std::string_view bytes) {
  const Json game{{"rules", to_string(static_cast<Variant>(bytes.size() % variant_count))}, {"tcn", bytes}};
  const ReadGame read = read_record({RecordKind::json, json_line(game)});
  require(read.game && read.game->plies <= to_utf8(bytes).size(), "a TCN gives a game");
  const std::string pgn = tidy_pgn(pgn_of({RecordKind::json, json_line(game)}, *read.game), *read.game);
  const ReadGame again = read_pgn_game(pgn);
  require(again.game && again.game->steps == read.game->steps, "its PGN has the same moves");
}

/// Nothing for a very long text: a few packed bytes can hold gigabytes.
std::optional<std::string> text_of_file(std::string_view bytes, std::size_t portion) {
  constexpr std::size_t most = 20'000;
  std::string text;
  Documents documents({{"file", {}, std::string(bytes)}});
  for (std::optional<Document> document; (document = documents.next());) {
    TextReader reader(std::move(document->bytes));
    for (std::size_t read = 0; reader.append(text, portion); read += portion) {
      if (read > most) return std::nullopt;
    }
  }
  return text;
}

/// Packing and encodings.
void fuzz_file(std::string_view bytes) {
  const auto text = unless_rejected([&] { return text_of_file(bytes, 4096); }).value_or(std::nullopt);
  if (!text) return;
  require(to_utf8(*text) == *text && !contains(*text, '\r') && !contains(*text, '\0'), "the text is clean");
  require(text_of_file(bytes, 61).value_or(*text) == *text, "the size of a read changes nothing");
}

/// The first byte chooses a search option, and the rest is its value.
void fuzz_options(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::string value(bytes.substr(1));
  const std::size_t choice = static_cast<unsigned char>(bytes[0]) % (query_options().size() + 3);
  if (choice < query_options().size()) {
    const auto plan = unless_rejected([&] {
      return make_plan(parse_query("Ke1", {{std::string(query_options()[choice].name), {value}}}), {});
    });
    require(!plan || to_bytes(plan_from_bytes(to_bytes(*plan))) == to_bytes(*plan), "a plan comes back");
  } else if (choice == query_options().size()) {
    const auto size = unless_rejected([&] { return parse_grid_size(value); });
    require(!size || size->places() <= most_grid_places, "a grid is within the limit");
  } else if (choice == query_options().size() + 1) {
    const auto account = unless_rejected([&] { return Account::parse(value); });
    require(!account || Account::parse(account->collection()) == account, "an account comes back");
    const std::optional<StudyAddress> study = StudyAddress::recognise(value);
    require(!study || StudyAddress::of_collection(study->collection()).value().id == study->id,
            "a study comes back");
  } else if (const std::optional<SiteGame> game = recognise_game_url(value)) {
    const std::optional<SiteGame> again = recognise_game_url(game->url());
    require(!again || again->id() == game->id(), "an address keeps its id");
  }
}

/// A sentence of an odd length is about one's own games.
void fuzz_words(std::string_view bytes) {
  LibraryView library{.today = PlayTime(2024, 2, 29), .games = 9};
  library.has_only_accounts = bytes.size() % 2 == 1;
  if (library.has_only_accounts) library.owners = {"anna"};
  library.names_with = [](NameQuery::Kind, const std::string& words) {
    std::vector<LibraryView::Name> names{{"penguin_77", 5}, {"Oak, Ida", 4}};
    std::erase_if(names, [has_word = WordTest(words)](const auto& name) { return !has_word(name.text); });
    return names;
  };
  const auto understood = unless_rejected([&] {
    return read_words(read_spec("", {{"words", {std::string(bytes)}}}), library);
  });
  if (!understood) return;
  describe(understood->spec);
  OptionValues printed;
  for (const auto& [name, values] : options_of(understood->spec)) printed[std::string(name)] = values;
  const std::string pattern = printed.extract("pattern").mapped().front();
  // Whatever the reader makes must be a request that can be printed, read again and compiled.
  parse_query(pattern, printed);
}

/// A FEN on the first line, and a move in SAN on the second.
void fuzz_fen(std::string_view bytes) {
  const std::size_t end = std::min(bytes.find('\n'), bytes.size());
  const auto setup = unless_rejected([&] { return parse_fen(bytes.substr(0, end)); });
  if (!setup) return;
  const Position position(*setup, static_cast<Variant>(bytes.size() % variant_count));
  require(parse_fen(to_fen(position)).board == position.board(), "a FEN comes back");
  const std::string_view word = bytes.substr(std::min(end + 1, bytes.size()));
  if (const ParsedMove parsed = parse_san(position, word); parsed.ok()) {
    require(parse_san(position, to_san(position, parsed.move)).move == parsed.move, "a move comes back");
    Position(position).play(parsed.move);
  } else if (!word.empty()) {
    explain_fault(position, word);
  }
}

void fuzz_pattern(std::string_view bytes) {
  const auto read = unless_rejected([&] { return parse_diagram(bytes); });
  if (!read) return;
  const Diagram& diagram = *read;
  draw_text(diagram, TextStyle::colour);
  if (diagram.sketch.zones.size() > 100) return;
  const Sketch again = parse_sketch(to_piece_list(diagram.sketch));
  require(again.pattern == diagram.sketch.pattern && again.zones == diagram.sketch.zones,
          "a piece list comes back");
  require(parse_sketch(to_ppn(diagram.sketch.pattern)).pattern == diagram.sketch.pattern, "a PPN comes back");
}

void fuzz_tile(std::string_view bytes) {
  const auto tile = unless_rejected([&] { return parse_tile(bytes); });
  if (!tile) return;
  require(to_tile(parse_diagram(to_lefen(*tile))) == tile, "a LEFEN comes back");
  // LEON holds only the ring and the centre.
  const auto leon = unless_rejected([&] { return to_leon(*tile); });
  require(!leon || to_tile(parse_diagram(*leon)) == tile, "a LEON comes back");
}

void fuzz_mosaic(std::string_view bytes) {
  const auto ignore = [](const std::string& /*place*/, const std::string& /*cause*/) {};
  const auto assembled = unless_rejected([&] {
    return assemble(read_submissions(to_utf8(bytes), ignore), GridSize{3, 2});
  });
  if (!assembled) return;
  const Mosaic& mosaic = *assembled;
  require(mosaic.tiles.size() + mosaic.holes.size() == 6, "each place has a tile or a hole");
  mosaic_report(mosaic);
  layout_json(mosaic);
}

const std::string& valid_segment() {
  static const std::string valid = [] {
    std::ifstream file(DEJABOARD_SOURCE_DIR "/examples/classics.pgn", std::ios::binary);
    const std::string text = std::string(std::istreambuf_iterator<char>(file), {}) +
                             "\n1. e4 {[%clk 0:00:05]} e5 (1... c5! {A pin} 2. Nf3 (2. c3 d5)) 2. Nf3 *\n";
    SegmentBuilder builder;
    for (std::size_t cursor = 0;
         const std::optional<RecordSpan> span = next_pgn_record(text, cursor, true);) {
      const Record record{RecordKind::pgn,
                          std::string_view(text).substr(span->begin, span->end - span->begin)};
      const ReadGame read = read_record(record);
      builder.add(
          {.game = read.game.value(), .own_id = read.game.value().id, .annotations = read.annotations},
          record);
    }
    std::string bytes;
    builder.write([&](std::string_view more) { bytes += more; }, "games");
    return bytes;
  }();
  return valid;
}

/// Whatever is accepted as a condition, a move or a file of motifs can be searched for.
void fuzz_condition(std::string_view bytes) {
  static const std::vector<Part> parts{
      {std::make_shared<Segment>("valid", std::make_shared<BytesInMemory>(valid_segment())), "games"}};
  for (const char* option : {"where", "move"}) {
    const auto query = unless_rejected([&] {
      return parse_query("", {{option, {std::string(bytes)}}, {"flip", {""}}, {"limit", {"1"}}});
    });
    if (!query) continue;
    const Search search(parts, *query);
    for (const Found& found : search.page()) search.explain(found);
  }
  unless_rejected([&] {
    Motifs motifs;
    motifs.add(bytes, "motifs.txt");
    check_definitions(motifs);
    return true;
  });
}

/// Each three bytes are a place in a valid segment and its new value. The header's checksum is then made
/// right and the others are not verified, so that the damage reaches the search. The length chooses the
/// query.
void fuzz_segment(std::string_view bytes) {
  const std::size_t size = bytes.size();
  std::string damaged = valid_segment();
  for (; bytes.size() >= 3; bytes.remove_prefix(3)) {
    std::uint16_t at = 0;
    std::memcpy(&at, bytes.data(), sizeof at);
    damaged[at % damaged.size()] = bytes[2];
  }
  format::Header header{};
  std::memcpy(&header, valid_segment().data(), sizeof header);
  const std::size_t table_end =
      format::aligned(sizeof header + header.sections * sizeof(format::SectionEntry));
  const std::uint64_t checksum =
      XXH3_64bits(&damaged[format::checked_header_start], table_end - format::checked_header_start);
  std::memcpy(&damaged[offsetof(format::Header, checksum)], &checksum, sizeof checksum);
  static const std::array queries{
      parse_query("Pe4 pe5", {{"limit", {"2"}}, {"offset", {"1"}}}),
      parse_query("", {{"move", {"Nxe5"}}, {"limit", {"2"}}}),
      parse_query("Nf3 ke8 pe6", {{"near", {""}}, {"limit", {"2"}}}),
      parse_query("pc5", {{"variations", {""}}, {"where", {"clock(white) < 9 or comment(pin)"}}}),
      parse_query("P@4", {{"material", {"KQR*B*N*P* v KQR*B*N*P*"}},
                          {"moves", {"2-9"}},
                          {"player", {"a"}},
                          {"since", {"1800"}},
                          {"limit", {"2"}}})};
  unless_rejected<Error>([&] {
    const Snapshot snapshot(
        {Snapshot::Source{{std::make_shared<Segment>("damaged", std::make_shared<BytesInMemory>(damaged),
                                                     Segment::Need::all_but_records),
                           "games"}}});
    const Search search(snapshot.parts, queries.at(size % queries.size()));
    RecordReader records;
    for (const Found& found : search.page()) {
      const Hit hit = Hit::found(search, {&snapshot, found.part, found.slot}, {});
      hit_json(hit);
      hit_text(hit, 1, false, TextStyle::plain);
      hit_pgn(hit, records);
    }
    return search.total();
  });
}

}  // namespace
}  // namespace dejaboard::engine

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace dejaboard::engine;
  static const std::map<std::string, void (*)(std::string_view)> targets{{"pgn", fuzz_pgn},
                                                                         {"json", fuzz_json},
                                                                         {"fen", fuzz_fen},
                                                                         {"pattern", fuzz_pattern},
                                                                         {"tile", fuzz_tile},
                                                                         {"mosaic", fuzz_mosaic},
                                                                         {"segment", fuzz_segment},
                                                                         {"tcn", fuzz_tcn},
                                                                         {"file", fuzz_file},
                                                                         {"options", fuzz_options},
                                                                         {"condition", fuzz_condition},
                                                                         {"words", fuzz_words}};
  static const char* const name = std::getenv("FUZZ_TARGET");
  static const auto target = targets.at(name != nullptr ? name : "");
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
