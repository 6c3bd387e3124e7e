# Finds what the static library links to. The installed package includes this file too.

# Defines the target tilebase::<library>, for a library that has no CMake package on Debian.
function(tilebase_find_library library header)
  find_path(TILEBASE_${library}_INCLUDE_DIR ${header} REQUIRED)
  # Loading these as shared libraries would add a fifth to the time of a single query. But RE2 has
  # been built on Abseil since 2023, and only its shared library brings Abseil's along.
  file(STRINGS ${TILEBASE_${library}_INCLUDE_DIR}/${header} uses_abseil REGEX "#include .absl/")
  if(TILEBASE_PROGRAMS AND NOT uses_abseil)
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
  endif()
  find_library(TILEBASE_${library}_LIBRARY ${library} REQUIRED)
  if(NOT TARGET tilebase::${library})
    add_library(tilebase::${library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(tilebase::${library} PROPERTIES
      IMPORTED_LOCATION ${TILEBASE_${library}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${TILEBASE_${library}_INCLUDE_DIR})
  endif()
endfunction()

find_package(fmt 9 REQUIRED)
find_package(SQLite3 3.33 REQUIRED)
if(NOT TARGET SQLite3::SQLite3)  # Newer versions of CMake give it this name, and warn of the old.
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
find_package(Threads REQUIRED)
tilebase_find_library(utf8proc utf8proc.h)
tilebase_find_library(xxhash xxhash.h)
