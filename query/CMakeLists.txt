find_package(Boost 1.74 REQUIRED CONFIG)
find_package(cxxopts 3.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
tilebase_find_library(re2 re2/re2.h)

# What both programs share.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(tilebase_cli STATIC ${cli_sources})
target_include_directories(tilebase_cli PUBLIC .)
target_compile_definitions(tilebase_cli PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebase_cli PUBLIC tilebase fmt::fmt PRIVATE Boost::headers cxxopts::cxxopts)

# Builds and installs a program, with the man page and the completion that it writes itself.
function(tilebase_add_program name target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${target} PRIVATE tilebase_cli)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${target} --man-page > ${name}.1
    COMMAND ${target} --bash-completion > ${name}.bash)
  install(TARGETS ${target})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.bash RENAME ${name}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp answering/*.cpp commands/*.cpp external/*.cpp pictures/*.cpp)
tilebase_add_program(tilebase tilebase_query ${sources})
target_link_libraries(tilebase_query PRIVATE Boost::headers nlohmann_json::nlohmann_json tilebase::re2)
target_precompile_headers(tilebase_query PRIVATE <filesystem> <fmt/format.h> <nlohmann/json.hpp>)
