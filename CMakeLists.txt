cmake_minimum_required(VERSION 3.25)
project(tilebase VERSION 2.0.0 DESCRIPTION "A tablebase for sliding-tile puzzles" LANGUAGES CXX)

option(TILEBASE_PROGRAMS "Build tilebase and tilebase-build" ${PROJECT_IS_TOP_LEVEL})
option(TILEBASE_SQL "Build the SQLite extension" ${PROJECT_IS_TOP_LEVEL})
option(TILEBASE_PYTHON "Build the Python package, which needs pybind11" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  # g++ 12 raises these inside std::string and fmt at -O3, on correct code.
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-stringop-overflow>")
  # Its notes of how g++ 4.5 passed aligned arguments concern nobody here.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
endif()

# A conda environment's compiler needs that environment's libraries, and pip does not name them.
string(REGEX REPLACE "/bin/[^/]*$" "" compiler_prefix "${CMAKE_CXX_COMPILER}")
if(SKBUILD AND EXISTS ${compiler_prefix}/conda-meta)
  list(PREPEND CMAKE_PREFIX_PATH ${compiler_prefix})
endif()

include(GNUInstallDirs)
# The other components are `library`, for C++ programs, and `wheel`.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
include(cmake/plugin.cmake)
include(cmake/program.cmake)
include(cmake/unity.cmake)

include(lib/cmake/dependencies.cmake)
# Only Boost's headers are used, and conda-forge's package of them has no CMake files.
find_path(TILEBASE_boost_INCLUDE_DIR boost/endian/conversion.hpp REQUIRED)

# Ninja starts its jobs in this order, and a long one that started last would run alone.
if(TILEBASE_PROGRAMS)
  add_subdirectory(query)
endif()
add_subdirectory(lib)
if(TILEBASE_PROGRAMS)
  add_subdirectory(cli)
  add_subdirectory(builder)
endif()
if(TILEBASE_SQL)
  add_subdirectory(db/extension)
endif()
if(TILEBASE_PYTHON)
  add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
  install(DIRECTORY docs db DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN extension EXCLUDE)
  install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
  # The manual links to these.
  install(DIRECTORY lib/tilebase/textbook DESTINATION ${CMAKE_INSTALL_DOCDIR}/lib/tilebase)
  install(FILES web/client/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/web/client)

  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The tilebase project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What a program that links the static library needs.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libsqlite3-dev, libfmt-dev, libutf8proc-dev, libxxhash-dev")
  include(CPack)
endif()
