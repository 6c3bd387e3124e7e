# Runs the programs as their users do.
add_pytests(programs)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Both programs again, in bin/posix, as other systems get them. A linker takes from a static
  # library only what is still undefined, so with posix.cpp given it leaves linux.cpp out.
  add_library(posix_form OBJECT ${PROJECT_SOURCE_DIR}/lib/tilebase/os/posix.cpp)
  target_link_libraries(posix_form PRIVATE tilebase)
  foreach(program IN ITEMS tilebase_query tilebase_build)
    add_executable(posix_${program})
    target_link_libraries(posix_${program} PRIVATE posix_form ${program}_objects)
    get_target_property(name ${program} OUTPUT_NAME)
    set_target_properties(posix_${program} PROPERTIES
      OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/posix)
  endforeach()

  foreach(name IN ITEMS test_builder test_check_solver test_confinement test_mark test_os test_stopping)
    if(name STREQUAL test_mark)  # It starts programs as test_check_solver does, and takes as long again.
      add_pytest(posix.${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py "not slow" CONFIGURATIONS Slow)
      set_tests_properties(posix.${name} PROPERTIES LABELS slow)
    else()
      add_pytest(posix.${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py "not slow")
    endif()
    set_property(TEST posix.${name} APPEND PROPERTY ENVIRONMENT TILEBASE_OS=posix)
  endforeach()

  # Tests load these into the programs.
  foreach(library IN ITEMS kill_at_step old_landlock refuse_locks report_stopped)
    add_library(${library} MODULE ${library}.cpp)
    target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS})
  endforeach()
endif()
