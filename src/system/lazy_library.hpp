#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace dejaboard {

/// A shared library that is loaded when first needed. libcurl, libarchive and Cairo bring some fifty
/// others with them, and loading those at start-up would take longer than a search.
class LazyLibrary {
 public:
  explicit LazyLibrary(const char* soname) : handle_(::dlopen(soname, RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr) fail(soname);
  }

  template <typename Function>
  Function* function(const char* name) const {
    void* address = ::dlsym(handle_, name);
    if (address == nullptr) fail(name);
    return reinterpret_cast<Function*>(address);
  }

 private:
  [[noreturn]] static void fail(const std::string& what) {
    throw std::runtime_error("cannot load " + what + "; please install the package that provides it");
  }

  void* handle_;
};

}  // namespace dejaboard

/// In a struct derived from `LazyLibrary`: a member with the name and type of one of its functions.
#define DEJABOARD_LAZY_FUNCTION(name) \
  decltype(&::name) name = function<decltype(::name)>(#name)  // NOLINT(bugprone-macro-parentheses)
