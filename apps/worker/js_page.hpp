#pragma once

#include <emscripten/val.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>

#include "browser/page.hpp"

namespace dejaboard {

/// A `Uint8Array` over the engine's memory, which is valid only until the engine runs again.
inline emscripten::val view_of(std::string_view bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data())));
}

/// The page as a JavaScript object, whose type is `Page` in web/src/site/worker/engine.ts. Its methods never
/// throw.
class JsPage : public engine::Page {
 public:
  explicit JsPage(emscripten::val page) : page_(std::move(page)) {}

  bool has_blob(const std::string& name) override { return page_.call<bool>("hasBlob", name); }
  std::string read_blob(const std::string& name, std::size_t offset, std::span<char> out) override {
    return page_.call<std::string>("readBlob", name, static_cast<double>(offset),
                                   view_of({out.data(), out.size()}));
  }
  bool read_file(std::uint64_t offset, std::span<char> out) override {
    return page_.call<bool>("readFile", static_cast<double>(offset), view_of({out.data(), out.size()}));
  }
  void write(std::string_view bytes) override { page_.call<void>("write", view_of(bytes)); }
  std::string read_index(const std::string& blob, const std::string& name) override {
    return page_.call<std::string>("readIndex", blob, name);
  }
  void write_index(const std::string& blob, const std::string& name, std::string_view bytes) override {
    page_.call<void>("writeIndex", blob, name, view_of(bytes));
  }
  /// A call into JavaScript takes longer than the work between some checks, so frequent checks are thinned
  /// out.
  bool is_stopped() override {
    if (++unanswered_ < stride_) return false;
    constexpr unsigned longest_stride = 128;
    const auto now = std::chrono::steady_clock::now();
    const bool is_frequent = now - std::exchange(last_asked_, now) < std::chrono::milliseconds(2);
    const bool is_stopped = page_.call<bool>("isStopped");
    stride_ = is_frequent && !is_stopped ? std::min(2 * stride_, longest_stride) : 1;
    unanswered_ = 0;
    return is_stopped;
  }
  void show_progress(const std::string& job) override { page_.call<void>("showProgress", job); }
  std::string random_name() override { return page_.call<std::string>("randomName"); }

 private:
  emscripten::val page_;
  unsigned stride_ = 1;
  unsigned unanswered_ = 0;
  std::chrono::steady_clock::time_point last_asked_;
};

}  // namespace dejaboard
