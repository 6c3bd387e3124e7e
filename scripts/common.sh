# Sourced by the other scripts. All that it prints goes to standard error.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

product_packages=(g++ cmake ninja-build libboost-dev libcxxopts-dev libfmt-dev
  libre2-dev libsqlite3-dev libutf8proc-dev libxxhash-dev nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev dpkg-dev file git graphviz python3
  python3-pytest sqlite3)

# Compiles each target as one unit, so that the system's headers are read once for all its files.
unity=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON)

# install_packages PACKAGE...: installs those that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    [[ -d $root/build ]] || echo "This is not Debian. Install your system's equivalents of: $*" >&2
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $installed$'\n' == *"installed $package"$'\n'* && $installed$'\n' != *"-installed $package"$'\n'* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # A stale source that fails to update need not be one that these packages come from.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null </dev/null; then
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
}

# build FOLDER TARGETS [CMAKE_OPTION...]: says nothing when all is up to date.
build() {
  local folder=$root/$1 targets options=("${@:3}")
  read -ra targets <<<"$2"
  [[ -z ${CI:-} ]] || options+=(-DCMAKE_COMPILE_WARNING_AS_ERROR=ON)
  mkdir -p "$folder"
  (
    flock 9 # Two scripts in one pipeline share the folder.
    if [[ ! -f $folder/CMakeCache.txt ]]; then
      echo "Building in $folder" >&2
      cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${options[@]}" >/dev/null ||
        { rm -f "$folder/CMakeCache.txt" && exit 1; }
    elif ! has_options "$folder" "${options[@]}"; then
      cmake "$folder" --log-level=WARNING "${options[@]}" >/dev/null
    fi
    if [[ -t 2 && ! -x $folder/bin/tilebase ]]; then
      cmake --build "$folder" -j "$(nproc)" --target "${targets[@]}" >&2
    elif ! cmake --build "$folder" -j "$(nproc)" --target "${targets[@]}" >"$folder/build.log" 2>&1; then
      cat "$folder/build.log" >&2
      exit 1
    fi
  ) 9>"$folder/.lock" </dev/null
}

# has_options FOLDER -DNAME=VALUE...
has_options() {
  local option
  for option in "${@:2}"; do
    option=${option#-D}
    grep -qx "${option%%=*}:[A-Z]*=${option#*=}" "$1/CMakeCache.txt" || return 1
  done
}
