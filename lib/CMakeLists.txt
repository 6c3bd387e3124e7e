find_package(nlohmann_json 3.11 REQUIRED)

set(schema_file ${PROJECT_SOURCE_DIR}/db/schema.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema_file})
file(READ ${schema_file} schema)
configure_file(tilebase/store/schema.cpp.in schema.cpp @ONLY)

include(cmake/published.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS tilebase/*.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(FILTER sources EXCLUDE REGEX "/os/posix\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/os/linux[a-z_]*\\.cpp$")
endif()
set(store_sources ${sources})
list(FILTER store_sources INCLUDE REGEX "/tilebase/store/[^/]*$")
set(judge_sources ${sources})
list(FILTER judge_sources INCLUDE REGEX "/tilebase/(check|claim|notation|operations|proof|study)/[^/]*$")
list(REMOVE_ITEM sources ${store_sources} ${judge_sources})

# The core knows nothing of SQLite, and answers from tables that it computes. The store adds databases.
add_library(tilebase_core STATIC ${CMAKE_CURRENT_BINARY_DIR}/published.cpp ${sources})
# This part of the core is a target of its own so that it can be optimised less.
add_library(tilebase_judges OBJECT ${judge_sources})
target_include_directories(tilebase_judges PRIVATE .)
target_sources(tilebase_core PRIVATE $<TARGET_OBJECTS:tilebase_judges>)
add_library(tilebase STATIC ${store_sources} ${CMAKE_CURRENT_BINARY_DIR}/schema.cpp)
add_library(tilebase::core ALIAS tilebase_core)
add_library(tilebase::tilebase ALIAS tilebase)
set_target_properties(tilebase_core PROPERTIES EXPORT_NAME core)
target_link_libraries(tilebase PUBLIC tilebase_core PRIVATE SQLite3::SQLite3)
# These stay objects of their own, so that the tests can link the POSIX form in their place.
set_source_files_properties(tilebase/os/linux.cpp tilebase/os/linux_sandbox.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The public headers. Only these are installed, and only these keep their interface.
target_sources(tilebase_core PUBLIC FILE_SET HEADERS FILES
  tilebase/tilebase.hpp
  tilebase/gtest.hpp
  tilebase/error.hpp
  tilebase/stop.hpp
  tilebase/check/grade.hpp
  tilebase/check/heuristic_check.hpp
  tilebase/check/solver_check.hpp
  tilebase/claim/claim.hpp
  tilebase/notation/boards.hpp
  tilebase/notation/moves.hpp
  tilebase/oracle/oracle.hpp
  tilebase/oracle/population.hpp
  tilebase/oracle/tablebase.hpp
  tilebase/proof/proof.hpp
  tilebase/puzzle/board.hpp
  tilebase/puzzle/board_set.hpp
  tilebase/puzzle/metric.hpp
  tilebase/puzzle/move.hpp
  tilebase/puzzle/answer.hpp
  tilebase/puzzle/capabilities.hpp
  tilebase/puzzle/packed_board.hpp
  tilebase/puzzle/shape.hpp
  tilebase/search/heuristic.hpp
  tilebase/search/search.hpp
  tilebase/store/store.hpp
  tilebase/study/comparison.hpp)

tilebase_optimise_lightly(tilebase)
tilebase_optimise_lightly(tilebase_judges)
foreach(target IN ITEMS tilebase_core tilebase_judges tilebase)
  tilebase_unite(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    # Position-independent code would otherwise lose its inlining.
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
    # A parent project that names no build type still gets a fast oracle.
    $<$<CONFIG:>:-O2>
    # scripts/sanitize leaves the programs and the tests unoptimised, which is far quicker to compile.
    $<$<CONFIG:Sanitize>:-O1>)
  target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads tilebase::utf8proc tilebase::xxhash
                                          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  target_include_directories(${target} SYSTEM PRIVATE ${TILEBASE_boost_INCLUDE_DIR})
endforeach()

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tilebase)
write_basic_package_version_file(tilebase-config-version.cmake COMPATIBILITY AnyNewerVersion)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS tilebase tilebase_core EXPORT tilebase-targets FILE_SET HEADERS)
install(EXPORT tilebase-targets NAMESPACE tilebase:: DESTINATION ${package_dir})
install(FILES cmake/tilebase-config.cmake cmake/dependencies.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/tilebase-config-version.cmake
        DESTINATION ${package_dir})
