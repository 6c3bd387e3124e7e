tilebase_find_library(re2 re2/re2.h)
find_path(TILEBASE_toml_INCLUDE_DIR toml++/toml.h REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/web.cmake)
tilebase_join_page(${PROJECT_SOURCE_DIR}/web/page/index.html explorer_source)
tilebase_join_page(${PROJECT_SOURCE_DIR}/web/tree/index.html tree_source)
tilebase_join_modules(${PROJECT_SOURCE_DIR}/web/core/module.js module_source)
configure_file(exporting/web_sources.cpp.in web_sources.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp answering/*.cpp commands/*.cpp exporting/*.cpp
     external/*.cpp judging/*.cpp pictures/*.cpp)
add_library(tilebase_query_objects OBJECT ${sources} ${CMAKE_CURRENT_BINARY_DIR}/web_sources.cpp)
target_include_directories(tilebase_query_objects PRIVATE .)
target_include_directories(tilebase_query_objects SYSTEM PRIVATE
  ${TILEBASE_boost_INCLUDE_DIR} ${TILEBASE_toml_INCLUDE_DIR})
target_link_libraries(tilebase_query_objects PRIVATE tilebase_cli tilebase::re2)
tilebase_unite(tilebase_query_objects)
tilebase_optimise_lightly(tilebase_query_objects)
tilebase_add_program(tilebase tilebase_query tilebase_query_objects)
