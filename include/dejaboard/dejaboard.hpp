// Dejaboard's engine. docs/cpp.md is its manual.
//
// Its objects are handles: cheap to copy, safe to share between threads, and each keeps alive all that it
// needs, so a hit outlasts its library. Failures throw `Error`. It reads no environment variable and installs
// no signal handler, unless asked through program.hpp or `SiteSettings`.
#pragma once

#include "dejaboard/build_hash.hpp"
#include "dejaboard/cluster.hpp"
#include "dejaboard/diagram.hpp"
#include "dejaboard/error.hpp"
#include "dejaboard/games.hpp"
#include "dejaboard/jobs.hpp"
#include "dejaboard/library.hpp"
#include "dejaboard/mosaic.hpp"
#include "dejaboard/program.hpp"
#include "dejaboard/query.hpp"
#include "dejaboard/scan.hpp"
#include "dejaboard/service.hpp"
#include "dejaboard/summary.hpp"
#include "dejaboard/visitors.hpp"
