#include "notation/move_notes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace dejaboard::engine {
namespace {

using NoteKind = NotesReader::Kind;

constexpr std::size_t bytes_an_arrow = 3;
/// Notes are not compressed, and a hit carries its comment. The record keeps the whole text.
constexpr std::size_t longest_searched_comment = 50'000;

constexpr std::size_t longest_varint = 10;

/// LEB128: seven bits a byte, the lowest first.
char* put_varint(char* out, std::size_t number) {
  for (; number >= 0x80; number >>= 7U) *out++ = static_cast<char>(number | 0x80U);
  *out++ = static_cast<char>(number);
  return out;
}

void append_varint(std::string& out, std::size_t number) {
  std::array<char, longest_varint> bytes{};
  out.append(bytes.data(), put_varint(bytes.data(), number));
}

std::uint32_t take_varint(std::string_view& bytes) {
  std::uint32_t number = 0;
  for (unsigned shift = 0; !bytes.empty() && shift < 32; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 0x7fU) << shift;
    if (byte < 0x80) break;
  }
  return number;
}

std::string_view take_counted(std::string_view& bytes) {
  const std::size_t length = take_varint(bytes);
  const std::string_view taken = bytes.substr(0, length);
  bytes.remove_prefix(taken.size());
  return taken;
}

void append_note(std::string& out, std::size_t move, NoteKind kind, std::string_view bytes) {
  if (bytes.empty()) return;
  append_varint(out, move << 2U | static_cast<std::size_t>(kind));
  append_varint(out, bytes.size());
  out += bytes;
}

void append_comment(std::string& out, std::size_t move, const std::string& whole) {
  const std::string comment =
      whole.size() > longest_searched_comment ? excerpt(whole, longest_searched_comment) : whole;
  append_note(out, move, NoteKind::comment, comment);
  if (!std::all_of(comment.begin(), comment.end(), is_ascii))
    append_note(out, move, NoteKind::folded_comment, fold(comment));
}

}  // namespace

std::string encode_clocks(std::span<const Tenths> clocks) {
  while (!clocks.empty() && clocks.back() == no_clock) clocks = clocks.first(clocks.size() - 1);
  if (clocks.empty()) return "";
  const bool has_tenths =
      std::any_of(clocks.begin(), clocks.end(), [](Tenths clock) { return clock % 10 > 0; });
  // Every online game comes this way, so the bytes go to a buffer that is known to be large enough.
  thread_local std::string room;
  room.resize(std::max(room.size(), 1 + longest_varint * clocks.size()));
  char* out = put_varint(room.data(), has_tenths ? 1 : 10);
  std::array<Tenths, 2> last{};
  for (std::size_t move = 0; move < clocks.size(); ++move) {
    if (clocks[move] == no_clock) {
      *out++ = 0;
      continue;
    }
    const Tenths now = has_tenths ? clocks[move] : clocks[move] / 10;
    const Tenths gained = now - std::exchange(last[move % 2], now);
    out = put_varint(out, static_cast<std::size_t>(gained > 0 ? 2 * gained : 1 - 2 * gained));
  }
  std::string bytes;
  append_varint(bytes, static_cast<std::size_t>(out - room.data()));
  bytes.append(room.data(), out);
  return bytes;
}

std::string encode_notes(std::span<const MoveNotes> notes) {
  std::vector<Tenths> clocks;
  std::string entries;
  for (std::size_t move = 0; move < notes.size(); ++move) {
    const MoveNotes& own = notes[move];
    if (move > 0) clocks.push_back(own.clock);
    append_note(entries, move, NoteKind::nags, std::string(own.nags.begin(), own.nags.end()));
    if (!own.comment.empty()) append_comment(entries, move, own.comment);
    std::string arrows;
    for (const DrawnArrow& arrow : own.arrows)
      arrows += {arrow.color, static_cast<char>(index(arrow.from)), static_cast<char>(index(arrow.to))};
    append_note(entries, move, NoteKind::arrows, arrows);
  }
  std::string bytes = encode_clocks(clocks);
  if (bytes.empty() && !entries.empty()) append_varint(bytes, 0);
  return bytes + entries;
}

std::vector<MoveNotes> decode_notes(std::string_view bytes, std::size_t moves) {
  std::vector<MoveNotes> notes(moves + 1);
  NotesReader reader(bytes);
  std::vector<Tenths> clocks(moves, no_clock);
  reader.read_clocks(clocks);
  for (std::size_t move = 0; move < moves; ++move) notes[move + 1].clock = clocks[move];
  for (auto entry = reader.next(); entry && entry->move <= moves; entry = reader.next()) {
    MoveNotes& own = notes[entry->move];
    if (entry->kind == NoteKind::nags) own.nags.assign(entry->bytes.begin(), entry->bytes.end());
    if (entry->kind == NoteKind::comment) own.comment = entry->bytes;
    if (entry->kind != NoteKind::arrows) continue;
    for (std::string_view rest = entry->bytes; rest.size() >= bytes_an_arrow;
         rest.remove_prefix(bytes_an_arrow))
      own.arrows.push_back({rest[0], Square(rest[1] & 63), Square(rest[2] & 63)});
  }
  return notes;
}

NotesReader::NotesReader(std::string_view bytes) : clocks_(take_counted(bytes)), entries_(bytes) {}

void NotesReader::read_clocks(std::span<Tenths> clocks) const {
  std::string_view rest = clocks_;
  const std::uint32_t unit = take_varint(rest);
  // Unsigned, so that damaged bytes cannot overflow it.
  std::array<std::uint32_t, 2> last{};
  for (std::size_t move = 0; move < clocks.size() && !rest.empty(); ++move) {
    const std::uint32_t code = take_varint(rest);
    if (code == 0) continue;
    last[move % 2] += code % 2 == 0 ? code / 2 : 0 - code / 2;
    clocks[move] = static_cast<Tenths>(last[move % 2] * unit);
  }
}

std::optional<NotesReader::Entry> NotesReader::next() {
  if (entries_.empty()) return std::nullopt;
  const std::uint32_t head = take_varint(entries_);
  return Entry{head >> 2U, static_cast<Kind>(head & 3U), take_counted(entries_)};
}

}  // namespace dejaboard::engine
