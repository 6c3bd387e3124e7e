# shellcheck shell=bash disable=SC2034 # The scripts that source this use its variables.
# Sourced by scripts/package and scripts/test-package: a build for any Linux with glibc 2.28.
#
# The compiler and glibc come from conda-forge. It has no static libraries, so those are compiled
# from Debian 12's sources, which are also the versions that the tests run on.
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tilebase/portable-1
mkdir -p "$cache"
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_ARGS CMAKE_PREFIX_PATH # These are for another compiler.
export CMAKE_BUILD_PARALLEL_LEVEL=$cores CMAKE_GENERATOR=Ninja
export CMAKE_TOOLCHAIN_FILE=$root/cmake/portable.cmake TILEBASE_PORTABLE=$cache
conda='' install_packages "${product_packages[@]}" dpkg-dev make pybind11-dev python3-six qemu-user \
  tcl unicode-data

# once NAME COMMAND...: runs it in a subshell, unless it has run to its end before.
once() {
  (
    flock 9
    [[ -e $cache/$1.done ]] || "${@:2}"
    touch "$cache/$1.done"
  ) 9>"$cache/.lock"
}

# Apt checks the sources' signatures. It gets a list of its own, so the system's is left as it is.
fetch_sources() {
  rm -rf "$cache/sources"
  mkdir -p "$cache"/sources/apt/{lists/partial,parts}
  cd "$cache/sources" || exit
  # shellcheck disable=SC2016 # Apt fills this in.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed 1q)
  echo "deb-src ${mirror:?This script needs Debian, after apt-get update.} bookworm main" >apt/sources.list
  apt=(apt-get -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/parts"
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
  quietly "${apt[@]}" update
  quietly "${apt[@]}" source fmtlib re2 sqlite3 utf8proc xxhash
  # Debian leaves out the files that are generated.
  PATH=/usr/bin:/bin quietly make -C re2-*/ REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
  mkdir amalgamation
  cd amalgamation || exit
  quietly ../sqlite3-*/configure --disable-tcl
  quietly make sqlite3.c
}

make_toolchain() {
  from_conda_forge create "$tools" "gxx_impl_$platform=14" "sysroot_$platform=2.28" cmake ninja \
    cxxopts libboost-headers nlohmann_json tomlplusplus
  # Landlock is newer than the kernel of that glibc. The programs ask at run time whether it is there.
  from_conda_forge install "$tools" --no-deps "kernel-headers_$platform=5.14"
  # This file would have each program look for libraries in the toolchain's folder.
  rm -f "$tools"/lib/gcc/*/*/specs
}

# install_library SOURCE [CMAKE_OPTION...]
install_library() {
  local work
  work=$(mktemp -d)
  quietly cmake -S "$1" -B "$work" -DCMAKE_BUILD_TYPE=Release \
    "-DCMAKE_INSTALL_PREFIX=$libraries" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF \
    "-DCMAKE_CXX_FLAGS=-ffile-prefix-map=$cache/sources/= -ffunction-sections" \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:2}"
  quietly cmake --build "$work" --target install
  rm -r "$work"
}

make_libraries() {
  echo "Compiling the libraries for $processor" >&2
  cd "$cache/sources" || exit
  install_library fmtlib-*/ -DFMT_TEST=OFF -DFMT_DOC=OFF
  install_library re2-*/ -DRE2_BUILD_TESTING=OFF
  install_library utf8proc-*/
  install_library xxhash-*/cmake_unofficial -DXXHASH_BUILD_XXHSUM=OFF
  # A user's own tables, indexes and views may need any of these, which Debian's SQLite has too.
  quietly "$prefix-gcc" -O2 -fPIC -c amalgamation/sqlite3.c -o "$libraries/lib/sqlite3.o" \
    -DHAVE_{FDATASYNC,ISNAN,LOCALTIME_R,USLEEP} -DSQLITE_SOUNDEX \
    -DSQLITE_ENABLE_{DBSTAT_VTAB,FTS3_PARENTHESIS,FTS4,FTS5,MATH_FUNCTIONS,RTREE}
  "$prefix-ar" rcs "$libraries"/lib/{libsqlite3.a,sqlite3.o}
  cp amalgamation/sqlite3{,ext}.h "$libraries/include"
}

# use_toolchain x86_64|aarch64: makes it if need be, and sets $sysroot, $folder and more for it.
use_toolchain() {
  processor=$1
  export TILEBASE_PROCESSOR=$processor
  platform=linux-${processor/x86_64/64}
  tools=$cache/tools-$processor
  libraries=$cache/libraries-$processor
  prefix=$tools/bin/$processor-conda-linux-gnu
  sysroot=$tools/$processor-conda-linux-gnu/sysroot
  folder=$root/build-package/$processor
  PATH=$tools/bin:$PATH
  once sources fetch_sources
  once "tools-$processor" make_toolchain
  once "libraries-$processor" make_libraries
}

# build_portably TARGETS [CMAKE_OPTION...]: builds in $folder.
build_portably() {
  local targets
  read -ra targets <<<"$1"
  quietly cmake -S "$root" -B "$folder" -DBUILD_TESTING=OFF \
    -DTILEBASE_PYTHON=OFF "-DCMAKE_CXX_FLAGS=-ffile-prefix-map=$root/=" "${@:2}"
  quietly cmake --build "$folder" --target "${targets[@]}"
}

# use_python VERSION: sets $python to one that has the tools which build and test a wheel.
use_python() {
  python=$cache/python-$1/bin/python
  once "python-$1" from_conda_forge create "$cache/python-$1" "python=$1" auditwheel numpy patchelf \
    pip pybind11 pytest scikit-build-core
}

usual_python=$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')
