// libarchive, libcurl, Cairo and libmicrohttpd bring some sixty libraries with them, and loading those takes
// longer than a search. So the files that call them, named *.module.cpp, are linked into one module, which is
// loaded when first needed. Each of those files has one entry.
#pragma once

#include "dejaboard/export.hpp"

/// Opens the declaration of an entry.
#define DEJABOARD_MODULE_ENTRY extern "C" DEJABOARD_API

namespace dejaboard {

/// Throws `std::runtime_error` if the module, which lies beside the engine, cannot be loaded.
void* module_entry(const char* name);

template <typename Function>
Function* module_entry(const char* name) {
  return reinterpret_cast<Function*>(module_entry(name));
}

}  // namespace dejaboard
