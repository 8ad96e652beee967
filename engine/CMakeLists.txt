include(${PROJECT_SOURCE_DIR}/scripts/cmake/EngineLibraries.cmake)

# A game may link the engine into a shared library, which should not then export its insides.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# One of the libraries that games link to, as Sightline::<name>.
function(sightline_library name kind)
  string(TOLOWER sightline-${name} target)
  add_library(${target} ${kind} ${ARGN})
  add_library(Sightline::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endfunction()

add_library(sightline_api INTERFACE)
target_include_directories(sightline_api INTERFACE include)
target_link_libraries(sightline_api INTERFACE tl::expected)

sightline_library(Engine STATIC)
target_compile_features(sightline-engine PUBLIC cxx_std_20)
target_link_libraries(sightline-engine PUBLIC tl::expected PRIVATE Threads::Threads SightlineNeeds::Clipper)
sightline_layer(geometry PART_OF sightline-engine)
sightline_layer(surface PART_OF sightline-engine USES geometry platform)
sightline_layer(graph PART_OF sightline-engine USES geometry platform surface)
sightline_layer(search PART_OF sightline-engine USES geometry platform surface graph)
sightline_layer(agents PART_OF sightline-engine USES geometry platform surface graph search)
set(core geometry platform surface graph search agents)

sightline_library(C SHARED)
sightline_layer(bindings/c PART_OF sightline-c USES geometry platform surface graph)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/bindings/c/exports.map)
set_target_properties(sightline-c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 LINK_DEPENDS ${exports})
set_target_properties(sightline_bindings_c_code PROPERTIES CXX_VISIBILITY_PRESET default)
target_link_options(sightline-c PRIVATE LINKER:--version-script=${exports})
target_link_libraries(sightline-c PRIVATE sightline-engine)
target_compile_definitions(sightline_bindings_c_code PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}"
  SIGHTLINE_HAS_FORMATS=$<BOOL:${SIGHTLINE_BUILD_FORMATS}> SIGHTLINE_HAS_LIVE=$<BOOL:${SIGHTLINE_BUILD_LIVE}>)

if(SIGHTLINE_BUILD_FORMATS OR SIGHTLINE_BUILD_LIVE)
  include(${PROJECT_SOURCE_DIR}/scripts/cmake/ScriptLibraries.cmake)
  find_package(nlohmann_json REQUIRED)
  sightline_library(Script STATIC)
  target_link_libraries(sightline-script PUBLIC sightline-engine PRIVATE fmt::fmt)
  # Of inspect, it uses only the types in one header.
  sightline_layer(script PART_OF sightline-script USES ${core} inspect LIBRARIES nlohmann_json::nlohmann_json fmt::fmt)
endif()

if(SIGHTLINE_BUILD_LIVE)
  find_path(SIGHTLINE_ASIO asio/io_context.hpp REQUIRED)
  sightline_library(Live STATIC)
  target_link_libraries(sightline-live PUBLIC sightline-engine PRIVATE sightline-script Threads::Threads)
  sightline_layer(live PART_OF sightline-live USES ${core} inspect script LIBRARIES nlohmann_json::nlohmann_json)
  target_include_directories(sightline_live_code SYSTEM PRIVATE ${SIGHTLINE_ASIO})
  sightline_optimise_lightly(-O1 sightline_live_code)
  target_link_libraries(sightline-c PRIVATE sightline-live)
endif()

if(SIGHTLINE_BUILD_FORMATS)
  include(${PROJECT_SOURCE_DIR}/scripts/cmake/FormatsLibraries.cmake)
  find_package(glm REQUIRED)
  sightline_library(Formats STATIC)
  target_link_libraries(sightline-formats PUBLIC sightline-engine PRIVATE sightline-script ${sightline_formats_libraries})
  # The engine needs only the platform layer's clock and threads, which are standard C++ and all in headers. The calls
  # to the operating system go into this library, so that a game can build the engine alone on any system.
  sightline_layer(platform PART_OF sightline-formats)
  sightline_layer(inspect PART_OF sightline-formats USES ${core} LIBRARIES fmt::fmt)
  sightline_layer(algorithms PART_OF sightline-formats USES ${core} inspect LIBRARIES fmt::fmt)
  sightline_layer(bake PART_OF sightline-formats USES geometry platform surface inspect)
  sightline_layer(formats PART_OF sightline-formats USES ${core} inspect bake script
    LIBRARIES nlohmann_json::nlohmann_json glm::glm ${sightline_formats_libraries})
  target_compile_definitions(sightline_formats_code PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
  target_link_libraries(sightline-c PRIVATE sightline-formats)
else()
  sightline_layer(platform HEADERS_ONLY)
  sightline_layer(inspect HEADERS_ONLY)
endif()
