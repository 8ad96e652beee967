find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
include(GoogleTest)

# Tests may look inside any layer.
function(sightline_test_layers name)
  list(TRANSFORM ARGN PREPEND sightline_)
  add_library(sightline_${name} INTERFACE)
  target_link_libraries(sightline_${name} INTERFACE ${ARGN})
endfunction()
sightline_test_layers(whole_engine api geometry platform surface graph search agents)

sightline_layer(support USES whole_engine LIBRARIES sightline-engine fmt::fmt)

function(sightline_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;USES")
  list(TRANSFORM tests_FOLDERS APPEND /*.cpp)
  sightline_sources(sources ${tests_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "/tests/(live/threads|release/programs)/")
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE sightline_support sightline_whole_engine fmt::fmt GTest::gmock_main
    ${tests_USES})
  sightline_optimise_lightly(-Og ${name})
  sightline_configure(${name})
endfunction()

sightline_tests(engine-tests FOLDERS geometry surface graph search agents)
if(CMAKE_CROSSCOMPILING)
  include(ports/Tests.cmake)
  return()
endif()
gtest_discover_tests(engine-tests DISCOVERY_MODE PRE_TEST)

# A program of their own, so that ThreadSanitizer's build can be small.
sightline_tests(thread-tests FOLDERS threads)
if(SIGHTLINE_BUILD_LIVE)
  target_sources(thread-tests PRIVATE live/threads/link_threads_test.cpp)
  target_link_libraries(thread-tests PRIVATE sightline-live sightline_inspect sightline_script sightline_live)
endif()
gtest_discover_tests(thread-tests DISCOVERY_MODE PRE_TEST)

if(SIGHTLINE_BUILD_FORMATS)
  sightline_test_layers(whole_formats whole_engine inspect algorithms bake script live formats)
  sightline_layer(fuzz_targets USES support whole_formats LIBRARIES sightline-formats sightline-live)
endif()
if(SIGHTLINE_BUILD_FORMATS AND CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=(address|fuzzer)"
   AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(sightline-fuzz fuzz/main.cpp)
  target_link_libraries(sightline-fuzz PRIVATE sightline_fuzz_targets)
  target_compile_options(sightline-fuzz PRIVATE -fsanitize=fuzzer)
  target_link_options(sightline-fuzz PRIVATE -fsanitize=fuzzer)
  sightline_configure(sightline-fuzz)
elseif(SIGHTLINE_BUILD_FORMATS)
  # So that it is still compiled and linted.
  sightline_layer(fuzz USES fuzz_targets)
endif()

# Programs that were written for version 1.0.0. The one in C sees only that version's header.
set(release ${CMAKE_CURRENT_SOURCE_DIR}/release)
if(SIGHTLINE_BUILD_FORMATS)
  add_executable(release-cpp release/programs/game.cpp)
  target_link_libraries(release-cpp PRIVATE Sightline::Formats)
  sightline_optimise_lightly(-O0 release-cpp)
  sightline_configure(release-cpp)
  # A struct may have gained fields.
  target_compile_options(release-cpp PRIVATE -Wno-missing-field-initializers)

  add_executable(release-c release/programs/game.c)
  target_include_directories(release-c PRIVATE release/programs/include)
  target_link_libraries(release-c PRIVATE $<LINK_ONLY:sightline-c> m)
  # A sanitized library needs its runtime, which the C++ flags bring.
  set_target_properties(release-c PROPERTIES C_STANDARD 99 LINKER_LANGUAGE CXX)
  foreach(program cpp c)
    add_test(NAME Release.Program.${program}
      COMMAND release-${program} ${release}/saved/keep.sightline.json release-${program}.jsonl)
  endforeach()
endif()

if(TARGET sightline-java)
  find_package(Java COMPONENTS Runtime REQUIRED)
  set(java ${Java_JAVA_EXECUTABLE} -Xcheck:jni -Dfile.encoding=UTF-8 -Djava.library.path=$<TARGET_FILE_DIR:sightline-java>
    -cp $<TARGET_PROPERTY:sightline-jar,JAR_FILE>)
  add_test(NAME Java.Binding
    COMMAND ${java} ${CMAKE_CURRENT_SOURCE_DIR}/bindings/BindingTest.java ${PROJECT_SOURCE_DIR}/maps/outpost.sightline.json)
  add_test(NAME Java.Example COMMAND ${java} ${PROJECT_SOURCE_DIR}/engine/examples/Replan.java)
  add_test(NAME Release.Program.Java COMMAND ${java} ${release}/programs/Game.java ${release}/saved/keep.sightline.json)
  file(READ examples/replan.txt expected)
  set_tests_properties(Java.Example PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
  set_tests_properties(Java.Binding PROPERTIES FAIL_REGULAR_EXPRESSION "WARNING in native method")
endif()

if(NOT SIGHTLINE_BUILD_APP)
  return()
endif()

find_package(pugixml REQUIRED)
find_package(X11 REQUIRED COMPONENTS Xtst)
sightline_need_module(imgui)
sightline_need_module(stb)
sightline_test_layers(whole_app whole_formats support embedded document debugger session analysis teaching tools host
  render cli)
sightline_layer(app_support USES whole_app LIBRARIES GTest::gmock)

sightline_tests(app-tests
  FOLDERS formats live bake algorithms bindings document debugger analysis teaching tools render cli release
  USES sightline_whole_app sightline_app_support sightline_fuzz_targets sightline-c PkgConfig::stb pugixml::pugixml)
target_compile_definitions(app-tests PRIVATE SIGHTLINE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
gtest_discover_tests(app-tests DISCOVERY_MODE PRE_TEST)

sightline_layer(gui_support USES whole_app app_support ui LIBRARIES PkgConfig::imgui glad)
set(window_libraries sightline_whole_app sightline_app_support sightline_ui sightline_gui_support PkgConfig::imgui)
sightline_tests(window-tests FOLDERS gui USES ${window_libraries} X11::Xtst X11::X11 PkgConfig::stb)
add_executable(example-game ${PROJECT_SOURCE_DIR}/engine/examples/game.cpp)
target_link_libraries(example-game PRIVATE Sightline::Live)
target_compile_definitions(example-game PRIVATE GAME_HAS_LIVE_LINK)
sightline_optimise_lightly(-O0 example-game)
add_dependencies(window-tests example-game)
target_compile_definitions(window-tests PRIVATE SIGHTLINE_DOCS="${PROJECT_SOURCE_DIR}/docs"
  SIGHTLINE_EXAMPLE_GAME="$<TARGET_FILE:example-game>")
sightline_optimise_lightly(-Og sightline_app_support sightline_gui_support sightline_fuzz_targets)
# The tests of a suite share one pointer, so they run in turn, on a display of their own that the window fills.
set(display 200)
foreach(suite Window Asking Building Showing Debugging Teaching Keyboard Pictures Monkey)
  math(EXPR display "${display} + 20")
  add_test(NAME ${suite} COMMAND xvfb-run --server-num ${display} --auto-servernum
    "--server-args=-screen 0 1280x720x24 -noreset" $<TARGET_FILE:window-tests> --gtest_filter=${suite}.*)
endforeach()
add_test(NAME NoDisplay COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gui/no-display $<TARGET_FILE:sightline>
  ${PROJECT_SOURCE_DIR}/maps/tiny.sightline.json)
add_test(NAME SlowStart COMMAND xvfb-run --server-num 180 --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset"
  ${CMAKE_CURRENT_SOURCE_DIR}/gui/slow-start $<TARGET_FILE:sightline> ${PROJECT_SOURCE_DIR}/maps/tiny.sightline.json)
# A game's plain compiler cannot link to sanitized libraries.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
  add_test(NAME Package.Components COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/components ${PROJECT_BINARY_DIR})
endif()

find_library(RECAST Recast REQUIRED)
find_library(DETOUR Detour REQUIRED)
find_library(DETOUR_CROWD DetourCrowd REQUIRED)
find_library(DETOUR_TILE_CACHE DetourTileCache REQUIRED)
file(GLOB measures CONFIGURE_DEPENDS bench/*.cpp)
add_executable(sightline-bench ${measures})
target_link_libraries(sightline-bench PRIVATE ${window_libraries} sightline-c ${DETOUR_TILE_CACHE} ${DETOUR_CROWD}
  ${DETOUR} ${RECAST})
sightline_configure(sightline-bench)
