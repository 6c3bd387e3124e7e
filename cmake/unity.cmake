# A compiler spends much of its time on the same few headers, so many sources are compiled as one
# unit that reads them once.
#
#   layers   The library has one unit for its engine and one for the rest, which suits two cores.
#            Every other target is one unit.
#   targets  The library is one unit too, which is the least work in all.
#   off      Each file is compiled alone, so that an edit is quick to compile.
set(TILEBASE_UNITY layers CACHE STRING "What is compiled as one unit: layers, targets or off")
set_property(CACHE TILEBASE_UNITY PROPERTY STRINGS layers targets off)

function(tilebase_unite target)
  if(NOT TILEBASE_UNITY STREQUAL "off")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # g++ takes an included source for a header that leaks its private types.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# For code that leaves the work to others. This compiles a fifth faster than -O2, and runs as fast.
function(tilebase_optimise_lightly target)
  set(flags -O1 -finline-small-functions -fipa-cp -foptimize-strlen --param=early-inlining-insns=14)
  target_compile_options(${target} PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:${flags}>")
endfunction()

function(tilebase_unite_by_layer target)
  tilebase_unite(${target})
  if(NOT TILEBASE_UNITY MATCHES "^(targets|off)$")
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP engine)
    list(FILTER sources INCLUDE REGEX "/(check|claim|notation|operations)/[^/]*$")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP judges)
  endif()
endfunction()
