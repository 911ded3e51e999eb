// Lets the core read archives, with libarchive.
#pragma once

#include "input/unpacking/archive.hpp"
#include "platform/module.hpp"

namespace dejaboard::engine {

DEJABOARD_MODULE_ENTRY Archive* dejaboard_new_archive(SourcePtr& source, Archive::Kind kind);

}  // namespace dejaboard::engine
