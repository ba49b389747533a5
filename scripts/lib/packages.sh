# shellcheck shell=bash
# The Debian and Ubuntu packages that the scripts need, and how to install them. To be sourced.

# Installs those of the given packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. The build needs the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -cx installed) == 0 ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. Install them as root, then run this again." >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# What building the program needs.
# shellcheck disable=SC2034  # read by the scripts that source this
build_packages=(
  g++ cmake ninja-build protobuf-compiler libboost-dev libcli11-dev libfast-float-dev libfmt-dev libhwy-dev libonnx-dev
  libopenblas-dev libopenmpi-dev libprotobuf-dev libtbb-dev libxtensor-dev libxtensor-blas-dev libxxhash-dev
  libyaml-cpp-dev libutf8proc-dev libzstd-dev nlohmann-json3-dev zlib1g-dev
)

# What the tests need besides, and the outside checkers that they call as programs.
# shellcheck disable=SC2034
test_packages=(libboost-test-dev libxgboost-dev openmpi-bin chromium graphviz)
