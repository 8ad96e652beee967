# A project of its own, as a game's would be.
cmake_minimum_required(VERSION 3.25)
project(SightlineExamples LANGUAGES C CXX)

set(SIGHTLINE_SOURCE "" CACHE PATH "A checkout to build the engine from, instead of finding an installed one")
if(SIGHTLINE_SOURCE)
  add_subdirectory(${SIGHTLINE_SOURCE} sightline)
else()
  find_package(Sightline 1 REQUIRED OPTIONAL_COMPONENTS Formats Live)
endif()

add_executable(replan-cpp replan.cpp)
target_link_libraries(replan-cpp PRIVATE Sightline::Engine)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE Sightline::Engine)
if(TARGET Sightline::Live)
  target_link_libraries(game PRIVATE Sightline::Live)
  target_compile_definitions(game PRIVATE GAME_HAS_LIVE_LINK)
endif()

add_executable(replan-c replan.c)
target_link_libraries(replan-c PRIVATE Sightline::C)

if(TARGET Sightline::Formats)
  add_executable(record record.cpp)
  target_link_libraries(record PRIVATE Sightline::Formats)
endif()
