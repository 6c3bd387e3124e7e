# Makes a shared object that someone else's program loads. It exports only its entry point, so that
# it cannot clash with another copy of the library in the same process.
function(tilebase_link_as_plugin target entry_point)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INSTALL_RPATH_USE_LINK_PATH ON)
  # Hidden visibility reaches neither static libraries nor the standard library's templates.
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(WRITE ${script} "{ global: ${entry_point}; local: *; };")
  target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${script}>)
endfunction()
