find_package(GTest REQUIRED)
find_package(fmt REQUIRED)
include(GoogleTest)

sightline_layer(support USES sightline_agents fmt::fmt)

function(sightline_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;USES")
  list(TRANSFORM tests_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${tests_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE sightline_support GTest::gmock_main ${tests_USES})
  # Optimising the test framework's expansions takes longer than it saves.
  target_compile_options(${name} PRIVATE -O1)
  sightline_configure(${name})
endfunction()

sightline_tests(engine-tests FOLDERS geometry surface graph search agents)
gtest_discover_tests(engine-tests DISCOVERY_MODE PRE_TEST)

find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
sightline_layer(app_support USES sightline_support sightline_cli GTest::gmock)

sightline_tests(app-tests FOLDERS formats document debugger tools render cli USES sightline_app_support PkgConfig::stb)
gtest_discover_tests(app-tests DISCOVERY_MODE PRE_TEST)

# These share one pointer, so they run in turn, on a display of their own that the window fills.
sightline_layer(gui_support USES sightline_app_support sightline_ui PkgConfig::imgui)
sightline_tests(window-tests FOLDERS gui USES sightline_gui_support)
add_test(NAME Window COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset" $<TARGET_FILE:window-tests>)

find_library(DETOUR Detour REQUIRED)
find_library(DETOUR_CROWD DetourCrowd REQUIRED)
find_library(DETOUR_TILE_CACHE DetourTileCache REQUIRED)
file(GLOB measures CONFIGURE_DEPENDS bench/*.cpp)
add_executable(sightline-bench ${measures})
target_link_libraries(sightline-bench PRIVATE sightline_gui_support ${DETOUR_TILE_CACHE} ${DETOUR_CROWD} ${DETOUR} ${RECAST})
sightline_configure(sightline-bench)
