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
