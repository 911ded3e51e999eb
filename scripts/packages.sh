# shellcheck shell=bash
# Sourced by the other scripts: the Debian and Ubuntu packages that each job needs, and how to get them.

# shellcheck disable=SC2034
build_packages=(
  g++ cmake ninja-build pkg-config nodejs npm
  libarchive-dev libcairo2-dev libcereal-dev libcli11-dev libcsv-dev libcurl4-openssl-dev libfmt-dev
  libhwy-dev libicu-dev libmicrohttpd-dev libpango1.0-dev libpng-dev libturbojpeg0-dev libuchardet-dev libwebp-dev
  libsimdjson-dev libsqlite3-dev libsqlitecpp-dev libtbb-dev libutf8proc-dev libxxhash-dev libzstd-dev
  libzxing-dev nlohmann-json3-dev zlib1g-dev
)
# shellcheck disable=SC2034
deb_packages=(dpkg-dev file)
# shellcheck disable=SC2034
test_packages=(
  "${deb_packages[@]}" libgmock-dev libgtest-dev libbenchmark-dev curl python3 zstd chromium fonts-dejavu-core
  nginx-light openssl poppler-utils python3-dev python3-venv
)
# The tests use these if they are there.
# shellcheck disable=SC2034
optional_test_packages=(chromium-headless-shell firefox-esr)
# shellcheck disable=SC2034
sanitizer_packages=(clang libclang-rt-dev llvm)
# shellcheck disable=SC2034
site_packages=(
  cmake ninja-build nodejs npm python3 python3-venv dpkg-dev
  libcereal-dev libfmt-dev libhwy-dev libxxhash-dev nlohmann-json3-dev
)
# shellcheck disable=SC2034
cross_packages=(g++-aarch64-linux-gnu googletest qemu-user)
# shellcheck disable=SC2034
lint_packages=(black clang-format clang-tidy clang-tidy-19 git jq shellcheck)
# shellcheck disable=SC2034
shell_packages=(fish zsh)
# shellcheck disable=SC2034
bench_packages=(pgn-extract wrk)

# Installs those of the named packages that are missing. All that it says goes to standard error.
need_packages() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local package installed missing=() as_root=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    # Node often comes from elsewhere, and Debian's packages would then clash with it.
    [[ $package == nodejs || $package == npm ]] && command -v "${package%js}" >/dev/null && continue
    # On Ubuntu that package is a snap under another name.
    if [[ $package == chromium ]]; then
      [[ -n ${CHROMIUM:-} || -n $(type -P chromium chromium-browser google-chrome) ]] && continue
      grep -qsx ID=ubuntu /etc/os-release && package=chromium-browser
    fi
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Please run this as root, then try again: apt-get install ${missing[*]}" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Makes the virtual environment build/python in the current directory, with what python/requirements.txt names.
need_python() {
  cmp -s python/requirements.txt build/python/requirements.txt && return 0
  python3 -m venv --clear build/python
  build/python/bin/pip install --quiet --disable-pip-version-check --requirement python/requirements.txt >&2
  cp python/requirements.txt build/python
}
# shellcheck disable=SC2034
with_python=(-DDEJABOARD_PYTHON=ON "-DPython_EXECUTABLE=$PWD/build/python/bin/python")

# Installs SeaweedFS in build/s3, where the tests of the cluster look for their S3 server.
need_s3_server() {
  [[ -x build/s3/bin/weed ]] && return 0
  if ! command -v micromamba >/dev/null; then
    echo "There is no micromamba to install SeaweedFS with, so the cluster is tested without S3." >&2
    return 0
  fi
  micromamba create --yes --quiet --prefix "$PWD/build/s3" --channel conda-forge seaweedfs >&2
}

# Configures a preset of the project in the current directory, with any further CMake arguments.
configure() {
  local preset=$1 log
  shift
  log=$(cmake --preset "$preset" "$@" 2>&1 </dev/null) && return 0
  printf '%s\n\nDejaboard needs what these Debian packages provide; please install their equivalents:\n  %s\nand for the tests:\n  %s\n' \
    "$log" "${build_packages[*]}" "${test_packages[*]}" >&2
  return 2
}

# Runs a command without address randomisation, under which the sanitizers of older compilers may not start.
fixed_addresses() {
  if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}
