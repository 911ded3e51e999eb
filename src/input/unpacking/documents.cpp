#include "input/unpacking/documents.hpp"

#include <fmt/core.h>

#include <exception>

#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "input/decoding/transcoder.hpp"
#include "input/unpacking/decompress.hpp"

namespace dejaboard::engine {
namespace {

class FailingSource : public ByteSource {
 public:
  explicit FailingSource(const std::exception_ptr& error) { error_ = error; }
  std::size_t read(char* /*out*/, std::size_t /*size*/) override { std::rethrow_exception(error_); }

 private:
  std::exception_ptr error_;
};

/// Windows writes the names in a zip in its DOS code page, and does not say so.
std::optional<std::string> next_name_in(Archive& archive) {
  std::optional<std::string> name = archive.next_file();
  return !name || to_utf8(*name) == *name ? name : to_utf8(Transcoder("CP850").convert(*name));
}

}  // namespace

Documents::Documents(std::vector<Input> inputs) : inputs_(std::move(inputs)) {
  for (std::size_t input = 0; input < inputs_.size(); ++input) list(input);
}

Documents::~Documents() {
  // An inner archive reads from the one around it.
  while (!archives_.empty()) archives_.pop_back();
}

void Documents::list(std::size_t input) {
  const Input& named = inputs_[input];
  std::vector<ListedFile> listed{
      {named.name, {}, named.text ? std::optional<std::uint64_t>(0) : std::nullopt}};
  if (!named.text && !named.read) listed = list_files(named);
  for (ListedFile& file : listed) {
    size_known_ &= file.size.has_value();
    total_bytes_ += file.size.value_or(0);
    files_.push_back({std::move(file), input});
  }
}

SourcePtr Documents::open(const Pending& file) {
  if (!file.error.empty()) throw InputError(file.error);
  if (inputs_[file.input].read) return open_stream(inputs_[file.input].read);
  std::optional<std::string>& text = inputs_[file.input].text;
  return text ? open_text(std::move(*text)) : open_file(file.path, bytes_read_);
}

/// Returns nothing for an archive, whose files come next.
std::optional<Document> Documents::unwrap(const std::string& name, SourcePtr source, std::size_t depth) {
  auto bytes = std::make_unique<PeekedSource>(std::move(source));
  const bool compressed = is_compressed(bytes->head());
  if (!compressed && !is_archive(bytes->head())) return Document{name, current_input_, std::move(bytes)};
  if (depth == deepest_nesting) {
    throw InputError(fmt::format("it is packed more than {} layers deep; unpack it first", deepest_nesting));
  }
  if (compressed) return unwrap(name, decompress(std::move(bytes)), depth + 1);
  archives_.push_back({name, depth + 1, Archive::open(std::move(bytes), Archive::Kind::zip_or_tar)});
  return std::nullopt;
}

std::optional<Document> Documents::next() {
  while (!archives_.empty() || next_file_ < files_.size()) {
    std::string name;
    std::optional<Document> document;
    const std::size_t open_archives = archives_.size();
    try {
      if (archives_.empty()) {
        const Pending& file = files_[next_file_++];
        name = file.name;
        current_input_ = file.input;
        document = unwrap(name, open(file), 0);
      } else {
        name = archives_.back().name;
        const std::optional<std::string> entry = next_name_in(*archives_.back().archive);
        if (!entry) {
          archives_.pop_back();
        } else if (!is_clutter(*entry)) {
          document =
              unwrap(name + "/" + *entry, archives_.back().archive->contents(), archives_.back().depth);
        }
      }
    } catch (const InputError&) {
      if (open_archives > 0) archives_.pop_back();
      document =
          Document{name, current_input_,
                   std::make_unique<PeekedSource>(std::make_unique<FailingSource>(std::current_exception()))};
    }
    if (document) return document;
  }
  return std::nullopt;
}

}  // namespace dejaboard::engine
