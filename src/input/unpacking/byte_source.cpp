#include "input/unpacking/byte_source.hpp"

#include <exception>
#include <utility>

namespace dejaboard::engine {
namespace {

class TextSource : public ByteSource {
 public:
  explicit TextSource(std::string text) : text_(std::move(text)) {}

  std::size_t read(char* out, std::size_t size) override {
    const std::size_t count = text_.copy(out, size, position_);
    position_ += count;
    return count;
  }

 private:
  std::string text_;
  std::size_t position_ = 0;
};

class StreamSource : public ByteSource {
 public:
  explicit StreamSource(std::function<std::size_t(char*, std::size_t)> read) : read_(std::move(read)) {}
  std::size_t read(char* out, std::size_t size) override { return read_(out, size); }

 private:
  std::function<std::size_t(char*, std::size_t)> read_;
};

}  // namespace

SourcePtr open_stream(std::function<std::size_t(char*, std::size_t)> read) {
  return std::make_unique<StreamSource>(std::move(read));
}

SourcePtr open_text(std::string text) { return std::make_unique<TextSource>(std::move(text)); }

PeekedSource::PeekedSource(SourcePtr source) : source_(std::move(source)), head_(head_size, '\0') {
  std::size_t filled = 0;
  try {
    while (filled < head_size) {
      const std::size_t count = source_->read(&head_[filled], head_size - filled);
      if (count == 0) break;
      filled += count;
    }
  } catch (const InputError&) {
    error_ = std::current_exception();
  }
  head_.resize(filled);
}

std::size_t PeekedSource::read(char* out, std::size_t size) {
  if (position_ < head_.size()) {
    const std::size_t count = head_.copy(out, size, position_);
    position_ += count;
    return count;
  }
  if (error_) std::rethrow_exception(error_);
  return head_.size() < head_size ? 0 : source_->read(out, size);
}

}  // namespace dejaboard::engine
