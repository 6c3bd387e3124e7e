add_library(tilebase_sql MODULE functions.cpp puzzles.cpp)
tilebase_unite(tilebase_sql)
tilebase_link_as_plugin(tilebase_sql sqlite3_tilebase_init)
# On macOS SQLite adds .dylib to a name that it is given, where CMake would call a module .so.
set_target_properties(tilebase_sql PROPERTIES
  OUTPUT_NAME tilebase PREFIX "" SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tilebase)

# An extension must call the SQLite of the program that loads it, and bring no second one. So it takes
# only SQLite's header, and the core of the library, which opens no database.
target_link_libraries(tilebase_sql PRIVATE tilebase_core)
target_include_directories(tilebase_sql SYSTEM PRIVATE ${SQLite3_INCLUDE_DIR})

install(TARGETS tilebase_sql DESTINATION lib/tilebase)
if(SKBUILD)
  install(TARGETS tilebase_sql DESTINATION tilebase/sql COMPONENT wheel)
endif()
