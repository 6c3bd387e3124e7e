cmake_minimum_required(VERSION 3.25)
project(my_solver CXX)

if(TILEBASE_URL)
  include(FetchContent)
  FetchContent_Declare(tilebase GIT_REPOSITORY ${TILEBASE_URL} GIT_TAG ${TILEBASE_TAG})
  FetchContent_MakeAvailable(tilebase)
else()
  find_package(tilebase REQUIRED)
endif()

find_package(GTest REQUIRED)
add_executable(my_tests my_solver_test.cpp)
target_link_libraries(my_tests PRIVATE tilebase::tilebase GTest::gmock_main)
