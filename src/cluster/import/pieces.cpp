#include "cluster/import/pieces.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "input/unpacking/decompress.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::uint64_t no_end = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t read_size = std::size_t{1} << 20U;
constexpr std::string_view between_games = "\n\n[Event ";
constexpr std::size_t blank_line = 2;

/// pzstd puts a skippable frame with the length of each frame before it.
constexpr std::string_view length_frame("\x50\x2a\x4d\x18\x04\0\0\0", 8);
constexpr std::size_t frame_opening_size = 16;

bool opens_a_frame(std::string_view bytes) {
  return bytes.size() >= frame_opening_size && bytes.starts_with(length_frame) &&
         bytes.substr(12, 4) == "\x28\xb5\x2f\xfd";
}

/// The first at or after `offset`, or `no_end`.
std::uint64_t next_frame(const ReadRange& read, std::uint64_t offset) {
  for (;; offset += read_size) {
    const std::string bytes = read(offset, read_size + frame_opening_size);
    for (std::size_t at = bytes.find(length_frame); at != std::string::npos;
         at = bytes.find(length_frame, at + 1)) {
      if (opens_a_frame(std::string_view(bytes).substr(at))) return offset + at;
    }
    if (bytes.size() < read_size + frame_opening_size) return no_end;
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

SourcePtr open_unpacked(const ReadRange& read, bool is_packed, std::uint64_t begin, std::uint64_t end) {
  SourcePtr bytes = open_bytes(read, begin, end);
  return is_packed ? decompress(std::make_unique<PeekedSource>(std::move(bytes))) : std::move(bytes);
}

/// From the first boundary between games in `own`, to the first that lies wholly in `rest`, where the next
/// piece begins.
class WholeGames : public ByteSource {
 public:
  WholeGames(SourcePtr own, SourcePtr rest, bool is_first)
      : own_(std::move(own)), rest_(std::move(rest)), has_begun_(is_first) {}

  std::size_t read(char* out, std::size_t size) override {
    while (own_ && given_ == held_.size()) {
      if (!has_begun_) {
        find_beginning();
      } else if (const std::size_t count = own_->read(out, size); count != 0) {
        return count;
      } else {
        own_.reset();
        find_end(held_.size());
      }
    }
    const std::size_t count = held_.copy(out, size, given_);
    given_ += count;
    return count;
  }

 private:
  /// Reads on until there is a boundary at or after `from`, and gives its place.
  std::size_t hold_until_boundary(ByteSource& source, std::size_t from) {
    constexpr std::size_t step = 65'536;
    // No game is as long, and memory must stay bounded.
    constexpr std::size_t most_held = std::size_t{64} << 20U;
    for (std::string bytes(step, '\0');;) {
      if (const std::size_t at = held_.find(between_games, from); at != std::string::npos) return at;
      if (held_.size() > most_held)
        throw InputError(
            "it begins as a dump does, but then has 64 MB without an Event tag after a blank line");
      from = std::max(from, held_.size() - std::min(held_.size(), between_games.size()));
      const std::size_t count = source.read(bytes.data(), step);
      if (count == 0) return std::string::npos;
      held_.append(bytes, 0, count);
    }
  }

  void find_beginning() {
    has_begun_ = true;
    if (hold_until_boundary(*own_, 0) == std::string::npos) {
      own_.reset();
      find_end(held_.size());
    }
    given_ = std::min(held_.find(between_games), held_.size());
  }

  void find_end(std::size_t own_size) {
    if (const std::size_t at = hold_until_boundary(*rest_, own_size); at != std::string::npos)
      held_.resize(at + blank_line);
  }

  SourcePtr own_;
  SourcePtr rest_;
  bool has_begun_;
  std::string held_;
  std::size_t given_ = 0;
};

}  // namespace

bool can_be_cut(const ReadRange& read) {
  const PeekedSource text(open_unpacked(read, opens_a_frame(read(0, frame_opening_size)), 0, no_end));
  const std::string_view head = text.head();
  return head.starts_with(between_games.substr(blank_line)) && head.find("\"]\n") != std::string_view::npos;
}

SourcePtr open_range(const ReadRange& read, FileRange range) {
  if (range.begin == 0 && !range.end) return open_bytes(read, 0, no_end);
  const bool is_packed = opens_a_frame(read(0, frame_opening_size));
  const auto moved_on = [&](std::uint64_t offset) { return is_packed ? next_frame(read, offset) : offset; };
  const std::uint64_t begin = moved_on(range.begin);
  const std::uint64_t end = range.end ? moved_on(*range.end) : no_end;
  return std::make_unique<WholeGames>(open_unpacked(read, is_packed, begin, end),
                                      open_unpacked(read, is_packed, end, no_end), range.begin == 0);
}

}  // namespace dejaboard::engine
