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
