# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.
# Sourced by the other scripts. All that it prints goes to standard error.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Debian's names. environment.yml has conda-forge's.
product_packages=(g++ cmake ninja-build libboost-dev libcxxopts-dev libfmt-dev
  libre2-dev libsqlite3-dev libtomlplusplus-dev libutf8proc-dev libxxhash-dev nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev dpkg-dev file git graphviz
  pybind11-dev python3 python3-dev python3-numpy python3-pytest sqlite3)
lint_packages=(clang-format-19 clang-22 clang-tidy-22 shellcheck shfmt)
browser_packages=(chromium firefox-esr)
sanitizer_packages=(clang-22 libclang-rt-22-dev)

# conda_environment_of PROGRAM: prints the conda environment that holds it, if one does.
conda_environment_of() {
  [[ ! -d ${1%/bin/*}/conda-meta ]] || echo "${1%/bin/*}"
}

# A build takes its libraries from where its compiler is, since the two must match. So an active
# environment counts only if it has a compiler.
conda=$(conda_environment_of "$(command -v "${CXX:-c++}" || true)")

# The Python package is built for the Python that has pytest, which need not be the first on the PATH.
python=${conda:-/usr}/bin/python3
[[ -x $python ]] || python=$(command -v python3 || true)
with_tests=(-DBUILD_TESTING=ON -DTILEBASE_PYTHON=ON "-DPython_EXECUTABLE=$python")

version=$(sed -n 's/^project(tilebase VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

# quietly COMMAND...: keeps what it prints in $printed, and shows that only if it fails.
quietly() {
  printed=$("$@" 2>&1) || { echo "$printed" >&2 && exit 1; }
}

# first_example: prints the README's first command, after "$ ", and what that prints.
first_example() {
  # shellcheck disable=SC2016 # The backticks are Markdown's.
  sed -n '/^```console$/,/^```$/{/^```$/q;/^```/!p}' "$root/README.md"
}

# prefer_clang: builds with clang from here on, if that is installed and no compiler has been chosen.
# It takes two thirds of the time that g++ does, and warns of libstdc++'s own stable_sort.
prefer_clang() {
  if [[ -z $conda && -z ${CXX:-} ]] && command -v clang++-22 >/dev/null; then
    export CXX=clang++-22 CXXFLAGS="${CXXFLAGS:-} -Wno-deprecated-declarations"
  fi
}

# install_packages PACKAGE...: installs those of Debian's packages that are missing.
install_packages() {
  [[ -z $conda ]] || return 0
  if ! command -v dpkg-query >/dev/null; then
    [[ -d $root/build ]] ||
      echo "This is not Debian. Use environment.yml, or your system's equivalents of: $*" >&2
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # A stale source that fails to update need not be one that these packages come from.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null </dev/null; then
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    echo "Without root, use environment.yml as the README says." >&2
    exit 1
  fi
}

# from_conda_forge create|install FOLDER ARGUMENT...
from_conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "This script needs micromamba on the PATH." >&2
    exit 1
  fi
  [[ $1 != create ]] || echo "Making a conda environment in $2" >&2
  micromamba "$1" --quiet --yes --prefix "$2" --override-channels --channel conda-forge "${@:3}" >&2
}

# create_environment FOLDER [PACKAGE...]: makes the environment of environment.yml, with more.
create_environment() {
  from_conda_forge create "$1" --file "$root/environment.yml"
  (($# == 1)) || from_conda_forge install "$@"
}

# install_python_tools: puts those that Debian 12 lacks in $python_tools. The linters are held to one
# series, since each has its own opinions.
python_tools=$root/build-lint/tools/bin
install_python_tools() {
  mkdir -p "$root/build-lint"
  (
    flock 9
    [[ -x $python_tools/ruff ]] || from_conda_forge create "${python_tools%/bin}" \
      'ruff=0.16' 'mypy=2' numpy pip pybind11 python-build scikit-build-core
  ) 9>"$root/build-lint/.tools.lock"
}

# install_web_tools: puts Node and the tools of package.json on the PATH. Debian 12's Node is too old
# for them, so it comes from conda-forge. Only the tests and the linters need any of this.
install_web_tools() {
  local node=$root/build-lint/node
  export PATH=$root/node_modules/.bin:$node/bin:$PATH
  mkdir -p "$root/build-lint"
  (
    flock 9
    [[ -x $node/bin/npm ]] || from_conda_forge create "$node" 'nodejs=24'
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
      npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  ) 9>"$root/build-lint/.node.lock"
}

# copy_working_tree FOLDER: copies the files as they are now, but for those that git ignores.
copy_working_tree() {
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --files-from=- --ignore-failed-read -c | tar -C "$1" -x
}

# build FOLDER TARGETS [CMAKE_OPTION...]: says nothing when all is up to date.
build() {
  local folder=$root/$1 targets
  read -ra targets <<<"$2"
  mkdir -p "$folder"
  (
    # Two scripts in one pipeline share the folder. macOS has no flock.
    ! command -v flock >/dev/null || flock 9
    configure "$folder" "${@:3}"
    local command=(cmake --build "$folder" -j "$cores" --target "${targets[@]}")
    if [[ -t 2 && ! -x $folder/bin/tilebase ]]; then
      "${command[@]}" >&2
    elif ! "${command[@]}" >"$folder/build.log" 2>&1; then
      cat "$folder/build.log" >&2
      exit 1
    fi
  ) 9>"$folder/.lock" </dev/null
}

# configure FOLDER [CMAKE_OPTION...]: runs CMake, unless it has run with these options before.
configure() {
  local folder=$1 options=("${@:2}")
  [[ -z ${CI:-} ]] || options+=(-DCMAKE_COMPILE_WARNING_AS_ERROR=ON)
  if [[ -f $folder/CMakeCache.txt && $(configured_environment "$folder") != "$conda" ]]; then
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles"
  fi
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    echo "Building in $folder" >&2
    if [[ -n $conda ]]; then
      options+=("-DCMAKE_PREFIX_PATH=$conda")
    else
      options+=("-DCMAKE_IGNORE_PREFIX_PATH=${CONDA_PREFIX:-}")
    fi
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${options[@]}" >/dev/null ||
      { rm -f "$folder/CMakeCache.txt" && exit 1; }
  elif ! has_options "$folder" "${options[@]}"; then
    cmake "$folder" --log-level=WARNING "${options[@]}" >/dev/null
  fi
}

# configured_environment FOLDER: prints the conda environment that it builds with, if any.
configured_environment() {
  conda_environment_of "$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$1/CMakeCache.txt")"
}

# has_options FOLDER -DNAME=VALUE...
has_options() {
  local option
  for option in "${@:2}"; do
    option=${option#-D}
    grep -qx "${option%%=*}:[A-Z]*=${option#*=}" "$1/CMakeCache.txt" || return 1
  done
}
