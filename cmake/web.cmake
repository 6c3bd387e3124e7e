# Joins the files of web/ into the texts that `tilebase` fills with a table or a search. Building
# tilebase thus needs no tool of JavaScript's.

# Reads a file, and has CMake run again whenever it changes.
function(tilebase_read_source file result)
  cmake_path(NORMAL_PATH file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} ${result})
  return(PROPAGATE ${result})
endfunction()

# Appends a module to `script`, after those of its imports that are not yet in the list `joined`.
# The modules then share one scope, so no two may define the same name.
function(tilebase_append_module file keeps_exports)
  list(APPEND joined ${file})
  tilebase_read_source(${file} text)
  cmake_path(GET file PARENT_PATH folder)
  string(REGEX MATCHALL "from \"\\.[^\"]+\"" imports "${text}")
  list(TRANSFORM imports REPLACE "from \"(.*)\"" "${folder}/\\1")
  foreach(imported IN LISTS imports)
    cmake_path(NORMAL_PATH imported)
    if(NOT imported IN_LIST joined)
      tilebase_append_module(${imported} FALSE)
    endif()
  endforeach()
  string(REGEX REPLACE "(/\\*\\* @)?import {[^}]*} from \"[^\"]+\"(;| \\*/)\n" "" text "${text}")
  if(NOT keeps_exports)
    string(REPLACE "\nexport " "\n" text "${text}")
  endif()
  string(STRIP "${text}" text)
  string(APPEND script "${text}\n\n")
  return(PROPAGATE script joined)
endfunction()

# Gives a module and all that it imports as one script, with "{{stored}}" in place of its data.
function(tilebase_join_modules file result)
  set(script "")
  set(joined "")
  tilebase_append_module(${file} TRUE)
  string(REGEX REPLACE "const stored = {[^}]*}" "const stored = {{stored}}" ${result} "${script}")
  return(PROPAGATE ${result})
endfunction()

# Gives a page with its style sheets and its script inside it, or the script that is named third.
function(tilebase_join_page file result)
  tilebase_read_source(${file} page)
  cmake_path(GET file PARENT_PATH folder)
  while(page MATCHES "<link rel=\"stylesheet\" href=\"([^\"]+)\" />")
    tilebase_read_source(${folder}/${CMAKE_MATCH_1} style)
    string(REPLACE "${CMAKE_MATCH_0}" "<style>\n${style}</style>" page "${page}")
  endwhile()
  string(REGEX MATCH " src=\"([^\"]+)\"></script>" tag "${page}")
  set(main ${CMAKE_MATCH_1} ${ARGN})
  list(GET main -1 main)
  tilebase_join_modules(${folder}/${main} script)
  # A module needs its JSDoc for its types, but in a page that is only weight.
  string(REGEX REPLACE "/\\*\\*([^*]|\\*[^/])*\\*/\n? *" "" script "${script}")
  string(REPLACE "${tag}" ">\n${script}</script>" ${result} "${page}")
  return(PROPAGATE ${result})
endfunction()
