# The tests that a port builds besides engine-tests. tests/ports/run runs them, under Wine or Node.js.
sightline_test_layers(whole_app whole_engine inspect algorithms bake script live formats support embedded document
  debugger session analysis teaching tools host render cli)
sightline_layer(app_support USES whole_app LIBRARIES GTest::gmock fmt::fmt)
if(WIN32)
  set(folders bindings cli debugger document formats teaching)
  sightline_layer(fuzz_targets USES whole_app LIBRARIES sightline-formats sightline-live)
  set(fuzzing sightline_fuzz_targets)
endif()
sightline_tests(port-tests FOLDERS release ${folders}
  USES sightline_whole_app sightline_app_support ${fuzzing} sightline-c PkgConfig::stb pugixml::pugixml)
target_compile_definitions(port-tests PRIVATE SIGHTLINE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
# Optimising these would take longer than running them.
foreach(target engine-tests port-tests sightline_app_support ${fuzzing})
  target_compile_options(${target} PRIVATE -Og)
endforeach()

if(WIN32)
  add_executable(example-game ${PROJECT_SOURCE_DIR}/engine/examples/game.cpp)
  target_link_libraries(example-game PRIVATE Sightline::Live)
  target_compile_definitions(example-game PRIVATE GAME_HAS_LIVE_LINK)
else()
  # For std::jthread.
  target_compile_definitions(sightline_cli PUBLIC _LIBCPP_ENABLE_EXPERIMENTAL)
  add_executable(sightline-node ports/main_web.cpp)
  target_link_libraries(sightline-node PRIVATE sightline_whole_app)
  sightline_configure(sightline-node)
endif()
