# shellcheck shell=bash disable=SC2154
# Sourced after packages.sh: builds the core for WebAssembly, and fetches what that needs.

can_get_emscripten() { [[ -x build/emscripten/bin/emcmake || -n $(type -P emcmake micromamba) ]]; }

# Puts emcmake on the PATH, from an installed Emscripten or else from one in build/emscripten.
need_emscripten() {
  command -v emcmake >/dev/null && return 0
  if [[ ! -x build/emscripten/bin/emcmake ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "The static site needs Emscripten 4. Please install it with its emsdk, so that emcmake is on the PATH," \
        "or install micromamba, with which this script fetches it." >&2
      return 2
    fi
    echo "Installing Emscripten in build/emscripten" >&2
    micromamba create --yes --quiet --prefix "$PWD/build/emscripten" --channel conda-forge emscripten=4.0.9 >&2
  fi
  # Last, so that its clang, node and python hide none of the system's.
  PATH=$PATH:$PWD/build/emscripten/bin
}

# Unpacks the libraries in build/wasm-sources. All but ZXing are the system's own versions, as in the native build.
need_library_sources() (
  local packages=(bzip2 libarchive libcsv libzstd simdjson uchardet utf8proc xz-utils zlib) package header
  cmp -s scripts/wasm_tools.sh build/wasm-sources/made-by && return 0
  if ! command -v apt-get >/dev/null; then
    echo "The static site is built on Debian or Ubuntu, whose apt-get fetches the sources of ${packages[*]}." \
      "Elsewhere, use a container of Debian 12, or let GitHub build it: see docs/site.md." >&2
    return 2
  fi
  echo "Fetching the libraries' sources" >&2
  rm -rf build/wasm-sources
  mkdir -p build/wasm-sources/{apt/lists/partial,include,licences,zxing}
  cd build/wasm-sources/apt || return

  # With lists of its own, apt-get needs no root and changes nothing in the system.
  # shellcheck disable=SC1091,SC2016
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
    "Release: $(source /etc/os-release && echo "$VERSION_CODENAME")" | sort -u >sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2
  "${apt[@]}" source --only-source --download-only "${packages[@]}" >&2
  for package in "${packages[@]}"; do
    dpkg-source --no-check --extract "$package"_*.dsc "../$package" >/dev/null
    cp "../$package/debian/copyright" "../licences/$package"
  done

  # Only a newer ZXing can leave out the other kinds of barcode. Its makers put its source in their Python package.
  python3 -m venv python
  python/bin/pip download --quiet --disable-pip-version-check --no-deps --no-binary zxing-cpp zxing-cpp==3.1.1 >&2
  tar --extract --file zxing_cpp-*.tar.gz --strip-components 1 --directory ../zxing

  cd .. && rm -rf apt
  # The system's other headers are not for WebAssembly.
  for header in cereal fmt hwy nlohmann xxhash.h; do ln -s "/usr/include/$header" include; done
  ln -s ../zxing/core/src include/ZXing
  for package in libcereal-dev libfmt-dev libhwy-dev libxxhash-dev nlohmann-json3-dev; do
    cp "/usr/share/doc/$package/copyright" "licences/$package"
  done
  cp zxing/LICENSE licences/zxing-cpp
  cp /usr/share/common-licenses/{LGPL-2.1,MPL-1.1} licences
  cp "$(em-config EMSCRIPTEN_ROOT)/LICENSE" licences/emscripten
  cp "$(em-config EMSCRIPTEN_ROOT)/system/lib/libc/musl/COPYRIGHT" licences/musl
  cp ../../scripts/wasm_tools.sh made-by
)

# Builds build/wasm/engine.wasm.
build_wasm_engine() {
  local log
  need_emscripten
  need_packages "${site_packages[@]}"
  need_library_sources
  if [[ ! -f build/wasm/build.ninja ]]; then
    echo "Building the engine for WebAssembly. This takes about five minutes, once." >&2
    log=$(emcmake cmake --preset wasm 2>&1 </dev/null) || { echo "$log" >&2; return 2; }
  fi
  log=$(cmake --build --preset wasm 2>&1 </dev/null) || { echo "$log" >&2; return 2; }
}
