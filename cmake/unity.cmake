# A compiler spends much of its time on the same few headers, so each target is compiled as one unit
# that reads them once.
option(TILEBASE_UNITY "Compile each target as one unit. Without it, an edit is quicker to compile" ON)

function(tilebase_unite target)
  if(TILEBASE_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # g++ takes an included source for a header that leaks its private types.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# For code that leaves most of the work to others. This compiles a fifth faster than -O2.
function(tilebase_optimise_lightly target)
  set(flags -O1 -finline-small-functions -fipa-cp --param=early-inlining-insns=14)
  target_compile_options(${target} PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:${flags}>")
endfunction()
