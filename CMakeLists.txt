cmake_minimum_required(VERSION 3.25)
project(Sightline VERSION 0.1.0 LANGUAGES C CXX)

option(SIGHTLINE_BUILD_APP "Build the editor and the command line" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_UNITY "Compile files in batches, which is quicker from scratch" ON)
option(SIGHTLINE_STRICT "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Layers.cmake)

add_subdirectory(engine)
if(SIGHTLINE_BUILD_APP)
  add_subdirectory(app)
endif()
if(SIGHTLINE_BUILD_APP AND SIGHTLINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
