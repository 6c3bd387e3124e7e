find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
# Debian's static RE2, which the programs take, cannot go into a shared object.
find_path(TILEBASE_re2_INCLUDE_DIR re2/re2.h REQUIRED)
find_library(TILEBASE_re2_SHARED_LIBRARY re2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
Python_add_library(tilebase_python MODULE WITH_SOABI ${sources})
tilebase_unite(tilebase_python)
tilebase_link_as_plugin(tilebase_python PyInit__core)
target_link_libraries(tilebase_python PRIVATE tilebase ${TILEBASE_re2_SHARED_LIBRARY} pybind11::headers)
target_include_directories(tilebase_python SYSTEM PRIVATE ${TILEBASE_re2_INCLUDE_DIR})
target_compile_definitions(tilebase_python PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
# The work is done in the library, so optimising the binding further only costs time to compile.
target_compile_options(tilebase_python PRIVATE $<$<CONFIG:Release>:-O2>)
if(SKBUILD)
  install(TARGETS tilebase_python DESTINATION tilebase COMPONENT wheel)
  # scripts/package names this file, since it links other people's libraries in.
  install(FILES ${TILEBASE_NOTICES} DESTINATION ${SKBUILD_METADATA_DIR}/licenses COMPONENT wheel)
endif()

# The build folder gets the whole package too, so that PYTHONPATH=build/python imports it.
set(package ${CMAKE_CURRENT_BINARY_DIR}/tilebase)
set_target_properties(tilebase_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/tilebase tilebase/*.py*
     tilebase/py.typed)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/tilebase/${file} ${package}/${file} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/lib/tilebase ${package}/sql SYMBOLIC)
