# A compiler spends most of its time on the same few headers, so many sources are compiled as one
# unit that reads them once.
#
#   folders  The library has a unit for each folder, so that an edit is quick to compile.
#            Every other target is one unit.
#   targets  The library is one unit too, which is the least work in all.
#   off      Each file is compiled alone.
set(TILEBASE_UNITY folders CACHE STRING "What is compiled as one unit: folders, targets or off")
if(NOT TILEBASE_UNITY MATCHES "^(folders|targets|off)$")
  message(FATAL_ERROR "TILEBASE_UNITY takes folders, targets or off, not ${TILEBASE_UNITY}")
endif()

function(tilebase_unite target)
  if(NOT TILEBASE_UNITY STREQUAL "off")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # g++ takes an included source for a header that leaks its private types.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

function(tilebase_unite_by_folder target)
  tilebase_unite(${target})
  if(TILEBASE_UNITY STREQUAL "folders")
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endif()
endfunction()
