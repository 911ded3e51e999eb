// Two formats do not go through libarchive, because of what it does with them. It ignores gzip's checksum, so
// a damaged file would give wrong games without a word. It rejects zstd windows over 128 MB, as `--long`
// writes.
#include "input/unpacking/decompress.hpp"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "input/unpacking/archive.hpp"

namespace dejaboard::engine {
namespace {

/// Feeds a decoder the streams of a source, one after another.
class Streams : public ByteSource {
 public:
  explicit Streams(SourcePtr source) : source_(std::move(source)) {}

  std::size_t read(char* data, std::size_t size) override {
    std::span<char> out(data, size);
    while (out.size() == size) {
      if (state_ == State::damaged) throw InputError("the compressed data is damaged");
      if (state_ == State::too_large) throw InputError("it needs over 512 MB to unpack; unpack it first");
      if (state_ == State::ended && !find_next_stream()) return 0;
      const bool starved = in_.empty();
      state_ = decode(in_, out);
      if (starved && state_ == State::going && out.size() == size && !refill())
        throw CutOff("the compressed data ends early");
    }
    return size - out.size();
  }

 protected:
  enum class State : std::uint8_t { going, ended, damaged, too_large };

  /// Shortens `in` and `out` by what it used of them. After `ended` it is ready for another stream.
  virtual State decode(std::span<char>& in, std::span<char>& out) = 0;

 private:
  bool refill() {
    in_ = {buffer_.data(), source_->read(buffer_.data(), buffer_.size())};
    return !in_.empty();
  }

  /// Skips the NULs that pad streams and files.
  bool find_next_stream() {
    while (!in_.empty() || refill()) {
      if (in_.front() != '\0') return true;
      in_ = in_.subspan(1);
    }
    return false;
  }

  SourcePtr source_;
  State state_ = State::ended;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{128} << 10U);
  std::span<char> in_;
};

class Gzip : public Streams {
 public:
  explicit Gzip(SourcePtr source) : Streams(std::move(source)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

 private:
  State decode(std::span<char>& in, std::span<char>& out) override {
    stream_.next_in = reinterpret_cast<Bytef*>(in.data());
    stream_.avail_in = static_cast<unsigned>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<unsigned>(out.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (status == Z_STREAM_END && inflateReset(&stream_) == Z_OK) return State::ended;
    return status == Z_OK || status == Z_BUF_ERROR ? State::going : State::damaged;
  }

  z_stream stream_{};
};

class Zstd : public Streams {
 public:
  explicit Zstd(SourcePtr source) : Streams(std::move(source)) {
    constexpr int window_of_512_mb = 29;
    if (context_ == nullptr) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, window_of_512_mb);
  }
  ~Zstd() override { ZSTD_freeDCtx(context_); }

 private:
  State decode(std::span<char>& in, std::span<char>& out) override {
    ZSTD_inBuffer input{in.data(), in.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_, &output, &input);
    in = in.subspan(input.pos);
    out = out.subspan(output.pos);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge) return State::too_large;
    if (ZSTD_isError(status) != 0) return State::damaged;
    return status == 0 ? State::ended : State::going;
  }

  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

class Bzip2OrXz : public ByteSource {
 public:
  explicit Bzip2OrXz(SourcePtr source) : packed_(std::move(source)) {}

  /// Opening already unpacks the first block. So it is put off until here, where errors are expected.
  std::size_t read(char* out, std::size_t size) override {
    if (packed_) {
      archive_ = Archive::open(std::move(packed_), Archive::Kind::bzip2_or_xz);
      if (archive_->next_file()) contents_ = archive_->contents();
    }
    return contents_ ? contents_->read(out, size) : 0;
  }

 private:
  SourcePtr packed_;
  std::unique_ptr<Archive> archive_;
  SourcePtr contents_;
};

bool is_gzip(std::string_view head) { return head.starts_with("\x1f\x8b"); }

bool is_zstd(std::string_view head) {
  // The Lichess dumps begin with a skippable frame.
  const bool skippable = head.size() > 3 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
  return skippable || head.starts_with("\x28\xb5\x2f\xfd");
}

}  // namespace

bool is_compressed(std::string_view head) {
  const bool is_bzip2 = head.size() > 3 && head.starts_with("BZh") && head[3] >= '1' && head[3] <= '9';
  return is_gzip(head) || is_zstd(head) || is_bzip2 || head.starts_with("\3757zXZ");
}

SourcePtr decompress(std::unique_ptr<PeekedSource> source) {
  if (is_gzip(source->head())) return std::make_unique<Gzip>(std::move(source));
  if (is_zstd(source->head())) return std::make_unique<Zstd>(std::move(source));
  return std::make_unique<Bzip2OrXz>(std::move(source));
}

}  // namespace dejaboard::engine
