include(${PROJECT_SOURCE_DIR}/cmake/EngineLibraries.cmake)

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
sightline_layer(geometry PART_OF sightline-engine USES sightline_api)
sightline_layer(surface PART_OF sightline-engine USES sightline_geometry)
sightline_layer(graph PART_OF sightline-engine USES sightline_surface)
sightline_layer(search PART_OF sightline-engine USES sightline_graph)
sightline_layer(agents PART_OF sightline-engine USES sightline_search)

sightline_library(C SHARED)
sightline_layer(c_api PART_OF sightline-c USES sightline_graph)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/c_api/exports.map)
set_target_properties(sightline-c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 LINK_DEPENDS ${exports})
set_target_properties(sightline_c_api_code PROPERTIES CXX_VISIBILITY_PRESET default)
target_link_options(sightline-c PRIVATE LINKER:--version-script=${exports})
target_link_libraries(sightline-c PRIVATE sightline-engine)
target_compile_definitions(sightline_c_api_code PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}"
  SIGHTLINE_HAS_FORMATS=$<BOOL:${SIGHTLINE_BUILD_FORMATS}>)

if(SIGHTLINE_BUILD_FORMATS)
  include(${PROJECT_SOURCE_DIR}/cmake/FormatsLibraries.cmake)
  find_package(nlohmann_json REQUIRED)
  find_package(glm REQUIRED)
  sightline_library(Formats STATIC)
  target_link_libraries(sightline-formats PUBLIC sightline-engine PRIVATE ${sightline_formats_libraries})
  sightline_layer(formats PART_OF sightline-formats
    USES sightline_agents fmt::fmt nlohmann_json::nlohmann_json PRIVATELY glm::glm ${sightline_formats_libraries})
  target_link_libraries(sightline-c PRIVATE sightline-formats)
endif()
