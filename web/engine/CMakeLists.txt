# Builds the library as WebAssembly, with no database and no threads. scripts/package-web runs this
# project with Emscripten, and gives it HEADERS, the folder that has those of our other libraries.
cmake_minimum_required(VERSION 3.25)
project(tilebase_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/lib/cmake/published.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/lib/tilebase/*.cpp)
list(FILTER sources EXCLUDE REGEX "/tilebase/((store|study|proof)/|os/linux|support/unicode)")
set(table_sources ${sources})
list(FILTER table_sources INCLUDE REGEX "/tilebase/table/")
list(REMOVE_ITEM sources ${table_sources})

include_directories(${root}/lib)
add_compile_definitions(NDEBUG FMT_HEADER_ONLY FMT_USE_LOCALE=0 XXH_INLINE_ALL)
# The experimental library has stop_token. xxHash's code for SIMD does not compile here.
add_compile_options(-Wall -Wextra -fexperimental-library -fwasm-exceptions -msimd128
  -U__wasm_simd128__ -fno-c++-static-destructors "SHELL:-idirafter ${HEADERS}")

# Only the making of tables is faster for being compiled for speed. All else is compiled for size.
add_library(tables OBJECT ${table_sources})
add_executable(engine engine.cpp ${sources} ${PROJECT_BINARY_DIR}/published.cpp)
target_compile_options(tables PRIVATE -O2)
target_compile_options(engine PRIVATE -Oz)
set_target_properties(tables engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 SUFFIX .wasm)
target_link_libraries(engine PRIVATE tables)

# Above -O1 Emscripten would run wasm-opt with options that conda-forge's lacks, so we run it. The
# symbols that are left undefined are the functions of web/client/instance.js.
target_link_options(engine PRIVATE -O1 -fwasm-exceptions --no-entry -sSTANDALONE_WASM
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
  -sEXPORTED_FUNCTIONS=_call,_cells,_look_up,_malloc)
set(features exception-handling simd bulk-memory nontrapping-float-to-int sign-ext mutable-globals
  reference-types multivalue)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET engine POST_BUILD
  COMMAND wasm-opt ${features} -Oz --strip-debug --strip-producers engine.wasm -o engine.wasm)
