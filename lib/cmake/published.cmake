# Writes published.cpp, which holds the boards of lib/sets.
foreach(name IN ITEMS korf100 korf-felner50)
  set(file ${CMAKE_CURRENT_LIST_DIR}/../sets/${name}.csv)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} ${name})
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/../tilebase/oracle/published.cpp.in published.cpp @ONLY)
