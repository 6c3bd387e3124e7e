find_package(cxxopts 3.1 REQUIRED)

# What both programs share.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tilebase_cli STATIC ${sources})
target_include_directories(tilebase_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(tilebase_cli PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebase_cli PUBLIC tilebase fmt::fmt PRIVATE cxxopts::cxxopts)
tilebase_unite(tilebase_cli)
tilebase_optimise_lightly(tilebase_cli)
