find_package(cxxopts 3.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
tilebase_find_library(re2 re2/re2.h)

# What both programs share.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(tilebase_cli STATIC ${cli_sources})
target_include_directories(tilebase_cli PUBLIC .)
target_compile_definitions(tilebase_cli PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebase_cli PUBLIC tilebase fmt::fmt PRIVATE cxxopts::cxxopts)
tilebase_unite(tilebase_cli)

# Links and installs a program, with the man page and the completion that it writes itself. Its
# code is an object library, so that the tests can link it a second time without compiling it.
function(tilebase_add_program name target objects)
  add_executable(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_libraries(${target} PRIVATE ${objects})
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${target} --man-page > ${name}.1
    COMMAND ${target} --bash-completion > ${name}.bash)
  install(TARGETS ${target})
  if(SKBUILD)
    install(TARGETS ${target} DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
  endif()
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.bash RENAME ${name}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/web.cmake)
tilebase_join_page(${PROJECT_SOURCE_DIR}/web/page/index.html page_markup)
tilebase_join_modules(${PROJECT_SOURCE_DIR}/web/page/main.js page_script)
tilebase_join_modules(${PROJECT_SOURCE_DIR}/web/core/module.js module_script)
configure_file(exporting/web_sources.cpp.in web_sources.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp answering/*.cpp commands/*.cpp exporting/*.cpp
     external/*.cpp judging/*.cpp pictures/*.cpp)
add_library(tilebase_query_objects OBJECT ${sources} ${CMAKE_CURRENT_BINARY_DIR}/web_sources.cpp)
target_include_directories(tilebase_query_objects SYSTEM PRIVATE ${TILEBASE_boost_INCLUDE_DIR})
target_link_libraries(tilebase_query_objects PRIVATE
  tilebase_cli nlohmann_json::nlohmann_json tilebase::re2)
tilebase_unite(tilebase_query_objects)
tilebase_add_program(tilebase tilebase_query tilebase_query_objects)
