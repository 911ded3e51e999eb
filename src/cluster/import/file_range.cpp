// Two neighbouring workers must agree on where one stops and the other starts, without talking. Both use the
// same rule: the hand-over is at the first game separator that begins at or after their shared offset.
//
//     offsets:   0                   100                  200
//     text:      [Event "A"] 1. e4 e5 1-0\n\n[Event "B"] 1. d4 0-1\n\n[Event "C"] 1. c4 *
//     read by:   |---- range 0..100 -----|------ range 100..200 ----|-- range 200.. --|
//
// So a worker skips the end of the game in which its range begins, and reads past the end of its range to
// finish its last game. In a file compressed by pzstd, each offset first moves forward to the start of a
// frame, where decompression can begin. The rule then applies to the decompressed text.
#include "cluster/import/file_range.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "input/unpacking/decompress.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::uint64_t end_of_file = std::numeric_limits<std::uint64_t>::max();
constexpr std::string_view game_separator = "\n\n[Event ";
/// The separator's line ends, which stay with the game before it.
constexpr std::size_t separator_line_ends = 2;

// pzstd begins each frame with 16 bytes that can be searched for: the header of a skippable frame (8 bytes),
// its content, which is the size of the real frame (4), and the real frame's magic number (4).
constexpr std::string_view skippable_frame_header("\x50\x2a\x4d\x18\x04\0\0\0", 8);
constexpr std::string_view zstd_magic = "\x28\xb5\x2f\xfd";
constexpr std::size_t frame_marker_size = 16;

bool starts_with_pzstd_frame(std::string_view bytes) {
  return bytes.size() >= frame_marker_size && bytes.starts_with(skippable_frame_header) &&
         bytes.substr(0, frame_marker_size).ends_with(zstd_magic);
}

bool is_pzstd_file(const ReadRange& read) { return starts_with_pzstd_frame(read(0, frame_marker_size)); }

/// Returns the offset of the first frame at or after `offset`, or `end_of_file`.
std::uint64_t next_pzstd_frame(const ReadRange& read, std::uint64_t offset) {
  constexpr std::size_t stride = std::size_t{1} << 20U;
  // The reads overlap, so that a marker that lies across two of them is found.
  constexpr std::size_t read_size = stride + frame_marker_size;
  for (;; offset += stride) {
    const std::string bytes = read(offset, read_size);
    for (std::size_t at = bytes.find(skippable_frame_header); at != std::string::npos;
         at = bytes.find(skippable_frame_header, at + 1)) {
      if (starts_with_pzstd_frame(std::string_view(bytes).substr(at))) return offset + at;
    }
    if (bytes.size() < read_size) return end_of_file;
  }
}

SourcePtr open_bytes(const ReadRange& read, std::uint64_t begin, std::uint64_t end) {
  return open_stream([read, begin, end](char* out, std::size_t size) mutable {
    const std::size_t count =
        begin >= end ? 0 : read(begin, std::min<std::uint64_t>(size, end - begin)).copy(out, size);
    begin += count;
    return count;
  });
}

SourcePtr open_pgn_text(const ReadRange& read, bool is_compressed, std::uint64_t begin, std::uint64_t end) {
  SourcePtr bytes = open_bytes(read, begin, end);
  return is_compressed ? decompress(std::make_unique<PeekedSource>(std::move(bytes))) : std::move(bytes);
}

/// The text of one range, adjusted to whole games by the rule at the top of this file.
class WholeGames : public ByteSource {
 public:
  /// `inside` is the text of the range, and `after` the text from its end to the end of the file.
  WholeGames(SourcePtr inside, SourcePtr after, bool starts_the_file)
      : inside_(std::move(inside)),
        after_(std::move(after)),
        stage_(starts_the_file ? Stage::reading_inside : Stage::before_first_game) {}

  std::size_t read(char* out, std::size_t size) override {
    if (stage_ == Stage::before_first_game) skip_to_first_game();
    if (stage_ == Stage::reading_inside && consumed_ == buffer_.size()) {
      if (const std::size_t count = inside_->read(out, size); count != 0) return count;
      buffer_rest_of_last_game();
    }
    const std::size_t count = buffer_.copy(out, size, consumed_);
    consumed_ += count;
    return count;
  }

 private:
  enum class Stage : std::uint8_t { before_first_game, reading_inside, all_buffered };

  /// Drops the text before the first separator, which the previous range reads.
  void skip_to_first_game() {
    stage_ = Stage::reading_inside;
    // Even a range with no whole separator owns a game if a separator lies across its end.
    if (!buffer_until_separator(*inside_, 0)) buffer_rest_of_last_game();
    consumed_ = std::min(buffer_.find(game_separator), buffer_.size());
  }

  /// Buffers the text after the range, up to the separator at which the next range takes over.
  void buffer_rest_of_last_game() {
    stage_ = Stage::all_buffered;
    inside_.reset();
    if (const std::optional<std::size_t> separator = buffer_until_separator(*after_, buffer_.size()))
      buffer_.resize(*separator + separator_line_ends);
  }

  /// Appends from `source` until the buffer has a separator at or after `from`, and returns where. Returns
  /// nothing if the source ends first.
  std::optional<std::size_t> buffer_until_separator(ByteSource& source, std::size_t from) {
    constexpr std::size_t chunk_size = 65'536;
    // No game is this long, and memory must stay bounded.
    constexpr std::size_t largest_buffer = std::size_t{64} << 20U;
    std::string chunk(chunk_size, '\0');
    for (;;) {
      if (const std::size_t at = buffer_.find(game_separator, from); at != std::string::npos) return at;
      if (buffer_.size() > largest_buffer)
        throw InputError(
            "it begins as a dump does, but then has 64 MB without an Event tag after a blank line");
      // Only the buffer's last bytes can be the start of a separator that the next chunk completes.
      from = std::max(from, buffer_.size() - std::min(buffer_.size(), game_separator.size()));
      const std::size_t count = source.read(chunk.data(), chunk_size);
      if (count == 0) return std::nullopt;
      buffer_.append(chunk, 0, count);
    }
  }

  SourcePtr inside_;
  SourcePtr after_;
  Stage stage_;
  /// Text that was read while looking for a separator. The first `consumed_` bytes are returned or skipped.
  std::string buffer_;
  std::size_t consumed_ = 0;
};

}  // namespace

bool can_be_cut(const ReadRange& read) {
  const PeekedSource text(open_pgn_text(read, is_pzstd_file(read), 0, end_of_file));
  const std::string_view head = text.head();
  const bool has_lf_line_ends = head.find("\"]\n") != std::string_view::npos;
  return head.starts_with(game_separator.substr(separator_line_ends)) && has_lf_line_ends;
}

SourcePtr open_range(const ReadRange& read, FileRange range) {
  if (range.begin == 0 && !range.end) return open_bytes(read, 0, end_of_file);
  const bool is_compressed = is_pzstd_file(read);
  const auto aligned = [&](std::uint64_t offset) {
    return is_compressed ? next_pzstd_frame(read, offset) : offset;
  };
  const std::uint64_t begin = aligned(range.begin);
  const std::uint64_t end = range.end ? aligned(*range.end) : end_of_file;
  return std::make_unique<WholeGames>(open_pgn_text(read, is_compressed, begin, end),
                                      open_pgn_text(read, is_compressed, end, end_of_file), range.begin == 0);
}

}  // namespace dejaboard::engine
