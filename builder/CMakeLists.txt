tilebase_add_program(tilebase-build tilebase_build main.cpp)
