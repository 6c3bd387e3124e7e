find_package(fmt 9 REQUIRED)

add_library(tilebase_sql MODULE functions.cpp puzzles.cpp)
tilebase_unite(tilebase_sql)
tilebase_link_as_plugin(tilebase_sql)
set_target_properties(tilebase_sql PROPERTIES
  OUTPUT_NAME tilebase PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tilebase)

# The library's calls of SQLite are compiled again, to go through the host's. A linker takes from a
# static library only what is still undefined, so it leaves out the usual ones, and SQLite with them.
get_target_property(sqlite_callers tilebase TILEBASE_SQLITE_CALLERS)
target_sources(tilebase_sql PRIVATE ${sqlite_callers})
target_compile_options(tilebase_sql PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/host_sqlite.hpp)
target_include_directories(tilebase_sql SYSTEM PRIVATE ${SQLite3_INCLUDE_DIR})
target_link_options(tilebase_sql PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--as-needed> $<$<PLATFORM_ID:Darwin>:LINKER:-dead_strip_dylibs>)

install(TARGETS tilebase_sql DESTINATION lib/tilebase)
if(SKBUILD)
  install(TARGETS tilebase_sql DESTINATION tilebase/sql COMPONENT wheel)
endif()
