# Finds what the static library links to. The installed package includes this file too.

# Defines the target tilebase::<library>, for a library that has no CMake package on Debian.
function(tilebase_find_library library header)
  if(TILEBASE_PROGRAMS)
    # Loading these as shared libraries would add a fifth to the time of a single query.
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
  endif()
  find_path(TILEBASE_${library}_INCLUDE_DIR ${header} REQUIRED)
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
find_package(Threads REQUIRED)
tilebase_find_library(utf8proc utf8proc.h)
tilebase_find_library(xxhash xxhash.h)
