#include "ingest/decompress.hpp"

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <span>
#include <vector>

namespace dejaboard {
namespace {

constexpr std::size_t memory_limit_log = 29;  // 512 MB of window

/// Decodes one stream.
class Codec {
 public:
  enum class State : std::uint8_t { going, ended, damaged, too_large };

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Shortens `in` and `out` by what it used of them.
  virtual State step(std::span<char>& in, std::span<char>& out) = 0;
};

/// zlib, bzip2 and liblzma name their buffers alike.
template <typename Stream, typename Decode>
auto step_stream(Stream& stream, std::span<char>& in, std::span<char>& out, Decode decode) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(in.data());
  stream.avail_in = static_cast<unsigned>(in.size());
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(out.data());
  stream.avail_out = static_cast<unsigned>(out.size());
  const auto status = decode();
  in = in.last(stream.avail_in);
  out = out.last(stream.avail_out);
  return status;
}

class Gzip : public Codec {
 public:
  Gzip() {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    const int status = step_stream(stream_, in, out, [&] { return inflate(&stream_, Z_NO_FLUSH); });
    if (status == Z_STREAM_END) return State::ended;
    return status == Z_OK || status == Z_BUF_ERROR ? State::going : State::damaged;
  }

 private:
  z_stream stream_{};
};

class Bzip2 : public Codec {
 public:
  Bzip2() {
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    const int status = step_stream(stream_, in, out, [&] { return BZ2_bzDecompress(&stream_); });
    if (status == BZ_STREAM_END) return State::ended;
    return status == BZ_OK ? State::going : State::damaged;
  }

 private:
  bz_stream stream_{};
};

class Xz : public Codec {
 public:
  Xz() {
    if (lzma_stream_decoder(&stream_, std::uint64_t{1} << memory_limit_log, 0) != LZMA_OK)
      throw std::bad_alloc();
  }
  ~Xz() override { lzma_end(&stream_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    const lzma_ret status = step_stream(stream_, in, out, [&] { return lzma_code(&stream_, LZMA_RUN); });
    if (status == LZMA_STREAM_END) return State::ended;
    if (status == LZMA_MEMLIMIT_ERROR) return State::too_large;
    return status == LZMA_OK || status == LZMA_BUF_ERROR ? State::going : State::damaged;
  }

 private:
  lzma_stream stream_{};
};

class Zstd : public Codec {
 public:
  Zstd() {
    if (context_ == nullptr) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, memory_limit_log);
  }
  ~Zstd() override { ZSTD_freeDCtx(context_); }

  State step(std::span<char>& in, std::span<char>& out) override {
    ZSTD_inBuffer input{in.data(), in.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_, &output, &input);
    in = in.subspan(input.pos);
    out = out.subspan(output.pos);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge) return State::too_large;
    if (ZSTD_isError(status) != 0) return State::damaged;
    return status == 0 ? State::ended : State::going;
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

using CodecFactory = std::unique_ptr<Codec> (*)();

template <typename Kind>
std::unique_ptr<Codec> make_codec() {
  return std::make_unique<Kind>();
}

CodecFactory codec_for(std::string_view head) {
  if (head.starts_with("\x1f\x8b")) return make_codec<Gzip>;
  if (head.size() > 3 && head.starts_with("BZh") && head[3] >= '1' && head[3] <= '9')
    return make_codec<Bzip2>;
  if (head.starts_with("\xfd"
                       "7zXZ"))
    return make_codec<Xz>;
  // The Lichess dumps begin with a skippable frame.
  const bool skippable = head.size() > 3 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
  return skippable || head.starts_with("\x28\xb5\x2f\xfd") ? make_codec<Zstd> : nullptr;
}

class Decompressor : public ByteSource {
 public:
  Decompressor(SourcePtr source, CodecFactory factory) : source_(std::move(source)), factory_(factory) {}

  std::size_t read(char* data, std::size_t size) override {
    std::span<char> out(data, size);
    while (out.size() == size) {
      if (state_ == Codec::State::damaged) throw InputError("the compressed data is damaged");
      if (state_ == Codec::State::too_large)
        throw InputError("it needs over 512 MB to unpack; unpack it first");
      if (state_ == Codec::State::ended && !start_stream()) return 0;
      const bool starved = in_.empty();
      state_ = codec_->step(in_, out);
      if (starved && state_ == Codec::State::going && out.size() == size && !refill()) {
        throw CutOff("the compressed data ends early");
      }
    }
    return size - out.size();
  }

 private:
  bool refill() {
    in_ = {buffer_.data(), source_->read(buffer_.data(), buffer_.size())};
    return !in_.empty();
  }

  /// Passes over the NULs that pad streams and files.
  bool start_stream() {
    while (in_.empty() || in_.front() == '\0') {
      if (!in_.empty()) {
        in_ = in_.subspan(1);
      } else if (!refill()) {
        return false;
      }
    }
    codec_ = factory_();
    return true;
  }

  SourcePtr source_;
  CodecFactory factory_;
  std::unique_ptr<Codec> codec_;
  Codec::State state_ = Codec::State::ended;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{128} << 10);
  std::span<char> in_;
};

}  // namespace

bool is_compressed(std::string_view head) { return codec_for(head) != nullptr; }

SourcePtr decompress(std::unique_ptr<PeekedSource> source) {
  const CodecFactory factory = codec_for(source->head());
  return std::make_unique<Decompressor>(std::move(source), factory);
}

}  // namespace dejaboard
