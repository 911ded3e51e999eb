#include "platform/module.hpp"

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace dejaboard {
namespace {

[[noreturn]] void fail_to_load() {
  throw std::runtime_error(std::string("a part of Dejaboard cannot be loaded; please install it again: ") +
                           ::dlerror());
}

void* load_module() {
  // The run path of whichever file holds this code leads to it.
  void* const module = ::dlopen(DEJABOARD_MODULE, RTLD_LAZY | RTLD_LOCAL);
  if (module == nullptr) fail_to_load();
  return module;
}

}  // namespace

void* module_entry(const char* name) {
  static void* const module = load_module();
  void* const entry = ::dlsym(module, name);
  if (entry == nullptr) fail_to_load();
  return entry;
}

}  // namespace dejaboard
