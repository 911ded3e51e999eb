#include "segment/record_block.hpp"

#include <zstd.h>

#include <cstring>
#include <memory>

#include "dejaboard/error.hpp"

namespace dejaboard::engine {
namespace {

constexpr std::size_t prefix_size = 1 + sizeof(std::uint32_t);
/// Twice the largest record that an import accepts.
constexpr std::size_t largest_block = std::size_t{32} << 20;

std::uint32_t length_at(const std::string& bytes, std::size_t start) {
  std::uint32_t length = 0;
  std::memcpy(&length, bytes.data() + start + 1, sizeof length);
  return length;
}

ZSTD_CCtx* compressor() {
  thread_local const auto context = [] {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> fresh(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!fresh) throw std::bad_alloc();
    // Records repeat long stretches at short range, so a small table finds nearly all there is.
    ZSTD_CCtx_setParameter(fresh.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(fresh.get(), ZSTD_c_hashLog, 13);
    ZSTD_CCtx_setParameter(fresh.get(), ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(fresh.get(), ZSTD_c_checksumFlag, 1);
    return fresh;
  }();
  return context.get();
}

}  // namespace

RecordBlock::RecordBlock(std::string_view compressed) {
  const unsigned long long size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size > largest_block) throw LibraryError("a block of records has an impossible size");
  bytes_.resize(size);
  if (ZSTD_decompress(bytes_.data(), size, compressed.data(), compressed.size()) != size) {
    throw LibraryError("a block of records does not unpack");
  }
  for (std::size_t start = 0; start < size; start += prefix_size + length_at(bytes_, start)) {
    if (size - start < prefix_size || length_at(bytes_, start) > size - start - prefix_size) {
      throw LibraryError("a record runs past its block");
    }
    starts_.push_back(static_cast<std::uint32_t>(start));
  }
}

void RecordBlock::add(Record record) {
  starts_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  const auto length = static_cast<std::uint32_t>(record.text.size());
  bytes_ += static_cast<char>(record.kind);
  bytes_.append(reinterpret_cast<const char*>(&length), sizeof length).append(record.text);
}

Record RecordBlock::operator[](std::size_t number) const {
  const std::size_t start = starts_.at(number);
  return {static_cast<RecordKind>(bytes_[start]),
          std::string_view(bytes_).substr(start + prefix_size, length_at(bytes_, start))};
}

std::string RecordBlock::compress() const {
  thread_local std::string scratch;
  scratch.resize(std::max(scratch.size(), ZSTD_compressBound(bytes_.size())));
  const std::size_t size =
      ZSTD_compress2(compressor(), scratch.data(), scratch.size(), bytes_.data(), bytes_.size());
  if (ZSTD_isError(size) != 0)
    throw LibraryError(std::string("cannot compress games: ") + ZSTD_getErrorName(size));
  return scratch.substr(0, size);
}

}  // namespace dejaboard::engine
