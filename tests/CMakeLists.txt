find_package(GTest REQUIRED)
find_package(benchmark QUIET)
include(GoogleTest)

add_library(test_helpers STATIC helpers/faulty_solvers.cpp helpers/known.cpp
            helpers/printed_answers.cpp)
target_include_directories(test_helpers PUBLIC .)
target_include_directories(test_helpers SYSTEM PUBLIC ${TILEBASE_boost_INCLUDE_DIR})
target_compile_definitions(test_helpers PUBLIC TILEBASE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_helpers PUBLIC tilebase fmt::fmt)
target_compile_options(test_helpers PRIVATE $<$<CONFIG:Sanitize>:-O1>)
tilebase_unite(test_helpers)

# The library. Suites whose names start with Slow run only under `ctest -C Slow`.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(library_tests ${sources})
target_link_libraries(library_tests PRIVATE test_helpers GTest::gmock_main)
tilebase_unite(library_tests)
# The work is done in the library, so optimising the tests further only costs time to compile.
target_compile_options(library_tests PRIVATE $<$<CONFIG:Release>:-O1>)
gtest_discover_tests(library_tests TEST_FILTER "-Slow*" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
add_test(NAME slow.library CONFIGURATIONS Slow COMMAND library_tests --gtest_filter=Slow*)
set_tests_properties(slow.library PROPERTIES LABELS slow COST 100)  # The longest starts first.

add_executable(core_test oracle/without_sqlite.cpp)
target_link_libraries(core_test PRIVATE tilebase::core GTest::gtest_main)
add_test(NAME Core.AnswersA4x4BoardWithoutSqlite COMMAND core_test)

# The pytest of a conda environment comes before Debian's.
find_program(TILEBASE_PYTEST pytest PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES bin NO_DEFAULT_PATH)
find_program(TILEBASE_PYTEST NAMES pytest-3 pytest)

function(add_pytest name file marks)
  add_test(NAME ${name} ${ARGN}
           COMMAND ${TILEBASE_PYTEST} -q -s -p no:cacheprovider -m ${marks} ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "TILEBASE_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1"
    COST 10)  # These take longer than the library's tests, so they start first.
endfunction()

# Adds a test for each file of a folder here, and another for its tests that have the mark `slow`.
function(add_pytests folder)
  file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    file(STRINGS ${script} slow_marks REGEX "mark\\.slow")
    if(NOT slow_marks MATCHES "pytestmark")  # That marks every test of the file.
      add_pytest(${folder}.${name} ${script} "not slow")
    endif()
    if(slow_marks)
      add_pytest(slow.${name} ${script} slow CONFIGURATIONS Slow)
      set_tests_properties(slow.${name} PROPERTIES LABELS slow)
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  endforeach()
endfunction()

if(TILEBASE_PROGRAMS AND TILEBASE_PYTHON AND TILEBASE_SQL)
  add_pytests(clients)
endif()

if(TILEBASE_PROGRAMS)
  add_executable(faulty_solver helpers/faulty_solver_main.cpp)
  target_link_libraries(faulty_solver PRIVATE test_helpers)
  add_subdirectory(programs)
endif()

add_executable(fault_benchmark EXCLUDE_FROM_ALL benchmarks/faults.cpp)
target_link_libraries(fault_benchmark PRIVATE test_helpers)
add_executable(stop_benchmark EXCLUDE_FROM_ALL benchmarks/stopping.cpp)
target_link_libraries(stop_benchmark PRIVATE test_helpers)
if(benchmark_FOUND)
  add_executable(benchmarks EXCLUDE_FROM_ALL benchmarks/library.cpp)
  target_link_libraries(benchmarks PRIVATE test_helpers benchmark::benchmark_main)
endif()

# These need clang. scripts/fuzz builds and runs them.
foreach(reader IN ITEMS answers boards moves)
  add_executable(fuzz_${reader} EXCLUDE_FROM_ALL fuzz/${reader}.cpp)
  target_include_directories(fuzz_${reader} PRIVATE . ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/query)
  target_link_libraries(fuzz_${reader} PRIVATE tilebase fmt::fmt tilebase::re2)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(fuzz_answers PRIVATE ${PROJECT_SOURCE_DIR}/cli/advice.cpp)
