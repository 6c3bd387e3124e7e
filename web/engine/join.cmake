# A script for `cmake -P`. It writes the worker's source and the explorer, each as one text.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/web.cmake)

tilebase_join_modules(${CMAKE_CURRENT_LIST_DIR}/../client/thread.js thread)
file(WRITE thread.js "${thread}")
tilebase_join_page(${CMAKE_CURRENT_LIST_DIR}/../page/index.html page over_engine.js)
file(WRITE explorer.html "${page}")
